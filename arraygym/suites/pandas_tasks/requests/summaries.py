"""The questions that sum up groups: totals, rankings, shares and cross-tables."""

from __future__ import annotations

from ....core.text import listed
from . import figures as f
from .setting import (
    Dice,
    Group,
    Measure,
    Setting,
    Shape,
    Unfit,
    cells,
    keys,
    quoted,
    recipe,
)

_CALENDAR = [Group("month", "month", "months"), Group("weekday", "day of the week", "days")]
_OTHER_TIE = ("False, True]", "False, False]")


def _two_labels(s: Setting, dice: Dice) -> tuple[Group, Group]:
    first = dice(s.labels)
    return first, dice(group for group in [*s.labels, *_CALENDAR] if group != first)


def _shared(m: Measure) -> str:
    """A count says so, since a share of the donations could also be one of their amount."""
    return f"total {m.words}" if m.how == "size" else f.stuff(m)


def _whole(s: Setting, dice: Dice) -> Measure:
    return dice(m for m in [*s.measures, s.count] if m.adds_up and not m.may_be_zero)


@recipe
def per_group(s: Setting, dice: Dice) -> Shape:
    g = dice([*s.groups, *s.labels, *_CALENDAR])
    by, m = [g.column], f.any_measure(s, dice, [g.column])
    code = f"result = {f.series(m, keys(by))}"
    says = [
        f"What is the {m.words} for each {g.one}{{scope}}?",
        f"I need the {m.words} by {g.one}{{scope}}.",
        f"Can you work out the {m.words} for each {g.one}{{scope}}?",
    ]
    return Shape(
        says=dice(says),
        gives=f"Give it as a Series indexed by `{g.column}`.",
        absent=f.no_row(dice, g),
        code=code,
        plain=f.plain_figures(m, by) + "result = pd.Series(figures)",
        mistakes=f.mistaken(m, code),
        ignore=["order"],
        by=by,
        tolerates=by,
        measures=[m],
    )


@recipe
def summary(s: Setting, dice: Dice) -> Shape:
    """One or two measures for each group, or for each pair of groups."""
    groups = dice([[dice(s.groups)], [dice(s.labels)], list(_two_labels(s, dice))])
    by = [group.column for group in groups]
    measures = list(dict.fromkeys(f.any_measure(s, dice, by) for _ in range(3 - len(groups))))
    columns = [*by, *(m.name for m in measures)]
    code = f"result = {f.table(measures, by)}"
    key = "key" if len(by) == 1 else "*key"
    plain = f.plain_groups(cells(by)) + f"lines = [({key}, "
    plain += f"{', '.join(map(f.plain_figure, measures))}) for key, group in groups.items()]\n"
    wanted, each = listed(f"the {m.words}" for m in measures), listed(g.one for g in groups)
    order, settled, ties = "", "", []
    if len(groups) == 1 and dice([True, False]):
        name = measures[0].name
        order, settled = f", with the highest `{name}` first", f" {f.tie(dice, s, groups[0])}"
        ranked = f'sort_values(["{name}", "{by[0]}"], ascending=[False, True])'
        code += f"\nresult = result.{ranked}"
        # `value_counts` leaves tied groups in the order in which they first appear.
        as_met = f'set_index("{by[0]}").loc[df["{by[0]}"].unique()].reset_index()'
        as_met += f'.sort_values("{name}", ascending=False, kind="stable")'
        ties = [_OTHER_TIE, (ranked, as_met)]
        plain += "lines.sort(key=lambda line: (-line[1], line[0]))\n"
    says = [
        f"For each {each}, I need {wanted}{{scope}}.",
        f"Could you put together a summary by {each}, with {wanted}{{scope}}?",
        f"Please report {wanted} for each {each}{{scope}}.",
    ]
    return Shape(
        says=dice(says),
        gives=f"{f.frame(dice, columns, order)}{settled}",
        absent=f.no_row(dice, *groups),
        code=code,
        plain=plain + f.plain_frame("lines", columns),
        mistakes=f.mistaken(measures[0], code),
        other_ties=ties,
        ignore=["index", "column_order"] if order else ["order", "index", "column_order"],
        by=by,
        tolerates=by,
        measures=measures,
    )


@recipe
def grand_total(s: Setting, dice: Dice) -> Shape:
    m = f.any_measure(s, dice, [], adding=True)
    code = "result = len(df)" if m.how == "size" else f'result = df["{m.column}"].sum()'
    asked = f"How many {s.many} were there" if m.how == "size" else f"What was the {m.words}"
    return Shape(
        says=dice([f"{asked}{{scope}}?", f"I need the {m.words}{{scope}}."]),
        gives=dice(["The answer is a single number.", "Just the one number, please."]),
        code=code,
        plain=f"result = {f.plain_figure(m, 'rows')}",
        mistakes=f.mistaken(m, code),
        measures=[m],
    )


@recipe
def top(s: Setting, dice: Dice) -> Shape:
    g, n = dice(s.entities), dice([3, 3, 4, 5])
    by, m = [g.column], f.any_measure(s, dice, [g.column])
    columns, best = [g.column, m.name], f.highest(m)
    ranked = f"sort_values({quoted(columns[::-1])}, ascending=[False, True])"
    code = f"totals = {f.table([m], by)}\nresult = totals.{ranked}.head({n})"
    lines = f"sorted(figures.items(), key=lambda item: (-item[1], item[0]))[:{n}]"
    says = [
        f"Which {f.NUMBERS[n]} {g.many} had {best}{{scope}}?",
        f"I need the top {n} {g.many} by {m.words}{{scope}}.",
        f"Find the {f.NUMBERS[n]} {g.many} with {best}{{scope}}.",
    ]
    return Shape(
        says=dice(says),
        gives=f"{f.frame(dice, columns, ', highest first')} {f.tie(dice, s, g)}",
        absent=f"Rank only {g.many} that have {{rows}}, even if that leaves fewer than "
        f"{f.NUMBERS[n]}.",
        code=code,
        plain=f.plain_figures(m, by) + f.plain_frame(lines, columns),
        mistakes={"ranks from the bottom": ("[False, True]", "True"), **f.mistaken(m, code)},
        other_ties=[_OTHER_TIE],
        ignore=["index", "column_order"],
        by=by,
        measures=[m],
        counts_as=2,
    )


@recipe
def top_per_group(s: Setting, dice: Dice) -> Shape:
    outer, g, n = dice(s.labels), dice(s.entities), dice([1, 2, 3])
    by = [outer.column, g.column]
    m = f.any_measure(s, dice, by)
    columns, best = [*by, m.name], f.highest(m)
    head = f'.groupby("{outer.column}").head({n})'
    order = quoted([outer.column, m.name, g.column])
    code = f"""totals = {f.table([m], by)}
totals = totals.sort_values({order}, ascending=[True, False, True])
result = totals{head}"""
    plain = f"""lines = []
for (outer, inner), figure in figures.items():
    ahead = [key for key in figures if key[0] == outer and (figures[key], inner) > (figure, key[1])]
    if len(ahead) < {n}:
        lines.append((outer, inner, figure))
"""
    who = g.one if n == 1 else f"{f.NUMBERS[n]} {g.many}"
    says = [
        f"For each {outer.one}, I need the {who} with {best}{{scope}}.",
        f"For each {outer.one}, which {who} had {best}{{scope}}?",
        f"Find the top {who} for each {outer.one} by {m.words}{{scope}}.",
    ]
    most = f", with at most {'one row' if n == 1 else f'{f.NUMBERS[n]} rows'} per {outer.one}"
    return Shape(
        says=dice(says),
        gives=f"{f.frame(dice, columns, most)} {f.tie(dice, s, g)}",
        absent=f"For each {outer.one}, rank only {g.many} that have {{rows}}.",
        code=code,
        plain=f.plain_figures(m, by) + plain + f.plain_frame("lines", columns),
        mistakes={"takes the top of the whole table": (head, f".head({n})"), **f.mistaken(m, code)},
        other_ties=[_OTHER_TIE],
        ignore=["order", "index", "column_order"],
        by=by,
        tolerates=[outer.column],
        measures=[m],
        counts_as=2,
    )


@recipe
def shares(s: Setting, dice: Dice) -> Shape:
    g = dice(group for group in s.groups if not group.overlapping)
    by, m = [g.column], _whole(s, dice)
    percent = dice([True, False])
    unit, times = ("percentages", " * 100") if percent else ("fractions", "")
    code = f"totals = {f.series(m, keys(by))}\nresult = totals / totals.sum(){times}"
    plain = f"whole = {f.plain_figure(m, 'rows')}\n"
    plain += f"result = pd.Series({{key: part{times} / whole for key, part in figures.items()}})"
    says = [
        f"What share of the {_shared(m)} did each {g.one} account for{{scope}}?",
        f"I need each {g.one}'s share of the {_shared(m)}{{scope}}.",
    ]
    return Shape(
        says=dice(says),
        gives=f"Give a Series indexed by `{g.column}`, of unrounded {unit} that add up to "
        f"{100 if percent else 1}.",
        absent=f.no_row(dice, g),
        code=code,
        plain=f.plain_figures(m, by) + plain,
        mistakes={"divides by the largest": ("totals.sum()", "totals.max()")},
        ignore=["order"],
        by=by,
        tolerates=by,
        measures=[m],
        counts_as=2,
    )


@recipe
def shares_within(s: Setting, dice: Dice) -> Shape:
    g, outer = _two_labels(s, dice)
    if g.overlapping:
        raise Unfit
    by = [outer.column, g.column]
    m = _whole(s, dice)
    columns = [*by, m.name, "percent"]
    whole = f'result.groupby("{outer.column}")["{m.name}"].transform("sum")'
    code = f"""result = {f.table([m], by)}
whole = {whole}
result["percent"] = result["{m.name}"] / whole * 100"""
    plain = """lines = []
for key, part in figures.items():
    whole = sum(figure for other, figure in figures.items() if other[0] == key[0])
    lines.append((*key, part, 100 * part / whole))
"""
    says = [
        f"For each {outer.one}, I want the {_shared(m)} split by {g.one}{{scope}}.",
        f"For each {outer.one}, what percentage of the {_shared(m)} did each {g.one} account "
        "for{scope}?",
    ]
    return Shape(
        says=dice(says),
        gives=f"{f.frame(dice, columns)} The percentages are unrounded, and add up to 100 for "
        f"each {outer.one}.",
        absent=f.no_row(dice, outer, g),
        code=code,
        plain=f.plain_figures(m, by) + plain + f.plain_frame("lines", columns),
        mistakes={"divides by the grand total": (whole, f'result["{m.name}"].sum()')},
        ignore=["order", "index", "column_order"],
        by=by,
        tolerates=by,
        measures=[m],
        counts_as=2,
    )


@recipe
def cross_table(s: Setting, dice: Dice) -> Shape:
    down, across = _two_labels(s, dice)
    by = [down.column, across.column]
    m = f.any_measure(s, dice, by)
    zero = m.adds_up or m.how == "nunique"
    code = f"result = {f.series(m, keys(by))}.unstack({'fill_value=0' if zero else ''})"
    empty = 0 if zero else "np.nan"
    plain = f"""down, across = (sorted({{key[i] for key in figures}}) for i in (0, 1))
lines = [[figures.get((row, column), {empty}) for column in across] for row in down]
result = pd.DataFrame(lines, index=down, columns=across)"""
    gaps = ("fill_value=0", "") if zero else ("unstack()", "unstack(fill_value=0)")
    says = [
        f"I need a table of the {m.words} by {down.one} and {across.one}{{scope}}.",
        f"Could you cross-tabulate the {m.words} by {down.one} and {across.one}{{scope}}?",
    ]
    return Shape(
        says=dice(says),
        gives=f"Put the {down.many} in the index, with a column for each "
        f"{across.one}, and {0 if zero else 'NaN'} in a cell with no {{rows}}. Leave out rows and "
        f"columns that have none at all, and add no totals.",
        code=code,
        plain=f.plain_figures(m, by) + plain,
        mistakes={"gets the empty cells wrong": gaps, **f.mistaken(m, code)},
        ignore=["order", "column_order"],
        by=by,
        tolerates=by,
        measures=[m],
        counts_as=2,
    )


@recipe
def regulars(s: Setting, dice: Dice) -> Shape:
    """A measure for only those entities that have enough rows."""
    g, n = dice(s.entities), dice([2, 3])
    by, count = [g.column], s.count
    m = f.any_measure(s, dice, by)
    measures = list(dict.fromkeys([count, m]))
    columns = [g.column, *(measure.name for measure in measures)]
    code = f'totals = {f.table(measures, by)}\nresult = totals[totals["{count.name}"] >= {n}]'
    plain = (
        f.plain_groups(cells(by)) + f"lines = [(key, {', '.join(map(f.plain_figure, measures))})"
    )
    plain += f" for key, group in groups.items() if len(group) > {n - 1}]\n"
    enough = dice([f"at least {f.NUMBERS[n]} {s.many}", f"{f.NUMBERS[n]} or more {s.many}"])
    also = "" if m == count else f" and the {m.words}"
    return Shape(
        says=dice(
            [f"Which {g.many} had {enough}{{scope}}?", f"List the {g.many} with {enough}{{scope}}."]
        )
        + f" For each, give the number of those {s.many}{also}.",
        gives=f.frame(dice, columns),
        code=code,
        plain=plain + f.plain_frame("lines", columns),
        mistakes={f"drops those with exactly {n}": (">=", ">"), **f.mistaken(m, code)},
        ignore=["order", "index", "column_order"],
        by=by,
        measures=measures,
        counts_as=2,
    )


USUAL = [
    per_group(),
    summary(),
    summary(),
    grand_total(),
    top(),
    top_per_group(),
    top_per_group(),
    shares(),
    shares_within(),
    cross_table(),
    regulars(),
]
