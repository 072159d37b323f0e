import itertools
import re
import warnings

import numpy as np
import pytest

from arraygym.check import check
from arraygym.keys.inputs import Inputs
from arraygym.suites import numpy_tasks
from arraygym.suites.pandas_tasks import SUITE, requests
from arraygym.suites.pandas_tasks.requests.compose import STEPS, compose
from arraygym.suites.pandas_tasks.requests.setting import Dice
from arraygym.suites.pandas_tasks.requests.wording import words
from arraygym.values.compare import difference

SETTINGS = requests.settings()
each_setting = pytest.mark.parametrize("setting", SETTINGS, ids=lambda setting: setting.name)


def drawn(setting, count):
    for level, n in itertools.product(STEPS, range(count)):
        yield level, compose(setting, level, Dice(f"{setting.name}-{level}@{n}"))


def result_of(code, names, tables):
    namespace = dict(zip(names, tables, strict=True))
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        exec(code, namespace)
    return namespace["result"]


def families(split):
    return {entry.family for entry in SUITE.entries(split) if entry.category == "requests"}


def test_each_family_has_a_fixed_task_and_train_never_draws_a_validation_setting():
    assert len(families("train")) == 16 * 3
    assert families("test") == families("train")
    assert len(families("validation")) == 4 * 3
    assert not families("validation") & families("train")


def test_generated_families_that_are_train_only_stay_out_of_the_test_split():
    categories = {entry.category for entry in numpy_tasks.SUITE.entries("test")}
    assert not categories & {"composed", "by-example"}


@each_setting
def test_requests_vary_and_have_the_steps_of_their_level(setting):
    references = set()
    for level, request in drawn(setting, 20):
        assert request.length in {3: (2, 3), 4: (4,), 5: (5, 6)}[level]
        assert len(request.tables) in (2, 3)
        references.add(request.reference())
    assert len(references) > 50


@each_setting
def test_the_words_name_only_what_is_shown_or_asked_for(setting):
    for _, request in drawn(setting, 10):
        text, shown = words(request, Dice("words")), request.columns()
        known = {
            *shown,
            *itertools.chain(*shown.values()),
            *re.findall(r"\w+", request.reference()),
        }
        assert set(re.findall(r"`(.*?)`", text)) <= known, text
        assert not re.search(r"[{}]|  | [.,?]", text), text


@each_setting
def test_a_setting_leaves_no_doubt_about_columns_order_or_ties(setting):
    """Joins must add no suffix, and neither a letter's case nor a float's error may decide."""
    own = [
        column
        for table in setting.tables
        for column, values in table.columns.items()
        if not isinstance(values, str) and (column not in table.key or table is setting.events)
    ]
    assert len(set(own) | set(setting.derived)) == len(own) + len(setting.derived)
    for table in setting.tables:
        for values in (v for v in table.columns.values() if not isinstance(v, str)):
            if isinstance(values[0], str):
                assert sorted(values) == sorted(values, key=str.lower)
            assert all(v * 4 == int(v * 4) for v in values if isinstance(v, float))


@each_setting
def test_both_solutions_agree_on_every_case_and_leave_the_tables_alone(setting):
    """The answer key would drop a case on which they disagree, and so hide a fault."""
    program = SUITE.task(f"pandas/requests-{setting.name}-5@0").program
    names, own = program.question.inputs, program.solutions
    for tables in Inputs(program).evaluate(program.cases.drawn, 0):
        before = [table.copy() for table in tables]
        expected = result_of(own.reference, names, tables)
        assert all(table.equals(copy) for table, copy in zip(tables, before, strict=True))
        plain = result_of(own.alternatives[0], names, tables)
        assert difference(plain, expected, program.comparison) is None


@each_setting
def test_the_example_is_small_and_has_an_answer(setting):
    program = SUITE.task(f"pandas/requests-{setting.name}-5@0").program
    namespace = {}
    exec(f"{program.question.setup}\n{program.solutions.reference}", namespace)
    assert np.size(namespace["result"])
    assert all(len(namespace[name]) <= 10 for name in program.question.inputs)


def test_right_answers_earn_1_and_mistakes_0(grader):
    [finding] = check([SUITE.task("pandas/requests-web-shop-5")], grader, attack=False)
    assert finding.faults == []
