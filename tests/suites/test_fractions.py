import numpy as np
import pytest

import arraygym
from arraygym.keys.inputs import Inputs
from arraygym.suites import find

FAMILY = """
import numpy as np
import pandas as pd
from arraygym import task

@task
class Doubled:
    def ask():
        return "Double `a`, and add `k`."

    def example():
        a = {example}
        k = 1
        return a, k

    def cases(rng):
        yield {example}, 1
        for k in range(6):
            yield {hidden}, k

    def reference(a, k):
        return a * 2 + k
"""
TABLE = "pd.DataFrame({{'n': [1, 2], 'price': {}}})"


@pytest.mark.parametrize(
    ("example", "hidden", "named"),
    [
        ("np.array([1, 2])", "rng.random(3)", "`a`"),
        ("np.array([1.0, np.nan])", "rng.random(3).astype('float32')", "`a`"),
        ("3", "k / 2", "`a`"),
        ("np.array([1, 2])", "np.array([k, np.nan, np.inf, -np.inf])", None),
        ("np.array([1.5, 2])", "rng.random(3)", None),
        ("pd.Series([1, 2])", "pd.Series([k / 4, None], dtype='Float64')", "`a`"),
        (TABLE.format("[3, 4]"), TABLE.format("rng.random(2)"), "`a['price']`"),
        (TABLE.format("[3, 4]"), "pd.DataFrame({k: rng.random(2)})", "`a`"),
        (TABLE.format("[3, 4]"), TABLE.format("[k, None]"), None),
    ],
)
def test_the_prompt_names_inputs_with_hidden_fractions(tmp_path, example, hidden, named):
    (tmp_path / "own.py").write_text(FAMILY.format(example=example, hidden=hidden))
    path = str(tmp_path / "own.py")
    (fixed,) = arraygym.load(path)
    variant = next(iter(arraygym.load(path, split="train", insertion=True)))
    for task in (fixed, variant):
        assert (f"{named} may also have fractional values." in task.prompt) == bool(named)
        assert ("fractional" in task.prompt) == bool(named)


def test_a_variant_uses_its_own_name_for_the_input():
    task = find("numpy/ranks-with-ties@1")
    cases = Inputs(task.program).evaluate(task.program.cases.drawn, 0)
    assert any((case != np.floor(case)).any() for case in cases)
    assert "`grades` may also have fractional values." in task.prompt
