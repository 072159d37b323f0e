"""The containment tests again: without Landlock, and where we are root, as an unprivileged user."""

import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

import pytest
from support import without

import arraygym
from arraygym.suites.authoring.compiled import tasks_folder

NOBODY = {"user": 65534, "group": 65534, "extra_groups": []}


SUITE = ["-m", "pytest", "-p", "no:cacheprovider", "tests/sandbox/test_containment.py"]


@pytest.mark.slow
def test_containment_holds_without_landlock():
    line = without.command("landlock", *SUITE, "-n0")
    done = subprocess.run(line, cwd=Path(__file__).parents[2], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-4000:] + done.stderr


@pytest.mark.parametrize("lacking", ["nothing", "landlock"])
@pytest.mark.skipif(os.geteuid() != 0, reason="the containment tests already ran unprivileged")
@pytest.mark.slow
def test_containment_holds_without_root(lacking):
    with tempfile.TemporaryDirectory() as name:
        copy = Path(name)
        shutil.copytree(Path(arraygym.__file__).parent, copy / "arraygym")
        shutil.copytree(tasks_folder(), copy / "arraygym" / "tasks", dirs_exist_ok=True)
        shutil.copytree(Path(__file__).parents[1], copy / "tests")
        os.chown(copy, 65534, 65534)
        path = os.pathsep.join([name, f"{name}/tests", sysconfig.get_path("purelib")])
        options = {**NOBODY, "cwd": name, "capture_output": True, "text": True}
        options["env"] = {"PATH": os.defpath, "HOME": name, "PYTHONPATH": path}
        # Root's own interpreter may lie in a folder that nobody else can enter.
        system = f"/usr/bin/python3.{sys.version_info.minor}"
        python = next((p for p in (sys.executable, system) if _works(p, options)), None)
        if python is None:
            reason = "no interpreter with these libraries is readable by an unprivileged user"
            pytest.fail(reason) if os.environ.get("ARRAYGYM_REQUIRE_ALL") else pytest.skip(reason)
        line = [python, "tests/support/without.py", lacking, python, *SUITE]
        done = subprocess.run(line, **options)
    assert done.returncode == 0, done.stdout[-4000:] + done.stderr
    assert "skipped" not in done.stdout


def _works(python, options):
    try:
        return not subprocess.run([python, "-c", "import numpy, pytest"], **options).returncode
    except OSError:
        return False
