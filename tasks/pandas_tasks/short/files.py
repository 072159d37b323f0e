"""Short questions on reading a table from a file."""

import numpy as np
import pandas as pd

from arraygym.suites.authoring import task

from ..small_tables import TABLES, tables

SEPARATORS = {";": "semicolons", ",": "commas", "\t": "tabs", "|": "'|'"}


def written(df, sep):
    df.to_csv("table.csv", sep=sep, index=False)
    return "table.csv"


def written_oddly(df, quirk):
    """`df` has a column of names and one of numbers."""
    column = df.columns[1]
    if quirk == "decimal commas":
        df[column] = df[column] + np.resize([0.5, 0.25, 0.75], len(df))
        text = df.to_csv(index=False, sep=";", decimal=",")
    elif quirk == "marked gaps":
        df[column] = df[column].astype("Int64").mask(df.index % 3 == 1)
        text = df.to_csv(index=False, na_rep="?")
    elif quirk == "no header":
        text = df.to_csv(index=False, header=False)
    else:
        text = "Weekly export\nFigures are provisional\n" + df.to_csv(index=False)
    with open("table.csv", "w") as file:
        file.write(text)
    return "table.csv"


@task(category="files", difficulty=0)
class ReadADelimitedFile:
    knobs = {"t": TABLES, "sep": ["|", ",", ";", "\t"]}

    def ask(sep):
        return [
            f"""Read the file at `path` into a DataFrame. Its fields are separated by
            {SEPARATORS[sep]}.""",
            f"""The file at `path` has a header line, and {SEPARATORS[sep]} between its fields. How
            do I load it as a DataFrame?""",
        ]

    def example(t, sep):
        path = "table.csv"
        with open(path, "w") as file:
            file.write(
                f"{t.name}{sep}{t.value}\n{t.names[3]}{sep}50\n{t.names[0]}{sep}72\n"
                f"{t.names[4]}{sep}35\n{t.names[1]}{sep}64\n"
            )
        return path

    def cases(rng, t, sep):
        for df in tables(rng, t, "name value"):
            if len(df) > 8:
                df.loc[1, t.name] += " the second"  # A space separates no fields.
            yield written(df, sep)

    def reference(path, sep):
        return pd.read_csv(path) if sep == "," else pd.read_csv(path, sep=sep)

    def also_by_read_table(path, sep):
        return pd.read_table(path, delimiter=sep)

    def mistake_reads_one_column(path, sep):
        return pd.read_table(path) if sep == "," else pd.read_csv(path)


@task(category="files", difficulty=1)
class ReadAFileWithAQuirk:
    knobs = {"t": TABLES, "quirk": ["no header", "notes", "marked gaps", "decimal commas"]}

    def ask(t, quirk):
        detail = {
            "no header": f"It has no header line. Name the columns `{t.name}` and `{t.value}`.",
            "notes": "Its first two lines are notes, and the header comes after them.",
            "marked gaps": f"""A '?' marks a missing number. `{t.value}` should be numeric,
            with NaN there.""",
            "decimal commas": f"""It uses ';' between fields and a decimal comma.
            `{t.value}` should be numeric.""",
        }[quirk]
        return [
            f"Read the CSV file at `path` into a DataFrame. {detail}",
            f"I was sent the CSV file at `path`, and need it as a DataFrame. {detail}",
        ]

    def example(t, quirk):
        path = "table.csv"
        with open(path, "w") as file:
            file.write(
                {
                    "no header": "{3},50\n{0},72\n{4},35\n{1},64\n",
                    "notes": "Monthly export\nDo not edit\n{a},{b}\n{3},50\n{0},72\n{4},35\n",
                    "marked gaps": "{a},{b}\n{3},50\n{0},?\n{4},35\n{1},64\n",
                    "decimal commas": "{a};{b}\n{3};50,5\n{0};72,25\n{4};35,0\n{1};64,75\n",
                }[quirk].format(*t.names, a=t.name, b=t.value)
            )
        return path

    def cases(rng, t, quirk):
        for df in tables(rng, t, "name value"):
            yield written_oddly(df, quirk)

    def reference(path, t, quirk):
        return {
            "no header": pd.read_csv(path, names=[t.name, t.value]),
            "notes": pd.read_csv(path, skiprows=2),
            "marked gaps": pd.read_csv(path, na_values="?"),
            "decimal commas": pd.read_csv(path, sep=";", decimal=","),
        }[quirk]

    def also_by_mending_afterwards(path, t, quirk):
        if quirk == "no header":
            return pd.read_csv(path, header=None).set_axis([t.name, t.value], axis="columns")
        if quirk == "notes":
            return pd.read_csv(path, header=2)
        if quirk == "decimal commas":
            df = pd.read_csv(path, sep=";")
            df[t.value] = pd.to_numeric(df[t.value].str.replace(",", "."))
        else:
            df = pd.read_csv(path)
            df[t.value] = pd.to_numeric(df[t.value], errors="coerce")
        return df

    def mistake_overlooks_the_quirk(path, quirk):
        return pd.read_csv(path, sep=";" if quirk == "decimal commas" else ",")
