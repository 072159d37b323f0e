"""The seccomp filters: which system calls a solution may make.

The filters are assembled here because libseccomp is a system library that a fresh machine, or the
interpreter of `--python`, may lack. Loading a filter costs time by its length, so the long
allow-list goes into each server once, and a child adds a short one against the server's own calls.
"""

from __future__ import annotations

import errno
import struct

# name:x86_64:aarch64
_SOLUTION = """
read:0:63 write:1:64 readv:19:65 writev:20:66 pread64:17:67 pwrite64:18:68 close:3:57
stat:4:- fstat:5:80 lstat:6:- newfstatat:262:79 statx:332:291 lseek:8:62 access:21:-
faccessat:269:48 faccessat2:439:439 readlink:89:- readlinkat:267:78 getdents64:217:61
getcwd:79:17 chdir:80:49 fchdir:81:50 mkdir:83:- mkdirat:258:34 rmdir:84:- unlink:87:-
unlinkat:263:35 rename:82:- renameat:264:38 renameat2:316:276 ftruncate:77:46 fsync:74:82
fdatasync:75:83 umask:95:166 dup:32:23 dup2:33:- dup3:292:24 pipe:22:- pipe2:293:59 poll:7:-
ppoll:271:73 select:23:- pselect6:270:72 epoll_create1:291:20 epoll_ctl:233:21 epoll_wait:232:-
epoll_pwait:281:22 eventfd2:290:19 sendto:44:206 recvfrom:45:207 getsockname:51:204
munmap:11:215 mprotect:10:226 mremap:25:216 msync:26:227 brk:12:214 madvise:28:233
futex:202:98 set_robust_list:273:99 rseq:334:293 set_tid_address:218:96 sched_yield:24:124
sched_getaffinity:204:123 sched_getparam:143:121 sched_getscheduler:145:120 getcpu:309:168
rt_sigaction:13:134 rt_sigprocmask:14:135 rt_sigreturn:15:139 rt_sigtimedwait:128:137
rt_sigsuspend:130:133 sigaltstack:131:132 restart_syscall:219:128 pause:34:- alarm:37:-
setitimer:38:103 getitimer:36:102 nanosleep:35:101 clock_nanosleep:230:115
clock_gettime:228:113 clock_getres:229:114 gettimeofday:96:169 time:201:- times:100:153
getrusage:98:165 getrlimit:97:163 getpid:39:172 getppid:110:173 gettid:186:178 getuid:102:174
geteuid:107:175 getgid:104:176 getegid:108:177 uname:63:160 sysinfo:99:179 getrandom:318:278
exit:60:93 exit_group:231:94
"""
_SERVER = """
recvmsg:47:212 wait4:61:260 kill:62:129 pidfd_open:434:434 prctl:157:167
landlock_create_ruleset:444:444 landlock_add_rule:445:445 landlock_restrict_self:446:446
"""
_BY_ARGUMENT = """
open:2:- openat:257:56 mmap:9:222 clone:56:220 clone3:435:435 fcntl:72:25 ioctl:16:29
prlimit64:302:261 socketpair:53:199
"""
ARCHITECTURES = {"x86_64": (1, 0xC000003E), "aarch64": (2, 0xC00000B7)}

_ALLOW = 0x7FFF0000
_DENY = 0x00050000 | errno.EPERM
_ABSENT = 0x00050000 | errno.ENOSYS
_THREAD = 0x10000 | 0x400  # CLONE_THREAD and CLONE_FILES
_O_TRUNC = 0o1000

Instruction = tuple[int, int, int, int]


def server_filter(machine: str) -> bytes:
    number = _numbers(_BY_ARGUMENT, machine)
    # Before Landlock's third version, O_TRUNC empties a file that is not opened for writing.
    truncating = [_O_TRUNC, _O_TRUNC | 3]
    rules = {
        "open": _by_argument(1, truncating, _DENY, _ALLOW, mask=_O_TRUNC | 3),
        "openat": _by_argument(2, truncating, _DENY, _ALLOW, mask=_O_TRUNC | 3),
        # Shared anonymous memory outlives its mapping, and so escapes the address-space limit.
        "mmap": _by_argument(3, [0x21], _DENY, _ALLOW, mask=0x21),
        # The arguments of clone3 lie where no filter can read them. libc falls back on clone.
        "clone3": [_return(_ABSENT)],
        # Duplicates and flags. The others take locks or have signals sent.
        "fcntl": _by_argument(1, [0, 1, 2, 3, 4, 1030], _ALLOW, _DENY),
        # TCGETS, FIONBIO, FIONCLEX and FIOCLEX.
        "ioctl": _by_argument(1, [0x5401, 0x5421, 0x5450, 0x5451], _ALLOW, _DENY),
        "prlimit64": _by_argument(0, [0], _ALLOW, _DENY),
        # asyncio needs a stream pair. A datagram pair could send to other sockets.
        "socketpair": _by_argument(1, [1], _ALLOW, _DENY, mask=0xF),
        "clone": [_return(_ALLOW)],
    }
    program = [_load(4), _jump(ARCHITECTURES[machine][1], 1, 0), _return(_DENY), _load(0)]
    for name, call in number.items():
        program += _when(call, rules[name])
    allowed = list(_numbers(f"{_SOLUTION} {_SERVER}", machine).values())
    return _assemble(program + _one_of(allowed, _ALLOW, _DENY))


def child_filter(machine: str) -> bytes:
    number = _numbers(_BY_ARGUMENT, machine)
    threads_only = _by_argument(0, [_THREAD], _ALLOW, _DENY, mask=_THREAD)
    # A solution that could lower its own CPU limit could pass for a killed worker.
    read_only = [_load(32), _jump(0, 0, 3), _load(36), _jump(0, 0, 1)]
    program = [_load(0), *_when(number["clone"], threads_only)]
    program += _when(number["prlimit64"], [*read_only, _return(_ALLOW), _return(_DENY)])
    return _assemble(program + _one_of(list(_numbers(_SERVER, machine).values()), _DENY, _ALLOW))


def _numbers(table: str, machine: str) -> dict[str, int]:
    column = ARCHITECTURES[machine][0]
    rows = (entry.split(":") for entry in table.split())
    return {row[0]: int(row[column]) for row in rows if row[column] != "-"}


def _load(offset: int) -> Instruction:
    return 0x20, 0, 0, offset


def _jump(value: int, if_equal: int, otherwise: int) -> Instruction:
    return 0x15, if_equal, otherwise, value


def _return(action: int) -> Instruction:
    return 0x06, 0, 0, action


def _when(call: int, body: list[Instruction]) -> list[Instruction]:
    return [_jump(call, 0, len(body)), *body]


def _one_of(values: list[int], action: int, otherwise: int) -> list[Instruction]:
    jumps = [_jump(value, len(values) - i, 0) for i, value in enumerate(values)]
    return [*jumps, _return(otherwise), _return(action)]


def _by_argument(
    index: int, values: list[int], action: int, otherwise: int, mask: int = 0xFFFFFFFF
) -> list[Instruction]:
    return [_load(16 + 8 * index), (0x54, 0, 0, mask), *_one_of(values, action, otherwise)]


def _assemble(program: list[Instruction]) -> bytes:
    return b"".join(struct.pack("HBBI", *instruction) for instruction in program)
