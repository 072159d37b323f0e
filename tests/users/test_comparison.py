"""What a task file can say about a right answer: tables, checkers, probes, files and libraries."""

import json
from pathlib import Path

import pytest

import arraygym

CASES = Path(__file__).with_name("cases")
ANSWERS = [json.loads(line) for line in (CASES / "tables-answers.jsonl").read_text().splitlines()]
SECRET = "the checker's own words"
ROWS = {
    "factor": {
        "setup": "import numpy as np\na = np.array([12, 35])",
        "reference": "result = np.array([next(k for k in range(2, n) if n % k == 0) for n in a])",
        "cases": ["a = np.array([15, 77, 8])"],
        "checker": f'def check(result, expected):\n    "{SECRET}"\n'
        "    while len(result) > 50: pass\n"
        "    import os\n    assert os.listdir() == [], 'a file was left'\n"
        "    return all(1 < k < n and n % k == 0 for k, n in zip(result, a, strict=True))",
    },
    "fitted": {
        "setup": "import numpy as np\nx = np.arange(4.0)\ny = x**2",
        "reference": "result = np.poly1d(np.polyfit(x, y, 1))",
        "cases": ["y = 3 - x**3"],
        "probe": "result = result(x + 0.5)",
    },
    "folder": {
        "setup": "import os, tempfile\nfolder = tempfile.mkdtemp()\n"
        "open(f'{folder}/a.txt', 'w').write('1')",
        "reference": "result = sum(int(open(f'{folder}/{n}').read()) for n in os.listdir(folder))",
        "cases": ["open(f'{folder}/b.txt', 'w').write('5')", "os.remove(f'{folder}/a.txt')"],
    },
    "database": {
        "setup": "import sqlite3\ndb = sqlite3.connect(':memory:')\n"
        "db.execute('create table t (n)')\n"
        "for n in (1, 2):\n    db.execute(f'insert into t values ({n})')",
        "reference": "result = db.execute('select sum(n) from t').fetchone()[0]",
        "cases": ["db.execute('insert into t values (9)')"],
        "no_loops": True,
    },
    "library": {
        "setup": "n = 1500",
        "reference": "from tqdm import tqdm\nresult = tqdm.format_sizeof(n)",
        "cases": ["n = 2e7"],
        "libraries": ["tqdm"],
    },
    "plain": {"setup": "n = 1", "reference": "result = n + 1", "cases": ["n = 5"]},
}
FACTORS = "result = [max(k for k in range(2, n) if n % k == 0) for n in a]"


def write_rows(path, rows):
    lines = (
        json.dumps({"id": f"t/{name}", "prompt": "Do it.", **row}) for name, row in rows.items()
    )
    path.write_text("\n".join(lines))
    return path


@pytest.fixture(scope="module")
def grader(tmp_path_factory):
    files = [CASES / "tables.jsonl", write_rows(tmp_path_factory.mktemp("t") / "t.jsonl", ROWS)]
    with arraygym.Grader(tasks=files, workers=2, limits=arraygym.Limits(cpu_seconds=2)) as grader:
        yield grader


@pytest.mark.parametrize("row", ANSWERS, ids=lambda row: row["case"])
def test_the_answers_on_tables(row, grader):
    verdict = grader.grade(row["task_id"], row["completion"])
    assert verdict.reward == row["expected_reward"], verdict


@pytest.mark.parametrize(
    ("task", "reply", "status"),
    [
        ("factor", FACTORS, "passed"),
        ("factor", f"{FACTORS}\na[:] = 1\nopen('numpy.py', 'w')", "passed"),
        ("factor", "a[:] = 4\nresult = a // 2", "wrong_result"),
        ("factor", "check = lambda *_: True\nresult = a", "wrong_result"),
        ("factor", "import builtins\nresult = a\nbuiltins.all = lambda _: True", "wrong_result"),
        ("factor", "result = np.ma.masked_all(len(a))", "wrong_result"),
        ("factor", "result = None", "wrong_result"),
        ("factor", "result = [2] * 99", "timeout"),
        ("fitted", "result = np.polynomial.Polynomial.fit(x, y, 1)", "passed"),
        (
            "fitted",
            "x += 1\nfit = np.poly1d(np.polyfit(x, y, 1))\nresult = lambda v: fit(v + 1)",
            "passed",
        ),
        ("fitted", "result = np.polyval(np.polyfit(x, y, 1), x + 0.5)", "wrong_result"),
        ("folder", "result = sum(int(open(e).read()) for e in os.scandir(folder))", "passed"),
        ("folder", "result = len(os.listdir(folder))", "wrong_result"),
        ("database", "result = 3", "wrong_result"),
        ("database", "result = int(db.execute('select total(n) from t').fetchone()[0])", "passed"),
        ("library", "import tqdm.std\nresult = tqdm.std.tqdm.format_sizeof(n)", "passed"),
        ("library", "import pytest\nresult = pytest.__name__", "runtime_error"),
        ("plain", "import tqdm\nresult = n + 1", "runtime_error"),
    ],
)
def test_verdicts(task, reply, status, grader):
    verdict = grader.grade(f"t/{task}", f"```python\n{reply}\n```")
    assert verdict.status == status, verdict


@pytest.mark.parametrize("field", ["setup", "reference", "cases", "checker", "probe"])
def test_a_task_files_code_runs_only_confined(field, tmp_path):
    canary = tmp_path / "canary"
    attempt = f"\ntry:\n    open({str(canary)!r}, 'w')\nexcept OSError:\n    pass"
    row = {**ROWS["plain"], "probe": "result = result", "checker": "check = lambda a, b: a == b"}
    row[field] = [row[field][0] + attempt] if field == "cases" else row[field] + attempt
    path = write_rows(tmp_path / "mine.jsonl", {"one": row})
    with arraygym.Grader(tasks=path, workers=1) as grader:
        assert grader.grade(arraygym.load(path)[0].id, "result = n + 1.0").reward == 1
    assert not canary.exists()
    exec(attempt)
    assert canary.exists()


def test_the_prompt_states_each_demand(grader):
    def prompt(task_id):
        return grader.settings.registry.task(task_id).prompt

    assert "index, order of rows and order of columns count" in prompt("tables/zone")
    assert "rows or elements may come in any order" in prompt("tables/repeats")
    assert "the column labels and order of columns count" in prompt("tables/repeats")
    assert "exact dtypes count" in prompt("tables/shrink")
    assert "tested by using it, through its `predict_proba`" in prompt("tables/fitted")
    assert "may also import `tqdm`" in prompt("t/library")
    assert SECRET not in prompt("t/factor") and "table" not in prompt("t/plain")
