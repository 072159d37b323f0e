"""Draw the tables of a request. This runs as text in the sandbox, so it stands alone.

`tables` maps each table's name to its kind, its key and the values that each column may take.
`flaws` lists what the request's steps deal with, each as a function below and its arguments.
The first row of each table is never spoiled and refers to first rows, so some row always counts.
Nor is the last row spoiled. In a lookup table nothing refers to it, so some key has no events.
"""

from datetime import datetime, timedelta
from itertools import product

import numpy as np
import pandas as pd

# Events, rows of a lookup table, different numbers or dates in a column, share of flawed rows.
EXAMPLE = (9, 6, 99, 0)
HIDDEN = [
    (64, 12, 99, 0.2),
    (14, 12, 99, 0.3),
    (48, 14, 1, 0.15),
    (64, 5, 3, 0.15),
    (10, 8, 1, 0.3),
    (30, 14, 2, 0.2),
    (8, 6, 2, 0.35),
    (5, 10, 1, 0.25),
    (56, 30, 99, 0.35),
]


class Draw:
    def __init__(self, rng, size):
        self.rng = rng
        self.events, self.keys, self.variety, self.share = size
        self.is_example = size == EXAMPLE
        self.rows = {}
        self.turns = {}

    def one(self, values):
        return values[int(self.rng.random() * len(values))]

    def some(self, values, count):
        """In their own order."""
        return [values[i] for i in sorted(self.rng.permutation(len(values))[:count])]

    def victims(self, table):
        """In the example, each flaw gets one row to itself."""
        rows = self.rows[table][1:-1]
        if not self.is_example:
            return self.some(rows, max(1, round(self.share * len(rows))))
        turn = self.turns[table] = self.turns.get(table, -1) + 1
        return [rows[turn % len(rows)]]

    def parents(self, table, count):
        """The last one has no rows. In the example, those that get a flaw have only one."""
        rows = self.rows[table]
        usual = [rows[0], rows[0], *rows[3:-1]] if self.is_example else rows[:-1]
        return [rows[0], *(self.one(usual) for _ in range(count - 3)), rows[2], rows[1]]


def is_date(value):
    return isinstance(value, str) and value[:4].isdigit() and value[4:5] == "-"


def new_rows(draw, kind, key, columns):
    """With their keys filled in."""
    if kind == "events":
        numbers = columns[key[0]][: draw.events]
        if not draw.is_example:
            numbers = draw.rng.permutation(numbers).tolist()
        return [{key[0]: number} for number in numbers]
    if kind in ("lookup", "dated"):
        keys = draw.some(list(product(*(columns[name] for name in key))), draw.keys)
        # The rows that get flaws must not always be the first in the alphabet.
        return [dict(zip(key, keys[i], strict=True)) for i in draw.rng.permutation(len(keys))]
    parents = draw.rows[columns[key[0]]]
    if kind == "few":
        chosen = draw.some(parents[1:-1], max(1, len(parents) // 4))
    else:
        chosen = [parents[0], *draw.some(parents[1:], len(parents) * 3 // 5)]
    chosen += draw.some(chosen, max(1, len(chosen) // 2))
    return [{key[0]: row[key[0]]} for row in chosen]


def fill_in(draw, tables, table):
    kind, key, columns = tables[table]
    rows = draw.rows[table] = new_rows(draw, kind, key, columns)
    parents = {}
    for name, values in columns.items():
        if name in key:
            continue
        if isinstance(values, str):
            if values not in parents:
                parents[values] = draw.parents(values, len(rows))
            for row, parent in zip(rows, parents[values], strict=True):
                row[name] = parent.get(name, parent[tables[values][1][0]])
            continue
        if not isinstance(values[0], str) or is_date(values[0]):
            values = draw.some(values, draw.variety)
        elif kind == "lookup" and draw.variety == 2 and len(values) > 1:
            # The last row has no events, so a label that it alone has makes an empty group.
            alone = rows[-1][name] = draw.one(values)
            values = [value for value in values if value != alone]
        for row in rows:
            row.setdefault(name, draw.one(values))


def spoil(draw, table, column, values):
    for row in draw.victims(table):
        row[column] = draw.one(values)


def unlist(draw, table):
    gone = draw.victims(table)
    draw.rows[table] = [row for row in draw.rows[table] if row not in gone]


def reprice(draw, table, key, start, column, values, events, date):
    """Later rows of a dated table. Many begin on the very day of an event."""
    rows = draw.rows[table]
    for event in draw.some(draw.rows[events], 3 if draw.is_example else len(rows) * 2):
        day = datetime.fromisoformat(event[date]) + timedelta(days=draw.one([0, 0, 1, -3]))
        row = {key: event[key], start: day.date().isoformat()}
        if not any(row.items() <= other.items() for other in rows):
            rows.append({**row, column: draw.one(values)})


def untidy(draw, table, column):
    for row in draw.victims(table) + draw.victims(table):
        if text := row[column]:
            other = text.upper() if text.islower() else text.lower()
            both = [f" {other}", f"{other} "]
            row[column] = draw.one(both if draw.is_example else [*both, other, f" {text} "])


def revise(draw, table, column, stamps, changing):
    """Add rows that are out of date."""
    for row in draw.victims(table):
        earlier = [stamp for stamp in stamps if stamp < row[column]]
        for stamp in draw.some(earlier, 1 if draw.is_example else draw.one([1, 2])):
            old = {name: draw.one(values) for name, values in changing.items()}
            draw.rows[table].append({**row, **old, column: stamp})


def repeat(draw, table):
    for row in draw.victims(table):
        draw.rows[table] += [dict(row) for _ in range(1 if draw.is_example else draw.one([1, 2]))]


def as_dates(draw):
    """A pair stands for so many minutes after the time in an earlier column."""
    for rows in draw.rows.values():
        for row in rows:
            for name, value in row.items():
                if is_date(value):
                    row[name] = datetime.fromisoformat(value)
                elif isinstance(value, tuple):
                    row[name] = row[value[0]] + timedelta(minutes=value[1])


def as_text(draw, table, column, form):
    for row in draw.rows[table]:
        row[column] = form.format(row[column])


def frame(draw, rows, columns):
    """The example is in the order of its first column, which is easier to read."""
    rows = [rows[i] for i in draw.rng.permutation(len(rows))]
    if draw.is_example:
        rows.sort(key=lambda row: row[columns[0]])
    data = {name: [row[name] for row in rows] for name in columns}
    for name, values in data.items():
        if any(isinstance(value, datetime) for value in values):
            data[name] = np.array(values, "datetime64[ns]")
    return pd.DataFrame(data)


def split(draw, frames, table, other, renamed):
    whole = frames[table]
    moved = draw.rng.permutation(len(whole)) < len(whole) * 2 // 5
    frames[table] = whole[~moved].reset_index(drop=True)
    frames[other] = whole[moved].reset_index(drop=True).rename(columns=renamed)


def drawn(rng, size, tables, flaws, shown, order):
    """`shown` has the columns that the request is about, and `order` the tables to return."""
    draw = Draw(rng, size)

    def given(flaw):
        return [arguments for name, *arguments in flaws if name == flaw.__name__]

    for table in tables:
        fill_in(draw, tables, table)
    for flaw in (spoil, unlist, reprice, untidy, revise, repeat):
        for arguments in given(flaw):
            flaw(draw, *arguments)
    as_dates(draw)
    for arguments in given(as_text):
        as_text(draw, *arguments)
    frames = {table: frame(draw, draw.rows[table], columns) for table, columns in shown.items()}
    for arguments in given(split):
        split(draw, frames, *arguments)
    return tuple(frames[table] for table in order)
