"""The clean-ups, filters and derived columns that a setting may offer, in its own words."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from datetime import date
from typing import Any

from .periods import inside
from .setting import COUNTED, Dice, Setting, Step, Table, a, capital, cells, keys, quoted, recipe


def _variables(s: Setting, table: Table) -> tuple[str, str]:
    """What the reference and the plain solution call a table."""
    return ("df", "rows") if table is s.events else (table.name, table.name)


def _changing(s: Setting, column: str, code: str, plain: str) -> dict[str, Any]:
    """The two solutions of a step that sets a column. `@` stands for its old value."""
    df, rows = _variables(s, s.owner(column))
    old, cell = f'{df}["{column}"]', cells([column])
    return {
        "code": f"{df} = {df}.assign({column}={code.replace('@', old)})",
        "plain": f"for row in {rows}:\n    {cell} = {plain.replace('@', cell)}",
    }


@recipe
def stacked(s: Setting, dice: Dice, /, other: str, says: str, **renamed: str) -> Step:
    """The events are spread over two tables, and `other` has its own names for some columns."""
    second = f"{other}.rename(columns={quoted({new: old for old, new in renamed.items()})})"
    plain = [f"for row in {other}:"]
    plain += [f'    row["{old}"] = row["{new}"]' for old, new in renamed.items()]
    code = f"df = pd.concat([df, {second if renamed else other}], ignore_index=True)"
    return Step(
        says=says,
        code=code,
        plain="\n".join([*plain, "    rows.append(row)"]),
        mistakes={f"leaves out {other}": (code, "")},
        needs=list(renamed),
        tables=[other],
        flaws=[("split", s.events.name, other, renamed)],
    )


@recipe
def repeats(s: Setting, dice: Dice, table: str, *says: str) -> Step:
    found = s.table(table)
    df, rows = _variables(s, found)
    same = cells(found.key)
    return Step(
        says=dice(says),
        code=f"{df} = {df}.drop_duplicates()",
        plain=f"{rows} = list({{{same}: row for row in {rows}}}.values())",
        mistakes={f"drops every copy of a repeated row of {table}": ("()", "(keep=False)")},
        flaws=[("repeat", table)],
        claims=[table],
        cleans=[s.id] if found is s.events else [c for c in found.columns if c not in found.key],
        # A repeated customer repeats all their orders, which leaves their average as it is.
        affects=COUNTED if found is s.events else ("sum", "size"),
    )


@recipe
def latest(s: Setting, dice: Dice, stamp: str, changing: Sequence[str], says: str) -> Step:
    """A key may have several rows, which differ in `changing`. The highest `stamp` counts."""
    table, stamps = s.owner(stamp), s.values(stamp)
    df, rows = _variables(s, table)
    old = {column: s.values(column) for column in changing}
    return Step(
        says=says,
        code=f'{df} = {df}.sort_values("{stamp}").drop_duplicates({keys(table.key)}, keep="last")',
        plain=f"""current = {{}}
for row in {rows}:
    key = {cells(table.key)}
    if key not in current or row["{stamp}"] > current[key]["{stamp}"]:
        current[key] = row
{rows} = list(current.values())""",
        mistakes={
            f"keeps the oldest row of {table.name}": (', keep="last"', ""),
            f"trusts the order of {table.name}": (f'.sort_values("{stamp}")', ""),
        },
        values={stamp: stamps[1:]},
        flaws=[("revise", table.name, stamp, stamps, old)],
        claims=[table.name],
        cleans=changing,
        affects=COUNTED,
    )


@recipe
def untidy(s: Setting, dice: Dice, column: str, says: str) -> Step:
    case = "lower" if s.values(column)[0].islower() else "upper"
    return Step(
        says=f"{says} Trim the spaces and put it in {case} case.",
        **_changing(s, column, f"@.str.strip().str.{case}()", f"@.{case}().strip()"),
        mistakes={f"leaves the spaces in {column}": (".str.strip()", "")},
        flaws=[("untidy", s.owner(column).name, column)],
        claims=[f"form of {column}"],
        cleans=[column],
        affects=COUNTED,
    )


@recipe
def filled(s: Setting, dice: Dice, column: str, value: Any, says: str, *matters_to: str) -> Step:
    """A 0 changes no sum, so `matters_to` then names the measures and columns that it changes."""
    fill = quoted(value)
    return Step(
        says=says,
        **_changing(s, column, f"@.fillna({fill})", f"{fill} if pd.isna(@) else @"),
        flaws=[("spoil", s.owner(column).name, column, [None])],
        claims=[column, f"form of {column}"],
        cleans=matters_to or [column],
        affects=() if isinstance(value, str) else COUNTED,
    )


@recipe
def money_as_text(s: Setting, dice: Dice, column: str, sign: str) -> Step:
    code = f'@.str.replace("{sign}", "").str.replace(",", "").astype(float)'
    form = sign + "{:,.2f}"
    return Step(
        says=f'`{column}` came through as text, such as "{form.format(1250)}".',
        **_changing(s, column, code, 'float("".join(@[1:].split(",")))'),
        flaws=[("as_text", s.owner(column).name, column, form)],
        claims=[f"form of {column}"],
        cleans=[column],
    )


@recipe
def date_as_text(s: Setting, dice: Dice) -> Step:
    mark = dice("/.")
    form = mark.join(["%d", "%m", "%Y"]) + (" %H:%M" if s.timed else "")
    plain = 'pd.Timestamp(f"{@[6:10]}-{@[3:5]}-{@[:2]}{@[10:]}")'.replace('"', "'")
    right = f'format="{form}"'
    return Step(
        says=f"`{s.date}` is still text, with the day before the month.",
        **_changing(s, s.date, f"pd.to_datetime(@, {right})", plain),
        mistakes={"reads the month first": (right, 'format="mixed"')},
        flaws=[("as_text", s.events.name, s.date, f"{{:{form}}}")],
        claims=[f"form of {s.date}"],
        cleans=[s.date],
    )


def _filter(dice: Dice, rows: str, test: str, plain: str, *, only: bool, **more: Any) -> Step:
    """`rows` describes those that are kept if `only`, and otherwise those that are left out."""
    if only:
        says = [f"Only {rows} count.", f"Consider only {rows}.", f"I only care about {rows}."]
        clause = f", counting only {rows}"
    else:
        says = [f"{capital(rows)} do not count.", f"Ignore {rows}.", f"Leave out {rows}."]
        clause = dice([f", leaving out {rows}", f", not counting {rows}"])
    return Step(
        says=dice(says),
        clause=clause,
        drops=True,
        code=f"df = df[{test}]",
        plain=f"rows = [row for row in rows if {plain}]",
        **more,
    )


def _choosing(s: Setting, column: str, good: list[Any], bad: list[Any]) -> dict[str, Any]:
    return {
        "needs": [column],
        "values": {column: good},
        "flaws": [("spoil", s.owner(column).name, column, bad)],
        "claims": [column],
    }


@recipe
def only(s: Setting, dice: Dice, column: str, rows: str, *wanted: Any) -> Step:
    """Without `wanted`, any one value is, and `rows` has `{}` in its place."""
    good = list(wanted) or [dice(s.values(column))]
    bad = [value for value in s.values(column) if value not in good]
    test = f" == {quoted(good[0])}" if len(good) == 1 else f".isin({quoted(good)})"
    test = "" if good[0] is True else test
    plain = f"{cells([column])} in {good}"
    choice = _choosing(s, column, good, bad)
    return _filter(dice, rows.format(*good), f'df["{column}"]{test}', plain, only=True, **choice)


@recipe
def without(s: Setting, dice: Dice, column: str, rows: str, *unwanted: Any) -> Step:
    """None among `unwanted` stands for a gap."""
    bad, series, cell = list(unwanted), f'df["{column}"]', cells([column])
    test, plain = f"~{series}.isin({quoted(bad)})", f"{cell} not in {bad}"
    if bad == [None]:
        test, plain = f"{series}.notna()", f"not pd.isna({cell})"
    elif bad[0] is True:
        test = f"~{series}"
    elif len(bad) == 1:
        test = f"{series} != {quoted(bad[0])}"
    choice = _choosing(s, column, [value for value in s.values(column) if value not in bad], bad)
    if isinstance(bad[0], str):
        return _filter(dice, rows, test, plain, only=False, tolerates=[column], **choice)
    choice["claims"].append(f"{'gaps in' if bad == [None] else 'form of'} {column}")
    return _filter(dice, rows, test, plain, only=False, affects=COUNTED, **choice)


@recipe
def at_least(s: Setting, dice: Dice, column: str, rows: str, *limits: int) -> Step:
    """`rows` describes those that are left out for being under the limit `{}`."""
    limit = dice(limits)
    good = [limit, limit, *(value for value in s.values(column) if value > limit)]
    bad = [limit - 1, limit - 1, *(value for value in s.values(column) if value < limit)]
    return _filter(
        dice,
        rows.format(limit),
        f'df["{column}"] >= {limit}',
        f"not {cells([column])} < {limit}",
        only=False,
        affects=COUNTED,
        mistakes={f"drops a {column} of exactly {limit}": (">=", ">")},
        **_choosing(s, column, good, bad),
    )


@recipe
def by_list(s: Setting, dice: Dice, table: str, rows: str) -> Step:
    """Leave out the rows that a table of the kind `few` lists, or keep those that `most` does."""
    key, keep = s.table(table).key[0], s.table(table).kind == "most"
    test = f'{"" if keep else "~"}df["{key}"].isin({table}["{key}"])'
    plain = f'{"" if keep else "not "}any(row["{key}"] == other["{key}"] for other in {table})'
    return _filter(dice, rows, test, plain, only=keep, needs=[key], tables=[table], claims=[table])


def _deriving(name: str, code: str, plain: str, says: str, **more: Any) -> Step:
    plain = f'for row in rows:\n    row["{name}"] = {plain}'
    return Step(says=says, code=f"df = df.assign({name}={code})", plain=plain, **more)


@recipe
def formula(s: Setting, dice: Dice, name: str, expression: str, says: str) -> Step:
    """`expression` is arithmetic, or a comparison, on the names of columns."""
    column = re.compile(r"[a-z]\w*")
    code, plain = (column.sub(rf'{row}["\g<0>"]', expression) for row in ("df", "row"))
    return _deriving(name, code, plain, says, needs=column.findall(expression))


@recipe
def over(s: Setting, dice: Dice, name: str, column: str, says: str, *limits: int) -> Step:
    """Whether `column` is above a limit, which `says` has as `{}`."""
    limit = dice(limits)
    return _deriving(
        name,
        f'df["{column}"] > {limit}',
        f"int({limit} < {cells([column])})",
        says.format(limit),
        mistakes={f"counts a {column} of exactly {limit}": (">", ">=")},
        needs=[column],
        values={column: [*s.values(column), limit, limit, limit + 1, limit + 1]},
        claims=[column],
    )


@recipe
def elapsed(s: Setting, dice: Dice, name: str, end: str, unit: str, says: str) -> Step:
    """The days, hours or minutes from the events' date until `end`."""
    span, seconds = f'(df["{end}"] - df["{s.date}"])', {"hours": 3600, "minutes": 60}.get(unit)
    code = f"{span}.dt.total_seconds() / {seconds}" if seconds else f"{span}.dt.days"
    plain = f'(row["{end}"] - row["{s.date}"]) / pd.Timedelta({unit}=1)'
    longest = max(minutes for _, minutes in s.values(end))
    whole_days = {"loses whole days": ("total_seconds()", "seconds")}
    mistakes: Mapping[str, tuple[str, str]] = whole_days if seconds and longest > 1440 else {}
    return _deriving(name, code, plain, says, mistakes=mistakes, needs=[s.date, end])


@recipe
def banded(s: Setting, dice: Dice, name: str, column: str, says: str, *limits: int) -> Step:
    """Two groups, such as "under 65" and "65 and over"."""
    limit = dice(limits)
    low, high = f'"under {limit}"', f'"{limit} and over"'
    return _deriving(
        name,
        f'np.where(df["{column}"] < {limit}, {low}, {high})',
        f"{high} if {cells([column])} >= {limit} else {low}",
        says.format(f"{low} and {high}"),
        mistakes={f"puts exactly {limit} into the lower group": ("<", "<=")},
        needs=[column],
        values={column: [*s.values(column), limit, limit, limit - 1, limit - 1]},
        claims=[column],
    )


@recipe
def exploded(s: Setting, dice: Dice, name: str, column: str) -> Step:
    """`column` lists a row's groups, with semicolons between them."""
    return Step(
        says=f"`{column}` can hold several, separated by semicolons. {capital(a(s.one))} counts in "
        f"full under each {name}.",
        code=f'df = df.assign({name}=df["{column}"].str.split(";")).explode("{name}", '
        "ignore_index=True)",
        plain=f'rows = [{{**row, "{name}": part}} for row in rows '
        f'for part in row["{column}"].split(";")]',
        mistakes={f"takes only the first {name}": ('split(";")', 'split(";").str[:1]')},
        needs=[column],
    )


@recipe
def month(s: Setting, dice: Dice) -> Step:
    return _deriving(
        "month",
        f'df["{s.date}"].dt.strftime("%Y-%m")',
        f'str(row["{s.date}"])[:7]',
        'Write the months as text, such as "2024-01".',
        needs=[s.date],
        values={s.date: inside(s, date(2023, 11, 1), date(2024, 2, 1))},
        claims=["period"],
    )


@recipe
def weekday(s: Setting, dice: Dice) -> Step:
    return _deriving(
        "weekday",
        f'df["{s.date}"].dt.day_name()',
        f'format(row["{s.date}"], "%A")',
        'Name the days in full, as in "Monday".',
        needs=[s.date],
    )


CALENDAR = {"month": month(), "weekday": weekday()}
"""The columns that every setting can derive."""
