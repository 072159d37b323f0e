"""What the questions share: a measure in words and in both kinds of code, and forms of results."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from .setting import Dice, Group, Measure, Setting, cells, keys, named, quoted

NUMBERS = {2: "two", 3: "three", 4: "four", 5: "five"}
_MISTAKEN: dict[str, Any] = {
    "sum": "mean",
    "mean": "median",
    "median": "mean",
    "max": "sum",
    "nunique": "size",
}
_PLAIN = {
    "sum": "sum(@)",
    "size": "len(@)",
    "nunique": "len(set(@))",
    "mean": "np.mean(@)",
    "median": "np.median(@)",
    "max": "max(@)",
}


def any_measure(s: Setting, dice: Dice, by: Sequence[str], *, adding: bool = False) -> Measure:
    fit = [m for m in [*s.measures, s.count] if m.column not in by]
    return dice(m for m in fit if m.adds_up or not adding)


def stuff(m: Measure) -> str:
    """What a sum or a count is of, such as "revenue" or "orders"."""
    return m.words.removeprefix("total ").removeprefix("number of ")


def highest(m: Measure) -> str:
    counts = m.adds_up and "number of" in m.words
    return f"the most {stuff(m)}" if counts else f"the highest {m.words}"


def series(m: Measure, by: str) -> str:
    """`by` is code."""
    grouped = f"df.groupby({by})"
    return f"{grouped}.size()" if m.how == "size" else f'{grouped}["{m.column}"].{m.how}()'


def table(measures: Sequence[Measure], by: Sequence[str]) -> str:
    grouped, first = f"df.groupby({keys(by)}, as_index=False)", measures[0]
    if len(measures) == 1 and first.name == first.column:
        return f'{grouped}["{first.column}"].{first.how}()'
    parts = [f'{m.name}=("{m.column}", "{m.how}")' for m in measures]
    if len(parts) == 1:
        return f"{grouped}.agg({parts[0]})"
    return "".join([f"{grouped}.agg(", *(f"\n    {part}," for part in parts), "\n)"])


def mistaken(m: Measure, code: str) -> dict[str, tuple[str, str]]:
    """The mistake of taking another statistic in `code`."""
    if m.how not in _MISTAKEN:
        return {}
    wrong = replace(m, how=_MISTAKEN[m.how])
    form = ".{}()" if f".{m.how}()" in code else '"{}"'
    return {f"takes the {wrong.how} for {m.name}": (form.format(m.how), form.format(wrong.how))}


def plain_groups(key: str) -> str:
    return f"groups = {{}}\nfor row in rows:\n    groups.setdefault({key}, []).append(row)\n"


def plain_figure(m: Measure, rows: str = "group") -> str:
    return _PLAIN[m.how].replace("@", f'[row["{m.column}"] for row in {rows}]')


def plain_figures(m: Measure, by: Sequence[str]) -> str:
    figures = f"figures = {{key: {plain_figure(m)} for key, group in groups.items()}}\n"
    return plain_groups(cells(by)) + figures


def plain_frame(rows: str, columns: Sequence[str]) -> str:
    return f"result = pd.DataFrame({rows}, columns={quoted(list(columns))})"


def frame(dice: Dice, columns: Sequence[str], more: str = "") -> str:
    forms = [
        "Give me a DataFrame with the columns {}{}.",
        "The result should be a DataFrame with the columns {}{}.",
        "I want a DataFrame with the columns {}{}.",
        "Return a DataFrame with just {}{}.",
    ]
    return dice(forms).format(named(columns), more)


def no_row(dice: Dice, *groups: Group) -> str:
    if len(groups) > 1:
        return "Leave out combinations with no {rows}."
    g = groups[0]
    forms = [
        f"Leave out any {g.one} with no {{rows}}.",
        f"List only {g.many} that have {{rows}}.",
        f"Don't list {g.many} with no {{rows}}.",
    ]
    return dice(forms)


def tie(dice: Dice, s: Setting, group: Group) -> str:
    column = f"`{group.column}`"
    if group.column in s.derived or isinstance(s.values(group.column)[0], str):
        return dice(
            [f"Break ties alphabetically by {column}.", f"In a tie, go by {column}, A to Z."]
        )
    return dice([f"Ties go to the lower {column}.", f"In a tie, the lower {column} comes first."])
