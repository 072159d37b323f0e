import difflib

import pytest

from arraygym.suites.protocol import did_you_mean

KNOWN = [f"mine/problem-{number}" for number in range(20_000)] + ["mine/row-means"]


@pytest.mark.parametrize("typo", ["mine/row_means", "nine/row-means", "row-means", "mine/row-mean"])
def test_a_hint_is_found_among_many_ids_by_comparing_few(typo, monkeypatch):
    compared, close_matches = [], difflib.get_close_matches

    def counting(name, known, *more):
        compared.extend(known)
        return close_matches(name, known, *more)

    monkeypatch.setattr(difflib, "get_close_matches", counting)
    assert did_you_mean(typo, KNOWN) == ' Did you mean "mine/row-means"?'
    assert len(compared) < 100
