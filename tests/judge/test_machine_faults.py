"""A fault of the machine is never taken for the model's, and never remembered."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from support.problems import RIGHT, SCRIPT
from support.processes import session_of, solutions, until

import arraygym

WRITES = f"np.save('a.npy', np.zeros(10**4))\n{RIGHT}"
# In a mount namespace of its own, so that the small disk is nobody else's.
FULL_DISK = """
import json, os, sys, tempfile, arraygym
from arraygym.sandbox.confine import kernel, namespaces
folder, problems, tasks, task_id, reply = sys.argv[1:]
namespaces._enter()
kernel.mount(None, "/", None, namespaces._RECURSIVE | namespaces._PRIVATE)
assert kernel._libc.mount(b"tmpfs", folder.encode(), b"tmpfs", 0, b"size=4m") == 0
tempfile.tempdir = folder

def rewards(grader):
    for pair in [(task_id, reply), ("mine/saved", "result = a + 1"), (task_id, "result = 0")]:
        try:
            yield grader.grade(*pair).reward
        except arraygym.GraderError as error:
            yield type(error).__name__ + " about the disk" * ("temporary" in str(error))

limits = arraygym.Limits(scratch_bytes=1 << 20)
with arraygym.Grader(workers=1, ds1000=problems, tasks=tasks, limits=limits) as grader:
    grader.grade(task_id, "result = 1")
    with open(f"{folder}/filler", "wb", buffering=0) as filler:
        filler.write(bytes(8 << 20))
    during = list(rewards(grader))
    os.unlink(filler.name)
    print(json.dumps([during, list(rewards(grader))]))
"""


@pytest.fixture
def own(problems):
    with arraygym.Grader(workers=1, ds1000=problems, cache=False) as grader:
        grader.grade(SCRIPT, RIGHT)
        yield grader


def test_a_full_disk_is_a_fault_and_is_forgotten(problems, tmp_path):
    task = {
        "id": "mine/saved",
        "prompt": "Add one.",
        "setup": "import numpy as np\na = np.arange(3)",
        "reference": "np.save('a.npy', a)\nresult = np.load('a.npy') + 1",
        "cases": ["a = np.arange(9)"],
    }
    (tmp_path / "mine.jsonl").write_text(json.dumps(task))
    (tmp_path / "disk").mkdir()
    arguments = [tmp_path / "disk", problems, tmp_path / "mine.jsonl", SCRIPT, WRITES]
    done = subprocess.run(
        [sys.executable, "-c", FULL_DISK, *arguments], capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout) == [["GraderError about the disk"] * 2 + [0], [1, 1, 0]]


def test_a_solution_cannot_claim_a_full_disk(own):
    reply = f"raise OSError(28, 'No space left on device')\n{RIGHT}"
    assert own.grade(SCRIPT, reply).status == "runtime_error"


def test_the_temporary_folder_may_be_removed_between_answers(own):
    folder = own._engine.pool._root.folder
    for reply in (WRITES, f"from scipy import stats\n{WRITES}"):
        shutil.rmtree(folder)
        assert own.grade(SCRIPT, reply).reward == 1
    own.close()
    assert not os.path.exists(folder)


def test_the_temporary_folder_may_be_removed_during_an_answer(own):
    future = own.submit(SCRIPT, f"import time\ntime.sleep(0.5)\n{WRITES}")
    until(lambda: solutions(session_of(own)))
    shutil.rmtree(own._engine.pool._root.folder)
    assert future.result().reward == 1


def test_stream_flags_and_the_folders_size_do_not_carry_over(own):
    look = "import os\nraise ValueError(os.get_blocking(1), os.stat('.').st_size)\nresult = 0"
    first = own.grade(SCRIPT, look).detail
    spoil = (
        "import os\nos.set_blocking(1, False)\nfor i in range(900): open('f' * 99 + str(i), 'w')"
    )
    assert own.grade(SCRIPT, f"{spoil}\n{RIGHT}").reward == 1
    assert own.grade(SCRIPT, look).detail == first and "True" in first


def linked_environment(folder, *names):
    """Real folders whose files are links into a cache, as `uv --link-mode symlink` makes."""
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", folder], check=True)
    (site,) = folder.glob("lib/*/site-packages")
    for name in names:
        for package in Path(np.__file__).parents[1].glob(f"{name}*"):
            subprocess.run(["cp", "-rs", package, site], check=True)
    return folder / "bin" / "python", site


def test_an_environment_of_links_works_and_an_unreadable_library_is_refused(problems, tmp_path):
    python, site = linked_environment(tmp_path / "venv", "numpy")
    reply = f"import numpy.f2py, numpy.testing\n{RIGHT}"
    with arraygym.Grader(python=python, ds1000=problems) as grader:
        assert grader.grade(SCRIPT, reply).status == "passed"

    # Part of a library lies where no rule lets a solution read.
    module = site / "numpy" / "matlib.py"
    shutil.copy(module, tmp_path / "hidden.py")
    module.unlink()
    module.write_text(f"open({str(tmp_path / 'hidden.py')!r})")
    with (
        arraygym.Grader(python=python, ds1000=problems) as grader,
        pytest.raises(arraygym.ConfinementError, match="cannot be imported inside.*hidden.py"),
    ):
        grader.grade(SCRIPT, RIGHT)
