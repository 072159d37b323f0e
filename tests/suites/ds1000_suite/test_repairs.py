"""For each repaired problem: replies that must earn 1, and replies that must earn 0."""

import pytest

import arraygym
from arraygym.suites.ds1000.audit import audits
from arraygym.suites.ds1000.repairs import SUBSTITUTIONS

DRAW = "np.random.RandomState(5).randint(-1, 2, (100, 2000))"
ROWS = "np.array([r for r in {} if r.tolist() not in {}.tolist()]).reshape(-1, A.shape[1])"
BASIS = """\
kept = []
for v in {}:
    if np.linalg.matrix_rank(np.array(kept + [v])) > len(kept):
        kept.append(v)
result = np.array(kept){}"""
LOG = "np.exp(np.random.uniform({}, {}, n))"
FLOATS = "AVG = np.mean(list(map(lambda s: float(s.replace('np.', '')), A)))"
TIMES = "result = pd.date_range(start, end, periods=n)"
PICKS = """\
chosen = np.random.default_rng({}).choice(len(lista_elegir), samples{})
result = np.array(lista_elegir)[chosen]"""
FOLDS = """\
parts = [logreg.fit(X[a], y[a]).predict_proba(X[b]) for a, b in cv]
proba = {}"""
CODED = "X_train = np.hstack([X_train.iloc[:, 1:], pd.get_dummies(X_train[0]){}])"

CASES = {
    308: (
        [f"r_old = {DRAW}\nr_new = {DRAW}"],
        [
            f"r_old = r_new = {DRAW}",
            f"r_old = {DRAW}\nr_new = r_old[:]",
            "r_old = np.random.randint(1, size=(100, 2000))\nr_new = r_old.copy()",
            "r_old = np.random.randint(3, size=(2, 2)) - 1\nr_new = r_old.copy()",
        ],
    ),
    348: (
        [BASIS.format("a", ""), BASIS.format("a.T", ".T"), BASIS.format("a", ".tolist()")],
        ["result = a", BASIS.format("a", "[1:]"), BASIS.format("a", " * 2")],
    ),
    353: ([f"output = {ROWS.format('A', 'B')}"], ["output = A"]),
    354: (
        [f"output = np.vstack([{ROWS.format('A', 'B')}, {ROWS.format('B', 'A')}])"],
        ["output = A"],
    ),
    367: (
        ["result = [part.copy() for part in array_of_arrays]"],
        ["result = array_of_arrays.copy()", "result = [part[:] for part in array_of_arrays]"],
    ),
    376: (
        [
            f"nums = np.random.default_rng({seed}).binomial(1, one_ratio, size)"
            for seed in range(25)
        ],
        [
            "np.random.rand()\nnums = (np.arange(size) < size * one_ratio) * 1",
            "nums = np.random.binomial(1, 0.85, size)",
        ],
    ),
    395: (
        ["result = " + LOG.format("np.log(min)", "np.log(max)")],
        ["result = np.geomspace(min, max, n)", "result = " + LOG.format(0.08, 1)],
    ),
    396: (["result = " + LOG.format("min", "max")], ["result = np.exp(np.linspace(min, max, n))"]),
    397: (
        ["return " + LOG.format("np.log(min)", "np.log(max)")],
        ["return np.geomspace(min, max, n)"],
    ),
    410: (
        [PICKS.format(seed, ", p=probabilit") for seed in range(25)],
        [PICKS.format(0, ""), PICKS.format(0, ", p=probabilit") + "\nresult[99:139] = -1"],
    ),
    442: (["C = A[~np.isin(A, B)]"], ["C = A[np.isin(A, B)]"]),
    443: (["C = A[np.isin(A, B)]"], ["C = A[~np.isin(A, B)]"]),
    455: (
        [
            f"hit = [df['a'].astype(str).str.contains(target)]\nresult = np.select(hit, {rest})"
            for rest in ("choices, 'nan'", "[np.array(choices, object)], np.nan")
        ],
        ["result = np.select([df['a'] != 'foo'], choices, 'nan')"],
    ),
    459: ([FLOATS], ["AVG = float(A[0])"]),
    460: ([FLOATS], ["AVG = float(A[1])"]),
    461: ([FLOATS], ["AVG = float(A[1])"]),
    479: (
        [TIMES, f"{TIMES}.floor('us')"],
        [f"{TIMES} + pd.Timedelta(minutes=5)", f"{TIMES}.tolist()", f"{TIMES}.to_numpy()"],
    ),
    730: (
        ["result = stats.kstest(np.array(times) / T, 'uniform').pvalue >= 0.05"],
        ["result = True"],
    ),
    738: (["result = ndimage.label(img < threshold, np.ones((3, 3)))[1]"], ["result = 1"]),
    794: (["result = c * (high**2 - low**2)"], ["result = c"]),
    795: (["return c * (high**2 - low**2)"], ["return c"]),
    839: (
        [FOLDS.format("np.array(parts)")],
        [FOLDS.format("np.ma.array(parts, mask=True)"), FOLDS.format("np.array(parts)[::-1]")],
    ),
    840: ([FOLDS.format("parts")], [FOLDS.format("parts[0]")]),
    866: ([CODED.format(""), CODED.format(".iloc[:, 1:]")], [CODED.format(" * 0")]),
    867: ([CODED.format("")], [CODED.format(" * 0")]),
}


def test_every_substitution_has_a_test():
    assert set(SUBSTITUTIONS) <= set(CASES)


def test_the_command_lists_each_repair_with_its_reason(cli):
    listed = [line.split("\t") for line in cli("repairs")[1].splitlines()]
    repaired = {number for number, audit in audits().items() if audit.is_repair}
    assert {int(task_id[7:]) for task_id, *_ in listed} >= repaired | set(SUBSTITUTIONS)
    assert ["ds1000/442", "both", "NumPy 2.4 removed in1d"] in listed
    assert all(len(reason.split()) >= 4 for *_, reason in listed)


@pytest.mark.parametrize("number", CASES)
def test_repair(number, ds1000_grader):
    right, wrong = CASES[number]
    verdicts = ds1000_grader.grade_many((f"ds1000/{number}", reply) for reply in right + wrong)
    statuses = ["passed"] * len(right) + ["wrong_result"] * len(wrong)
    assert [verdict.status for verdict in verdicts] == statuses, verdicts


def test_a_probe_makes_data_of_a_live_result(ds1000_grader, ds1000_file):
    assert not arraygym.load("ds1000", ds1000=ds1000_file, ids=["ds1000/831"])[0].program.live
    assert (
        ds1000_grader.grade("ds1000/831", "Do this:\n```python\nclf.steps.pop()\n```").reward == 1
    )
    assert ds1000_grader.grade("ds1000/831", "clf.steps.reverse()").status == "wrong_result"


@pytest.mark.parametrize(
    ("reply", "status"),
    [
        ("return scaler.inverse_transform(scaled)", "passed"),
        ("        back = scaler.inverse_transform(scaled)\n        return back", "passed"),
        ("def solve(data, s, x):\n    return s.inverse_transform(x)", "passed"),
        ("return scaled", "wrong_result"),
    ],
)
def test_a_function_is_taken_in_any_form(reply, status, ds1000_grader):
    assert ds1000_grader.grade("ds1000/842", f"```python\n{reply}\n```").status == status
