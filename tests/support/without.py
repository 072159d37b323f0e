"""Run a command on what looks like a kernel without some system calls.

python without.py landlock,namespaces COMMAND...
"""

import ctypes
import os
import sys

from arraygym.sandbox.confine import kernel, syscalls

CALLS = {"landlock": 444, "namespaces": {"x86_64": 272, "aarch64": 97}.get(kernel.MACHINE)}


def command(lacking, *line, python=sys.executable):
    return [python, __file__, lacking, python, *map(str, line)]


if __name__ == "__main__":
    lacking = sys.argv[1].split(",")
    if "capabilities" in lacking:
        kernel.drop_privileges()
    ctypes.CDLL(None).prctl(38, 1, 0, 0, 0)  # A filter needs no_new_privs.
    absent = [CALLS[name] for name in lacking if name in CALLS]
    program = [syscalls._load(0), *syscalls._one_of(absent, syscalls._ABSENT, syscalls._ALLOW)]
    kernel.Filter(syscalls._assemble(program)).load()
    os.execv(sys.argv[2], sys.argv[2:])
