"""The steps that bring another table's columns to the events. The composer adds them itself."""

from __future__ import annotations

from .setting import Dice, Setting, Shape, Step, Table, a, capital, cells, keys, named


def links(s: Setting, table: Table) -> list[str]:
    """The columns that hold this table's key."""
    if table.kind == "most":
        return table.key
    referring = (t for t in s.tables if t.kind in ("events", "lookup"))
    return [column for t in referring for column, to in t.columns.items() if to == table.name]


def joined(s: Setting, dice: Dice, table: Table, used: list[str], strict: bool, end: Shape) -> Step:
    """`used` are the columns that are wanted. If `strict`, one of them must have no gaps."""
    if table.kind == "most":
        return _summed(table, used[0], end)
    if table.kind == "dated":
        return _as_of(s, table, used[0])
    left, name = links(s, table), table.name
    on = f"on={keys(left)}"
    says = []
    if left != table.key:
        on = f"left_on={keys(left)}, right_on={keys(table.key)}"
        says.append(f"{named(left)} matches {named(table.key)} in `{name}`.")
    merge = f"df.merge({name}, {on})"
    labels = [column for column in used if column in end.by]
    unknown = "unknown" if labels and s.values(labels[0])[0].islower() else "Unknown"
    kept = f'df.merge({name}, {on}, how="left")'
    kept += "".join(f'\ndf["{c}"] = df["{c}"].fillna("{unknown}")' for c in labels)
    # In a chain, the key is that of the ticket's agent, say, and not of the ticket itself.
    owners = [g for g in s.entities if s.events.columns[g.column] == s.owner(left[0]).name]
    key = "".join(f"{g.one}'s " for g in owners) + named(left)
    missing = f"whose {key} {'is not' if len(left) == 1 else 'have no row'} in `{name}`"
    index = f"found = {{{cells(table.key, 'other')}: other for other in {name}}}\n"
    plain = f"rows = [row | found[{cells(left)}] for row in rows if {cells(left)} in found]"
    code, mistakes = merge, {}
    policy = dice(["drop", "drop", "complete"] + ([] if strict else ["keep"] * 3))
    if policy == "keep":
        code, mistakes = kept, {f"drops what is not in {name}": (kept, merge)}
        blank = ", ".join(f'"{column}": "{unknown}"' for column in used)
        plain = f"rows = [row | found.get({cells(left)}, {{{blank}}}) for row in rows]"
        fate = "still count"
        if labels:
            nouns = " and ".join(group.one for group in s.groups if group.column in labels)
            fate = dice([f'go under the {nouns} "{unknown}"', f'get "{unknown}" as their {nouns}'])
        says.append(f"{capital(s.many)} {missing} {fate}.")
    elif policy == "drop":
        if not strict:
            mistakes = {f"keeps what is not in {name}": (merge, kept)}
        drop = [f"Drop {s.many} {missing}.", f"Skip any {s.one} {missing}."]
        if len(left) == 1 and not owners:
            drop.append(f"If {a(s.one)}'s {named(left)} has no match in `{name}`, leave it out.")
        says.append(dice(drop))
    return Step(
        says=" ".join(says),
        code=f"df = {code}",
        plain=index + plain,
        mistakes=mistakes,
        needs=left,
        tables=[name],
        drops=policy == "drop",
        flaws=[] if policy == "complete" else [("unlist", name)],
    )


def _summed(table: Table, column: str, end: Shape) -> Step:
    key, name = table.key[0], table.name
    code = f"""{column} = {name}.groupby("{key}")["{column}"].sum()
df = df.assign({column}=df["{key}"].map({column}).fillna(0))"""
    mistakes = {f"takes only one row of {name}": (".sum()", ".first()")}
    if any(measure.how == "mean" for measure in end.measures):
        merge = f'df = df.merge({name}, on="{key}", how="left").fillna({{"{column}": 0}})'
        mistakes[f"multiplies rows by joining {name}"] = (code, merge)
    return Step(
        says=table.rule,
        code=code,
        plain=f"""for row in rows:
    row["{column}"] = sum(part["{column}"] for part in {name} if part["{key}"] == row["{key}"])""",
        mistakes=mistakes,
        needs=[key],
        tables=[name],
        claims=[name],
    )


def _as_of(s: Setting, table: Table, column: str) -> Step:
    (key, start), name, date = table.key, table.name, s.date
    code = f"""df = pd.merge_asof(
    df.sort_values("{date}"),
    {name}.sort_values("{start}"),
    left_on="{date}",
    right_on="{start}",
    by="{key}",
)"""
    newest = f'{name}.sort_values("{start}").drop_duplicates("{key}", keep="last")'
    return Step(
        says=table.rule,
        code=code,
        plain=f"""for row in rows:
    own = [other for other in {name} if other["{key}"] == row["{key}"]]
    begun = {{o["{start}"]: o["{column}"] for o in own if o["{start}"] <= row["{date}"]}}
    row["{column}"] = begun[max(begun)]""",
        mistakes={f"takes the newest {column}": (code, f'df = df.merge({newest}, on="{key}")')},
        needs=[key, date],
        # Dates parsed from text have another unit on pandas 3, which `merge_asof` refuses.
        claims=[f"form of {date}"],
        tables=[name],
        flaws=[("reprice", name, key, start, column, s.values(column), s.events.name, date)],
    )
