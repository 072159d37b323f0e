"""Files that a plain call reads wrongly."""

import json
from pathlib import Path

import numpy as np
import pandas as pd

from arraygym.suites.authoring import task

from ..records import ANY_ARRANGEMENT, FIRMS, PRODUCTS, TOWNS, evenly, serials, some_of


@task(category="files", difficulty=3, ignore=["index", "column_order"])
class ExportFromTheAccountsSystem:
    knobs = {
        "code": ["postcode", "account", "cost_centre"],
        "european": [True, False],
        "unknown": ["-", "?", "tbc"],
        "total": [True, False],
    }

    def ask(code, european, unknown, total):
        number = "1.234,50" if european else "1,234.50"
        last = " The last line is a total, which is not data." if total else ""
        return [
            f"""Our accounts system exports the file at `path`: a title line, then a header, then
            semicolon-separated rows.{last} Load it as a DataFrame with its three columns. `{code}`
            must stay text, exactly as in the file. `balance` is written like {number} and should be
            a float, with NaN where it says "{unknown}".""",
            f"""`read_csv` makes a mess of the file at `path`. Its first line is only a title, and
            the fields are split by ";".{last} I need the table with `customer` and `{code}` as
            strings (don't lose any zeros) and `balance` as numbers. Those look like {number}, and
            "{unknown}" means missing.""",
        ]

    def example(code, european, unknown, total):
        path = "balances.csv"
        lines = [
            "Open balances",
            f"customer;{code};balance",
            "Acme;01067;1.250,50" if european else "Acme;01067;1,250.50",
            f"Borg;80331;{unknown}",
            "Hale;04109;-80,00" if european else "Hale;04109;-80.00",
        ]
        if total:
            lines.append("Total;;1.170,50" if european else "Total;;1,170.50")
        Path(path).write_text("\n".join(lines))
        return path

    def cases(rng, code, european, unknown, total):
        marks = str.maketrans(",.", ".," if european else ",.")
        for rows in (4, 2, 3, 6, 9, 12):
            balances = rng.integers(5, 900, rows) / 4 * evenly(rng, [1000, 1, -1, 100_000], rows)
            typed = [f"{balance:,.2f}".translate(marks) for balance in balances]
            if rows > 2:
                typed[0], balances[0] = unknown, 0
            codes = rng.integers(1000, 9999, rows) * evenly(rng, [1, 10], rows)
            fields = zip(some_of(rng, FIRMS, rows), codes, rng.permutation(typed), strict=True)
            lines = ["Open balances", f"customer;{code};balance"]
            lines += [f"{firm};{number:05};{balance}" for firm, number, balance in fields]
            if total:
                lines.append(f"Total;;{balances.sum():,.2f}".translate(marks))
            Path("balances.csv").write_text("\n".join(lines))
            yield "balances.csv"

    def reference(path, code, european, unknown, total):
        if european:
            result = pd.read_csv(
                path,
                sep=";",
                skiprows=1,
                dtype={code: str},
                thousands=".",
                decimal=",",
                na_values=unknown,
            )
        else:
            result = pd.read_csv(
                path, sep=";", skiprows=1, dtype={code: str}, thousands=",", na_values=unknown
            )
        return result.iloc[:-1] if total else result

    def also_line_by_line(path, european, unknown, total):
        _, header, *rows = (line.split(";") for line in Path(path).read_text().splitlines())
        table = pd.DataFrame(rows[:-1] if total else rows, columns=header)
        typed = table["balance"].replace(unknown, "nan").str.replace("." if european else ",", "")
        return table.assign(balance=(typed.str.replace(",", ".") if european else typed).map(float))

    def mistake_reads_the_codes_as_numbers(path, european, unknown, total):
        marks = {"thousands": ".", "decimal": ","} if european else {"thousands": ","}
        table = pd.read_csv(path, sep=";", skiprows=1, na_values=unknown, **marks)
        return table.iloc[:-1] if total else table


@task(category="files", difficulty=3, ignore=ANY_ARRANGEMENT)
class NestedOrdersFromTheShopApi:
    knobs = {"field": ["city", "name"], "row": ["item", "total", "units"]}

    def ask(field, row):
        last = {
            "item": "`sku`, `qty` and `price`. An order without items gives no row",
            "total": "`total`, the sum of `qty` times `price`. An order without items has 0",
            "units": "`units`, the sum of its items' `qty`. An order without items has 0",
        }[row]
        each = "item of an order" if row == "item" else "order"
        return [
            f"""I saved our shop API's response in the JSON file at `path`. Flatten it into a
            DataFrame with one row per {each}, and the columns `order` (the order's integer `id`),
            `{field}` (the customer's), and {last}.""",
            f"""The file at `path` is a JSON list of orders, each with a nested `customer` and a
            list of `items`. How do I get a plain table with a row for each {each}? It should have
            the `id` as a number in `order`, the customer's {field} in `{field}`, and then
            {last}.""",
        ]

    def example():
        path = "orders.json"
        items = [{"sku": "lamp", "qty": 2, "price": 30.0}, {"sku": "rug", "qty": 1, "price": 75.5}]
        first = {"id": 7, "customer": {"name": "Acme", "city": "York"}, "items": items}
        second = {"id": 9, "customer": {"name": "Borg", "city": "Bath"}, "items": []}
        Path(path).write_text(json.dumps([first, second]))
        return path

    def cases(rng):
        for count in (3, 1, 2, 5, 8, 10):
            orders = []
            sizes = evenly(rng, [2, 0, 1, 4], count)
            for number, size in zip(serials(rng, count).tolist(), sizes, strict=True):
                items = [
                    {"sku": sku, "qty": int(rng.integers(1, 6)), "price": rng.integers(9, 200) / 2}
                    for sku in some_of(rng, PRODUCTS, size)
                ]
                customer = {"name": rng.choice(FIRMS[:5]), "city": rng.choice(TOWNS[:5])}
                orders.append({"id": number, "customer": customer, "items": items})
            Path("orders.json").write_text(json.dumps(orders))
            yield "orders.json"

    def reference(path, field, row):
        orders = json.loads(Path(path).read_text())
        if row == "item":
            rows = [
                {"order": order["id"], field: order["customer"][field], **item}
                for order in orders
                for item in order["items"]
            ]
        else:
            rows = [
                {
                    "order": order["id"],
                    field: order["customer"][field],
                    row: sum(
                        item["qty"] * item["price"] if row == "total" else item["qty"]
                        for item in order["items"]
                    ),
                }
                for order in orders
            ]
        return pd.DataFrame(rows)

    def also_by_normalising(path, field, row):
        orders = json.loads(Path(path).read_text())
        heads = pd.json_normalize(orders).rename(
            columns={f"customer.{field}": field, "id": "order"}
        )
        items = pd.json_normalize(orders, "items", "id")
        if row == "item":
            return heads[["order", field]].join(items.set_index("id"), on="order", how="inner")
        values = items["qty"] * items["price"] if row == "total" else items["qty"]
        sums = values.groupby(items["id"]).sum().rename(row)
        return heads[["order", field]].join(sums, on="order").fillna(0)

    def mistake_mishandles_an_empty_order(path, field, row):
        rows = []
        for order in json.loads(Path(path).read_text()):
            head, items = {"order": order["id"], field: order["customer"][field]}, order["items"]
            if row == "item":
                rows += [{**head, **item} for item in items or [{}]]
            elif items:
                values = [i["qty"] * i["price"] if row == "total" else i["qty"] for i in items]
                rows.append({**head, row: np.sum(values)})
        return pd.DataFrame(rows)
