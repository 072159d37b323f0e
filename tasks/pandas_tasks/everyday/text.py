"""Text that people typed."""

import numpy as np
import pandas as pd

from arraygym.suites.authoring import task

from ..records import (
    ANY_ARRANGEMENT,
    PEOPLE,
    SIZES,
    days,
    evenly,
    repeating,
    serials,
    some_of,
)

GOODS = {
    "g": ["Rice", "Oats", "Flour", "Lentils", "Coffee"],
    "ml": ["Cola", "Olive oil", "Milk", "Shampoo", "Vinegar"],
    "cm": ["Cable", "Rope", "Hose", "Ribbon", "Chain"],
}
UNITS = [("g", "kg", 1000), ("ml", "l", 1000), ("cm", "m", 100)]


@task(category="text", difficulty=2, ignore=ANY_ARRANGEMENT)
class SameAddressTypedDifferently:
    knobs = {"keep": ["earliest", "latest", "repeated"], "cleaned": [False, True]}
    names = {"contacts": ["df", "subscribers", "members"]}

    def ask(keep, cleaned):
        wanted = {
            "earliest": """Keep only the earliest `joined` row of each address. Rows without an
            email are different people, and all stay""",
            "latest": """Keep only the latest `joined` row of each address. Rows without an email
            are different people, and all stay""",
            "repeated": """Show me all the rows whose address occurs more than once, so that I can
            check them. Rows without an email match nothing""",
        }[keep]
        shown = "in lower case, without those spaces" if cleaned else "just as it was typed"
        return [
            f"""People sign up twice, with the same `email` in different capitals or with spaces
            around it. `contacts` is in no particular order, and no two rows have the same date.
            {wanted}. The result has the same columns, with `email` {shown}.""",
            f"""I'm tidying our mailing list, `contacts`. Two `email` values are the same address if
            they differ only in case or in leading and trailing spaces, and no two rows have the
            same date. {wanted}. Keep every column, and give `email` {shown}.""",
        ]

    def example():
        contacts = pd.DataFrame(
            {
                "id": [1, 2, 3, 4, 5, 6],
                "email": [
                    "Mia@example.com",
                    None,
                    " mia@example.com",
                    "raj@example.com ",
                    None,
                    "MIA@EXAMPLE.COM",
                ],
                "joined": days([9, 4, 2, 7, 11, 5]),
            }
        )
        return contacts

    def cases(rng):
        for rows in (7, 5, *SIZES[2:]):
            styles = evenly(rng, ["{}@example.com", " {}@example.com", "{}@Example.com "], rows - 2)
            people = repeating(rng, PEOPLE, rows - 2, 2)
            typed = [
                style.format(rng.choice([name, name.lower()]))
                for style, name in zip(styles, people, strict=True)
            ]
            yield pd.DataFrame(
                {
                    "id": serials(rng, rows),
                    "email": list(rng.permutation([*typed, None, None])),
                    "joined": days(some_of(rng, 90, rows)),
                }
            )

    def reference(contacts, keep, cleaned):
        rows = contacts if keep == "repeated" else contacts.sort_values("joined")
        address = rows["email"].str.strip().str.lower()
        kept = {
            "earliest": address.isna() | ~address.duplicated(),
            "latest": address.isna() | ~address.duplicated(keep="last"),
            "repeated": address.notna() & address.duplicated(keep=False),
        }[keep]
        return (rows.assign(email=address) if cleaned else rows)[kept]

    def also_by_groups(contacts, keep, cleaned):
        address = contacts["email"].str.casefold().str.replace(" ", "")
        dates = contacts.groupby(address)["joined"]
        kept = {
            "earliest": ~(contacts["joined"] > dates.transform("min")),
            "latest": ~(contacts["joined"] < dates.transform("max")),
            "repeated": address.map(address.value_counts()) > 1,
        }[keep]
        return (contacts.assign(email=address) if cleaned else contacts)[kept]

    def mistake_takes_blanks_for_one_address(contacts, keep, cleaned):
        rows = contacts.sort_values("joined")
        address = rows["email"].str.strip().str.lower()
        kept = {
            "earliest": ~address.duplicated(),
            "latest": ~address.duplicated(keep="last"),
            "repeated": address.duplicated(keep=False),
        }[keep]
        return (rows.assign(email=address) if cleaned else rows)[kept]


@task(category="text", difficulty=3, ignore=ANY_ARRANGEMENT)
class PackSizeFromProductTitle:
    knobs = {
        "small": ["g", "ml", "cm"],
        "big": ["kg", "l", "m"],
        "factor": [1000, 100],
        "in_small": [True, False],
        "unit_price": [False, True],
    }
    names = {"products": ["df", "listings", "catalogue"]}

    def allow(small, big, factor, in_small, unit_price):
        return (small, big, factor) in UNITS and not (unit_price and in_small)

    def ask(small, big, in_small, unit_price):
        unit = small if in_small else big
        added = f"`size_{unit}` with the size in {unit}"
        if unit_price:
            added = f"`price_per_{big}`, the `price` divided by the size in {big}"
        return [
            f"""In `products`, the `title` of most rows ends with a size: a number, possibly with
            decimals, then "{small}" or "{big}", with or without a space. Add one numeric column
            {added}. Other numbers in a title mean nothing, and a title with no size gets NaN. Don't
            round.""",
            f"""I scraped `products`, and the only place that has the size is the end of `title`, as
            in "250{small}" or "1.5 {big}". Those are the only two units. Some titles have other
            numbers, and some have no size, which should give NaN. I need the table back with just
            one new column, {added}, unrounded.""",
        ]

    def example(small, big):
        sizes = [f" 250{small}", f" 1.5 {big}", " 3 pack", f" No. 5 2{big}", f" 80 {small}"]
        products = pd.DataFrame(
            {"title": np.char.add(GOODS[small], sizes), "price": [1.0, 4.5, 2.4, 9.0, 3.2]}
        )
        return products

    def cases(rng, small, big):
        for rows in (5, *SIZES[1:4], 16, 16):
            titles = []
            for form in evenly(rng, range(5), rows):
                space, amount = rng.choice(["", " "]), rng.integers(1, 19)
                size = [
                    f"{amount * 50}{space}{small}",
                    f"{amount / 4 + 0.5:g}{space}{big}",
                    f"{amount + 1} pack",
                    f"No. {rng.integers(1, 9)} {amount}{space}{big}",
                    f"{amount * 5 + 2.5}{space}{small}",
                ][form]
                titles.append(f"{rng.choice(GOODS[small])} {size}")
            yield pd.DataFrame({"title": titles, "price": rng.integers(8, 99, rows) / 10})

    def reference(products, small, big, factor, in_small, unit_price):
        found = products["title"].str.extract(rf"(?P<amount>[\d.]+) ?(?P<unit>{small}|{big})$")
        if in_small:
            size = found["amount"].astype(float) * found["unit"].map({small: 1, big: factor})
        else:
            size = found["amount"].astype(float) / found["unit"].map({small: factor, big: 1})
        result = products.copy()
        if unit_price:
            result[f"price_per_{big}"] = products["price"] / size
        else:
            result[f"size_{small if in_small else big}"] = size
        return result

    def also_unit_by_unit(products, small, big, factor, in_small, unit_price):
        smalls = pd.to_numeric(products["title"].str.extract(rf"([\d.]+) ?{small}$")[0])
        bigs = pd.to_numeric(products["title"].str.extract(rf"([\d.]+) ?{big}$")[0])
        size = smalls.fillna(bigs * factor) if in_small else bigs.fillna(smalls / factor)
        if unit_price:
            return products.join((products["price"] / size).rename(f"price_per_{big}"))
        return products.join(size.rename(f"size_{small if in_small else big}"))

    def mistake_loses_the_decimals(products, small, big, factor, in_small, unit_price):
        found = products["title"].str.extract(rf"(\d+) ?({small}|{big})$")
        size = found[0].astype(float) * found[1].map({small: 1, big: factor})
        if unit_price:
            return products.join((products["price"] / size * factor).rename(f"price_per_{big}"))
        return products.join(
            size.rename(f"size_{small}") if in_small else (size / factor).rename(f"size_{big}")
        )
