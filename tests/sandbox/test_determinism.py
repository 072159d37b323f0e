import sys
from types import SimpleNamespace

import pytest
from support.problems import SCRIPT

import arraygym
from arraygym.sandbox import runtime

SOURCES = [
    "np.random.rand()",
    "np.random.default_rng().random()",
    "np.random.RandomState().rand()",
    "np.random.seed() or np.random.rand()",
    "random.random()",
    "random.Random().random()",
    "random.seed() or random.random()",
    "random.SystemRandom().random()",
    "os.urandom(8)",
    "uuid.uuid4()",
    "list({'ab', 'cd', 'ef', 'gh', 'ij', 'kl'})",
    "np.empty(500).sum(), np.empty(5).tobytes(), np.empty(10**6)[-1]",
    "tempfile.mkstemp()[1], object()",
    "(lambda m: (m @ m).sum())(np.random.rand(300, 300))",
]


def shown(source):
    """A reply whose verdict shows the value of `source`."""
    return f"import os, random, tempfile, uuid\nresult = 0\nraise ValueError(repr(({source})))"


def test_unseeded_code_gets_one_verdict_whatever_the_caller(grader, problems, monkeypatch):
    pairs = [(SCRIPT, shown(source)) for source in SOURCES]
    first = grader.grade_many(pairs)
    assert all(verdict.detail.startswith("ValueError") for verdict in first)
    assert grader.grade_many(pairs[::-1] * 2) == first[::-1] * 2
    for name in ("PYTHONHASHSEED", "OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"):
        monkeypatch.setenv(name, "2")
    with arraygym.Grader(workers=1, ds1000=problems) as other:
        assert other.grade_many(pairs) == first


@pytest.mark.parametrize("make", ["np.random.default_rng()", "random.Random()"])
def test_two_unseeded_generators_still_differ(make, grader):
    verdict = grader.grade(SCRIPT, shown(f"{make}.random() == {make}.random()"))
    assert verdict.detail.startswith("ValueError: False")


def test_the_official_protocol_is_unseeded(problems):
    with arraygym.Grader(protocol="official", ds1000=problems, cache=False) as grader:
        for source in SOURCES[:5]:
            first, second = grader.grade_many([(SCRIPT, shown(source))] * 2)
            assert first.detail != second.detail


@pytest.mark.parametrize("seed", [7, None])
def test_tensorflow_gets_the_seed_or_loses_the_one_that_it_inherited(seed, monkeypatch):
    """It draws from the system in C++. A stand-in keeps the library out of the tests' needs."""
    given = []
    stand_in = SimpleNamespace(random=SimpleNamespace(set_seed=given.append))
    monkeypatch.setitem(sys.modules, "tensorflow", stand_in)
    monkeypatch.setattr(runtime, "_entropy", runtime._Entropy())
    runtime.seed(seed)
    assert given == [seed]
