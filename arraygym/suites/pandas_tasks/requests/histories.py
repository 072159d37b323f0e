"""The questions about time, about single rows, and about everyone on a list."""

from __future__ import annotations

from datetime import date
from typing import Any

from . import figures as f
from .periods import any_month, inside, month_after, month_name, outside
from .setting import Dice, Group, Measure, Setting, Shape, cells, keys, quoted, recipe

_LEAVES_NAN = {"leaves NaN for those with none": (", fill_value=0", "")}


def _months(s: Setting, start: date, count: int) -> tuple[list[str], dict[str, Any]]:
    """The labels of these months, and what a question about them has in common with any other."""
    end = month_after(start, count)
    starts = [month_after(start, i) for i in range(count)]
    return [f"{day:%Y-%m}" for day in starts], {
        "needs": [s.date],
        "values": {s.date: inside(s, start, end)},
        "flaws": [("spoil", s.events.name, s.date, outside(s, start, end))],
        "claims": ["period"],
        "counts_as": 2,
    }


@recipe
def monthly(s: Setting, dice: Dice) -> Shape:
    """Each month's figure, with its change on the month before or its running total."""
    start, count, m = any_month(dice), dice([3, 4, 5]), f.any_measure(s, dice, [], adding=True)
    months, common = _months(s, start, count)
    span = f"from {month_name(start)} to {month_name(month_after(start, count - 1))}"
    if dice([True, False]):
        new, method, also = "change", "diff", "how much it went up or down on the month before"
        value = "figures[i] - figures[i - 1] if i else np.nan"
        note = "`change` is a plain difference, negative for a fall, and NaN for the first month."
    else:
        new, method, also = "running_total", "cumsum", "a running total over those months"
        value, note = "sum(figures[: i + 1])", "The running total includes the month itself."
    columns = ["month", m.name, new]
    reindex = ".reindex(months, fill_value=0)"
    code = f"""months = {quoted(months)}
df = df.assign(month=df["{s.date}"].dt.strftime("%Y-%m"))
totals = {f.series(m, '"month"')}{reindex}
result = totals.reset_index(name="{m.name}")
result["{new}"] = result["{m.name}"].{method}()"""
    plain = f"""months = {quoted(months)}
groups = [[row for row in rows if str(row["{s.date}"])[:7] == month] for month in months]
figures = [{f.plain_figure(m)} for group in groups]
lines = [(month, figures[i], {value}) for i, month in enumerate(months)]
"""
    says = [
        f"For each month {span}, I need the {m.words} and {also}{{scope}}.",
        f"Show me the {m.words} month by month {span}, and {also}{{scope}}.",
    ]
    return Shape(
        says=dice(says),
        gives=f"{f.frame(dice, columns, ', oldest month first')} Write the months as text, such as "
        f'"{months[0]}", and show 0 for a month with no {{rows}}. {note}',
        code=code,
        plain=plain + f.plain_frame("lines", columns),
        mistakes={"skips empty months": (reindex, ".loc[lambda t: t.index.isin(months)]")},
        ignore=["index", "column_order"],
        measures=[m],
        **common,
    )


@recipe
def month_on_month(s: Setting, dice: Dice) -> Shape:
    start, g = any_month(dice), dice(s.groups)
    months, common = _months(s, start, 2)
    m = f.any_measure(s, dice, [g.column], adding=True)
    earlier, later = month_name(start), month_name(month_after(start, 1))
    by = quoted(g.column)
    code = f"""month = df["{s.date}"].dt.to_period("M")
before = {f.series(m, by).replace("df", f'df[month == "{months[0]}"]', 1)}
after = {f.series(m, by).replace("df", f'df[month == "{months[1]}"]', 1)}
result = after.sub(before, fill_value=0)"""
    plain = f"""signs = {{"{months[0]}": -1, "{months[1]}": 1}}
changes = {{}}
for row in rows:
    if sign := signs.get(str(row["{s.date}"])[:7]):
        amount = sign{"" if m.how == "size" else f" * {cells([m.column])}"}
        changes[row[{by}]] = changes.get(row[{by}], 0) + amount
result = pd.Series(changes)"""
    says = [
        f"By how much did each {g.one}'s {m.words} change from {earlier} to {later}{{scope}}?",
        f"For each {g.one}, I need the change in the {m.words} in {later} on the month "
        "before{scope}.",
    ]
    return Shape(
        says=dice(says),
        gives=f"Give a Series indexed by `{g.column}`, with the later month's figure minus the "
        f"earlier one's. List each {g.one} that has {{rows}} in at least one of the two months, "
        "and take a month with none as 0.",
        code=code,
        plain=plain,
        mistakes={"gives NaN where one month is empty": (", fill_value=0", "")},
        ignore=["order"],
        by=[g.column],
        tolerates=[g.column],
        measures=[m],
        **common,
    )


@recipe
def lapsed(s: Setting, dice: Dice) -> Shape:
    start, g = any_month(dice), dice(s.entities)
    months, common = _months(s, start, 2)
    names = [month_name(start), month_name(month_after(start, 1))]
    has, lacks = dice([(0, 1), (1, 0)])
    code = f"""month = df["{s.date}"].dt.to_period("M")
before = set(df.loc[month == "{months[0]}", "{g.column}"])
after = set(df.loc[month == "{months[1]}", "{g.column}"])
result = sorted({"after - before" if has else "before - after"})"""
    plain = f"""seen = {{}}
for row in rows:
    seen.setdefault(row["{g.column}"], []).append(str(row["{s.date}"])[:7])
result = [key for key in sorted(seen) if "{months[has]}" in seen[key]]
result = [key for key in result if "{months[lacks]}" not in seen[key]]"""
    when = f"in {names[has]} but none in {names[lacks]}{{scope}}"
    return Shape(
        says=dice(
            [f"Which {g.many} had {s.many} {when}?", f"Find the {g.many} with {s.many} {when}."]
        ),
        gives=f"Give a sorted list of their `{g.column}` values, each once.",
        code=code,
        plain=plain,
        mistakes={"takes all who are in just one of the months": (" - ", " ^ ")},
        by=[g.column],
        **common,
    )


@recipe
def running(s: Setting, dice: Dice) -> Shape:
    g = dice(s.labels)
    m = f.any_measure(s, dice, [g.column], adding=True)
    day, total = "day" if s.timed else s.date, "running_total"
    by, columns = [g.column, day], [g.column, day, m.name, total]
    midnight = f'df = df.assign(day=df["{s.date}"].dt.normalize())\n' if s.timed else ""
    within = f'.groupby("{g.column}")'
    code = f"""{midnight}result = {f.table([m], by)}
result["{total}"] = result{within}["{m.name}"].cumsum()"""
    plain = f"""for row in rows:
    row["{day}"] = pd.Timestamp(row["{s.date}"].date())
{f.plain_figures(m, by)}lines = []
for key in sorted(figures):
    so_far = [figures[other] for other in figures if other[0] == key[0] and other[1] <= key[1]]
    lines.append((*key, figures[key], sum(so_far)))
"""
    says = [
        f"For each {g.one}, I need the {m.words} day by day with a running total{{scope}}.",
        f"I want to chart each {g.one}'s {m.words} per day and cumulatively{{scope}}.",
    ]
    order = f", sorted alphabetically by `{g.column}` and then by day"
    dates = " `day` is a timestamp at midnight." if s.timed else ""
    return Shape(
        says=dice(says),
        gives=f"{f.frame(dice, columns, order)}{dates} Each {g.one} gets a row only for days "
        f"with {{rows}}, and the running total includes that day.",
        code=code,
        plain=plain + f.plain_frame("lines", columns),
        mistakes={f"runs on from one {g.one} into the next": (f"result{within}", "result")},
        ignore=["index", "column_order"],
        needs=[s.date],
        claims=[f"form of {s.date}"],
        by=[g.column],
        tolerates=[g.column],
        measures=[m],
        counts_as=2,
    )


def _one_row(s: Setting, dice: Dice, g: Group, column: str, last: bool, **more: Any) -> Shape:
    """The row of each group that is highest (`last`) or lowest in `column`, and then in its id."""
    columns, keep = [g.column, s.id, column], ', keep="last"' if last else ""
    ordered = f'sort_values(["{column}", "{s.id}"])'
    code = f"""df = df.{ordered}.drop_duplicates("{g.column}"{keep})
result = df[{quoted(columns)}]"""
    best = f"{'max' if last else 'min'}(group, key=lambda row: {cells([column, s.id])})"
    plain = f.plain_groups(cells([g.column])) + f"chosen = [{best} for group in groups.values()]\n"
    settled = f"If several are tied, take the {'highest' if last else 'lowest'} `{s.id}`."
    return Shape(
        gives=f"{f.frame(dice, columns)} {settled}",
        absent=f.no_row(dice, g),
        code=code,
        plain=plain + f.plain_frame("chosen", columns),
        mistakes={"takes the rows as they come": (f".{ordered}", "")},
        other_ties=[(ordered, f'sort_values("{column}", kind="stable")')],
        ignore=["order", "index", "column_order"],
        needs=[column],
        by=[g.column],
        **more,
    )


@recipe
def first_or_last(s: Setting, dice: Dice) -> Shape:
    g, last = dice(s.entities), dice([True, False])
    which = f"{dice(['most recent', 'latest'] if last else ['first', 'earliest'])} {s.one}"
    says = [
        f"I need each {g.one}'s {which}{{scope}}.",
        f"Find the {which} for each {g.one}{{scope}}.",
    ]
    return _one_row(s, dice, g, s.date, last, says=dice(says), claims=[f"form of {s.date}"])


@recipe
def biggest(s: Setting, dice: Dice, column: str, which: str) -> Shape:
    """`which` is such as "most expensive order"."""
    g = dice(s.groups)
    says = [
        f"For each {g.one}, which was the {which}{{scope}}?",
        f"For each {g.one}, pull out the {which}{{scope}}.",
    ]
    return _one_row(s, dice, g, column, True, says=dice(says), tolerates=[g.column])


@recipe
def intervals(s: Setting, dice: Dice, entity: str) -> Shape:
    """For a setting whose dates have no time of day."""
    g, how = next(g for g in s.groups if g.column == entity), dice(["mean", "max"])
    ordered = f'df = df.sort_values("{s.date}")\n'
    code = f"""{ordered}df = df.assign(gap=df.groupby("{entity}")["{s.date}"].diff().dt.days)
result = df.groupby("{entity}")["gap"].{how}().dropna()"""
    plain = f"""figures = {{}}
for key, group in groups.items():
    days = sorted(row["{s.date}"].toordinal() for row in group)
    if gaps := [days[i] - days[i - 1] for i in range(1, len(days))]:
        figures[key] = np.{how}(gaps)
result = pd.Series(figures)"""
    gap = f"{'average' if how == 'mean' else 'longest'} gap between one {s.one} and the next"
    return Shape(
        says=dice(
            [
                f"For each {g.one}, what was the {gap}{{scope}}?",
                f"I need each {g.one}'s {gap}{{scope}}.",
            ]
        ),
        gives=f"Give a Series indexed by `{entity}`, with the gap as a number of days. "
        f"Two {s.many} on the same day are 0 days apart. "
        f"Leave out {g.many} with fewer than two {{rows}}.",
        code=code,
        plain=f.plain_groups(cells([entity])) + plain,
        mistakes={"does not sort by date": (ordered, "")},
        ignore=["order"],
        needs=[s.date],
        by=[entity],
        counts_as=2,
    )


def _listed_entity(s: Setting, dice: Dice) -> tuple[Group, str]:
    """An entity, and the lookup table that has its column for a key."""
    rosters = [(g, s.events.columns[g.column]) for g in s.entities]
    return dice((g, name) for g, name in rosters if s.table(name).key == [g.column])


def _everyone(g: Group, name: str) -> dict[str, Any]:
    """What a question about all the rows of a lookup table has in common with any other."""
    return {
        "by": [g.column],
        "tables": [name],
        "claims": [name],
        "flaws": [("unlist", name)],
        "counts_as": 2,
    }


@recipe
def never(s: Setting, dice: Dice) -> Shape:
    g, name = _listed_entity(s, dice)
    key = g.column
    code = f"""active = {name}["{key}"].isin(df["{key}"])
result = sorted({name}.loc[~active, "{key}"])"""
    plain = f"""seen = {{row["{key}"] for row in rows}}
result = sorted({{other["{key}"] for other in {name}}} - seen)"""
    says = [
        f"Which {g.many} listed in `{name}` had no {s.many}{{scope}}?",
        f"I am looking for the {g.many} in `{name}` without a single {s.one}{{scope}}.",
    ]
    return Shape(
        says=dice(says),
        gives=f"Give a sorted list of their `{key}` values.",
        code=code,
        plain=plain,
        mistakes={f"lists those that have {s.many}": ("~", "")},
        **_everyone(g, name),
    )


def _for_everyone(name: str, key: str, m: Measure) -> tuple[str, str]:
    """Both solutions, up to a figure for each row of the table `name`."""
    code = f'totals = {f.series(m, keys([key]))}.reindex({name}["{key}"], fill_value=0)\n'
    plain = f"""for other in {name}:
    group = [row for row in rows if row["{key}"] == other["{key}"]]
    other["{m.name}"] = {f.plain_figure(m)}
"""
    return code, plain


@recipe
def roll_call(s: Setting, dice: Dice) -> Shape:
    g, name = _listed_entity(s, dice)
    m = f.any_measure(s, dice, [g.column], adding=True)
    columns, (code, plain) = [g.column, m.name], _for_everyone(name, g.column, m)
    says = [
        f"For every {g.one} in `{name}`, I need the {m.words}{{scope}}.",
        f"Can you list all the {g.many} in `{name}` with their {m.words}{{scope}}?",
    ]
    return Shape(
        says=dice(says),
        gives=f"{f.frame(dice, columns)} Show 0 for those with no {{rows}}, and list no {g.one} "
        f"that is not in `{name}`.",
        code=f'{code}result = totals.reset_index(name="{m.name}")',
        plain=plain + f.plain_frame(name, columns),
        mistakes={**_LEAVES_NAN, **f.mistaken(m, code)},
        ignore=["order", "index", "column_order"],
        measures=[m],
        **_everyone(g, name),
    )


@recipe
def against(s: Setting, dice: Dice, measure: str, limit: str, says: str) -> Shape:
    """Hold a measure against the column `limit` of a lookup table, such as a budget."""
    table, m = s.owner(limit), next(m for m in s.measures if m.name == measure)
    g = next(g for g in s.entities if [g.column] == table.key)
    new, value, meaning = dice(
        [
            ("remaining", '@["{1}"] - @["{0}"]', "`{1}` minus `{0}`, which may be negative"),
            ("percent", '@["{0}"] / @["{1}"] * 100', "`{0}` as a percentage of `{1}`, unrounded"),
        ]
    )
    value, meaning = value.format(m.name, limit), meaning.format(m.name, limit)
    columns = [g.column, limit, m.name, new]
    code, plain = _for_everyone(table.name, g.column, m)
    code += f"result = {table.name}[{quoted(columns[:2])}].assign({m.name}=totals.to_numpy())"
    return Shape(
        says=says,
        gives=f"{f.frame(dice, columns)} `{m.name}` is the {m.words}, or 0 if there are no "
        f"{{rows}}, and `{new}` is {meaning}. There is one row for each {g.one} in `{table.name}`.",
        code=f'{code}\nresult["{new}"] = {value.replace("@", "result")}',
        plain=f'{plain}    other["{new}"] = {value.replace("@", "other")}\n'
        + f.plain_frame(table.name, columns),
        mistakes=_LEAVES_NAN,
        ignore=["order", "index", "column_order"],
        measures=[m],
        **_everyone(g, table.name),
    )


USUAL = [
    monthly(),
    month_on_month(),
    lapsed(),
    running(),
    first_or_last(),
    never(),
    roll_call(),
]
