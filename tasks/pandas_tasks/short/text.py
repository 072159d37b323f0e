"""Short questions on columns of text."""

from arraygym.suites.authoring import Code, task

from ..small_tables import NAMES, SIZES, with_ids

PHRASES = {
    "city": (
        "new York,OSLO,san jose,Lima,cape TOWN,rome,Hong kong,La Paz,CAIRO,abu dhabi,Bern,tel Aviv"
    ),
    "name": (
        "ana Silva,BEN,cleo park,Dev,eva NOVAK,finn,Gus hall,Hana Ito,IVO,jade wu,Kim,leo Rossi"
    ),
    "dish": (
        "pea Soup,TACO,apple pie,Curry,fried RICE,stew,"
        "Fish cake,Pad Thai,PIZZA,nut roast,Wrap,egg Roll"
    ),
    "street": (
        "oak Lane,STRAND,mill road,Broadway,high STREET,mall,"
        "Elm way,Park Row,QUAY,fox hill,Cut,bay View"
    ),
    "job": (
        "head Chef,NURSE,bus driver,Pilot,tour GUIDE,baker,"
        "Web editor,Art Dealer,VET,tax clerk,Judge,zoo Keeper"
    ),
}
PAIRS = [
    Code("", column=column, sep=sep, said=said, starts=starts.split(), ends=ends.split())
    for column, sep, said, starts, ends in [
        ("email", "@", "the '@'", "ana ben.k cleo dev99 eva", "mail.test shop.example uni.test"),
        ("name", " ", "the space", "Ana Ben Cleo Mary-Jo Eva", "Silva Wu Novak Hall-Ito"),
        ("file", ".", "the dot", "notes cv photo_1 report a", "txt pdf jpeg py"),
        ("route", "-", "the '-'", "Oslo Rome Lisbon Bern Riga", "Paris Nice Madrid Ulm"),
        ("model", "/", "the '/'", "bike van scooter car bus", "red blue silver green"),
    ]
]
COMMENTS = "{} again,All good,Very {},Thanks,A bit {} today,Fine,{},Great service,Not bad,Too {}!"


def phrase_tables(rng, column):
    """In mixed case. The longest table holds every phrase."""
    for rows in SIZES:
        yield with_ids(column, rng.permutation(PHRASES[column].split(","))[:rows].tolist())


@task(category="text", difficulty=0)
class ChangeLetterCase:
    knobs = {"column": list(PHRASES), "case": ["upper", "lower", "title"]}
    names = NAMES

    def ask(column, case):
        said = "title case (Like This)" if case == "title" else f"{case} case"
        return [
            f"Convert the column `{column}` to {said}, and give it as a Series.",
            f"The capitals in `{column}` are a mess. I want a Series of that text in {said}.",
        ]

    def example(column):
        return with_ids(column, PHRASES[column].split(",")[:4])

    def cases(rng, column):
        yield from phrase_tables(rng, column)

    def reference(df, column, case):
        return {
            "upper": df[column].str.upper(),
            "lower": df[column].str.lower(),
            "title": df[column].str.title(),
        }[case]

    def also_by_mapping(df, column, case):
        return df[column].map({"upper": str.upper, "lower": str.lower, "title": str.title}[case])

    def mistake_only_capitalises_the_start(df, column):
        return df[column].str.capitalize()


@task(category="text", difficulty=0)
class LengthOrEndsOfText:
    knobs = {"column": list(PHRASES), "part": ["length", "first", "last"], "n": [3, 2]}
    names = NAMES

    def ask(column, part, n):
        if part == "length":
            return [
                f"Get the length of each string in the column `{column}`, as a Series.",
                f"How many characters does each `{column}` have, spaces included? I want a Series.",
            ]
        return [
            f"Get the {part} {n} characters of each string in the column `{column}`, as a Series.",
            f"I want a Series with each `{column}` cut down to its {part} {n} characters.",
        ]

    def example(column):
        return with_ids(column, PHRASES[column].title().split(",")[:4])

    def cases(rng, column):
        for df in phrase_tables(rng, column):
            yield with_ids(column, df[column].str.title())

    def reference(df, column, part, n):
        if part == "length":
            return df[column].str.len()
        return df[column].str[:n] if part == "first" else df[column].str[-n:]

    def also_by_mapping(df, column, part, n):
        if part == "length":
            return df[column].map(len)
        return df[column].map(lambda text: text[:n] if part == "first" else text[-n:])

    def mistake_works_on_the_rows(df, column, part, n):
        return {"length": len(df[column]), "first": df[column][:n], "last": df[column][-n:]}[part]


@task(category="text", difficulty=0)
class ReplaceInText:
    knobs = {
        "column": ["code", "phone", "serial", "account"],
        "old": ["-", ".", "/", "_"],
        "new": ["", "-", " ", "_"],
    }
    names = NAMES

    def allow(old, new):
        return old != new

    def ask(column, old, new):
        if not new:
            return [
                f"Remove every {old!r} from the strings in `{column}`. Give a Series of text.",
                f"I want a Series of the `{column}` strings without any {old!r} in them.",
            ]
        return [
            f"""Replace every {old!r} with {new!r} in the column `{column}`, and give it as
            a Series.""",
            f"I want a Series of the `{column}` strings with each {old!r} changed to {new!r}.",
        ]

    def example(column, old):
        return with_ids(
            column, [code.replace("-", old) for code in ["41-207", "63-18-5", "902", "7-55"]]
        )

    def cases(rng, column, old):
        for rows in SIZES:
            lengths = rng.permutation([2, 3, 2, 1, 3, 4] * 2)[:rows] if rows > 5 else [2, 3] * 3
            codes = [old.join(map(str, rng.integers(10, 500, n))) for n in lengths[:rows]]
            yield with_ids(column, codes)

    def reference(df, column, old, new):
        return df[column].str.replace(old, new)

    def also_by_splitting(df, column, old, new):
        return df[column].map(lambda text: new.join(text.split(old)))

    def mistake_replaces_only_whole_values(df, column, old, new):
        return df[column].replace(old, new)


@task(category="text", difficulty=1)
class PartOfSplitText:
    knobs = {"p": PAIRS, "side": ["after", "before"]}
    names = NAMES

    def ask(p, side):
        return [
            f"Get the part of each `{p.column}` {side} {p.said}, as a Series.",
            f"Each `{p.column}` has two parts. I want a Series of just the text {side} {p.said}.",
        ]

    def example(p):
        return with_ids(p.column, [p.starts[i] + p.sep + p.ends[i % 3] for i in range(4)])

    def cases(rng, p):
        for rows in SIZES:
            starts, ends = rng.permutation(p.starts), rng.permutation(p.ends)
            texts = [starts[i % len(starts)] + p.sep + ends[i % len(ends)] for i in range(rows)]
            yield with_ids(p.column, texts)

    def reference(df, p, side):
        return df[p.column].str.split(p.sep).str[1 if side == "after" else 0]

    def also_by_partition(df, p, side):
        return df[p.column].map(lambda text: text.partition(p.sep)[2 if side == "after" else 0])

    def mistake_picks_a_row_and_not_a_part(df, p, side):
        return df[p.column].str.split(p.sep)[1 if side == "after" else 0]


@task(category="text", difficulty=1, ignore=["index", "order"])
class RowsContainingText:
    knobs = {
        "column": ["comment", "review", "note", "feedback"],
        "word": ["late", "slow", "cold", "noisy", "dirty"],
        "keep": [True, False],
    }
    names = NAMES

    def ask(column, word, keep):
        verb = "contains" if keep else "does not contain"
        return [
            f"Select the rows of `df` whose `{column}` {verb} {word!r}, ignoring case.",
            f"""How do I {"keep only" if keep else "drop"} the rows that have {word!r} anywhere in
            `{column}`? Upper or lower case makes no difference.""",
        ]

    def example(column, word):
        return with_ids(
            column,
            [f"{word.title()} again", "All good", f"Too {word.upper()}", f"A bit {word}", "Fine"],
        )

    def cases(rng, column, word):
        for rows in (5, 2, 4, 7, 9, 10):
            usual = rng.permutation([word, word.title(), word.upper()]).tolist()
            spellings = iter([*usual, word.title().swapcase(), word])
            texts = COMMENTS.split(",")[:rows]
            texts = [text.format(next(spellings)) if "{}" in text else text for text in texts]
            yield with_ids(column, rng.permutation(texts).tolist())

    def reference(df, column, word, keep):
        if keep:
            return df[df[column].str.contains(word, case=False)]
        return df[~df[column].str.contains(word, case=False)]

    def also_by_lowering(df, column, word, keep):
        return df[
            [word in text.lower() if keep else word not in text.lower() for text in df[column]]
        ]

    def mistake_minds_the_case(df, column, word, keep):
        return df[df[column].str.contains(word) == keep]
