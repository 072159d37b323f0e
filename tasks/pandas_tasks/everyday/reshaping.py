"""From wide to long and back, and cells that hold several values."""

import numpy as np
import pandas as pd

from arraygym.suites.authoring import task

from ..records import (
    ANY_ARRANGEMENT,
    PEOPLE,
    REGIONS,
    SIZES,
    TOWNS,
    repeating,
    serials,
    some_of,
    with_gaps,
)

WEEK = ["Mon", "Tue", "Wed", "Thu", "Fri"]
TAGS = ["travel", "food", "street food", "budget", "family", "city breaks"]


@task(category="reshaping", difficulty=2, ignore=ANY_ARRANGEMENT)
class YearColumnsIntoRows:
    knobs = {
        "measure": ["sales", "visitors", "staff_cost"],
        "key": ["store", "branch", "site"],
        "blanks": ["drop", "zero", "keep"],
    }
    names = {"wide": ["df", "sheet", "report"]}

    def ask(measure, key, blanks):
        blank = {
            "drop": "Empty cells should not produce a row",
            "zero": "An empty cell becomes a row with 0",
            "keep": "An empty cell still gets its row, with NaN",
        }[blanks]
        return [
            f"""I was sent `wide` with one `{measure}_<year>` column per year, and the years change
            from file to file. For plotting I need it long, with the columns `{key}`, `region`,
            `year` (an integer) and `{measure}`. {blank}.""",
            f"""Unpivot `wide` to one row per {key} and year. `{key}` and `region` stay, `year` is
            the number at the end of each other column's name, as an int, and the figure goes into
            `{measure}`. Don't assume which years there are. {blank}.""",
        ]

    def example(measure, key):
        wide = pd.DataFrame(
            {
                key: ["York", "Bath", "Hull"],
                "region": ["north", "south", "north"],
                f"{measure}_2022": [410, np.nan, 150],
                f"{measure}_2023": [455, 90, np.nan],
            }
        )
        return wide

    def cases(rng, measure, key):
        for rows, years in [(3, 2), (2, 1), (4, 3), (6, 5), (9, 4), (2, 6)]:
            wide = {key: some_of(rng, TOWNS, rows), "region": rng.choice(REGIONS, rows)}
            for year in np.sort(some_of(rng, range(2015, 2025), years)):
                wide[f"{measure}_{year}"] = with_gaps(rng, rng.integers(50, 900, rows))
            yield pd.DataFrame(wide)

    def reference(wide, measure, key, blanks):
        result = wide.melt(id_vars=[key, "region"], var_name="year", value_name=measure)
        result["year"] = result["year"].str.removeprefix(f"{measure}_").astype(int)
        return {
            "drop": result.dropna(subset=measure),
            "zero": result.fillna({measure: 0}),
            "keep": result,
        }[blanks]

    def also_year_by_year(wide, measure, key, blanks):
        parts = [
            wide[[key, "region"]].assign(**{"year": int(name[-4:]), measure: wide[name]})
            for name in wide.columns[2:]
        ]
        long = pd.concat(parts)
        return {"drop": long.dropna(), "zero": long.fillna(0), "keep": long}[blanks]

    def mistake_leaves_the_year_as_text(wide, measure, key, blanks):
        long = wide.melt(id_vars=[key, "region"], var_name="year", value_name=measure)
        long["year"] = long["year"].str[-4:]
        return {"drop": long.dropna(), "zero": long.fillna(0), "keep": long}[blanks]


@task(category="reshaping", difficulty=2, ignore=["order"])
class TimesheetByWeekday:
    knobs = {
        "cell": ["sum", "max", "count"],
        "week": [WEEK, [*WEEK, "Sat"], ["Sun", *WEEK, "Sat"]],
        "total": [False, True],
    }
    names = {"entries": ["df", "bookings", "timesheet"]}

    def allow(cell, total):
        return not (total and cell == "max")

    def ask(cell, week, total):
        what = {
            "sum": "the total `hours`",
            "max": "the `hours` of the longest single entry",
            "count": "the number of entries",
        }[cell]
        last = " Add a last column `Total` with the sum of each row." if total else ""
        return [
            f"""Turn `entries` into a weekly grid: `employee` as the index, and the columns
            {", ".join(week)}, in that order and all present even if nobody worked that day (no
            other day occurs). A cell is {what} of that person on that `day`, or 0 if there is
            nothing.{last}""",
            f"""People book their time in `entries`, sometimes several times a day, on the days
            {week[0]} to {week[-1]}. My manager wants a table indexed by employee that shows {what}
            for each day, with 0 for none. It must always have exactly these day columns, left to
            right: {", ".join(week)}.{last}""",
        ]

    def example():
        entries = pd.DataFrame(
            {
                "employee": ["Mia", "Raj", "Mia", "Mia", "Raj"],
                "day": ["Mon", "Mon", "Fri", "Mon", "Tue"],
                "hours": [3.0, 8.0, 6.5, 4.5, 7.0],
            }
        )
        return entries

    def cases(rng, week):
        for rows in SIZES:
            yield pd.DataFrame(
                {
                    "employee": repeating(rng, PEOPLE, rows, 9),
                    "day": repeating(rng, week, rows),
                    "hours": rng.integers(1, 9, rows) / 2,
                }
            )

    def stress(rng, week):
        yield pd.DataFrame(
            {
                "employee": ["Jo"] * len(week) * 2 + ["Mo"],
                "day": [*week, *week, "Wed"],
                "hours": rng.integers(2, 8) / 2,
            }
        )

    def reference(entries, cell, week, total):
        grid = entries.pivot_table(
            index="employee", columns="day", values="hours", aggfunc=cell, fill_value=0
        )
        result = grid.reindex(columns=week, fill_value=0)
        if total:
            result["Total"] = result.sum(axis=1)
        return result

    def also_by_unstacking(entries, cell, week, total):
        cells = entries.groupby(["employee", "day"])["hours"].agg(cell)
        grid = cells.unstack().reindex(columns=week).fillna(0)
        return grid.assign(Total=grid.T.sum()) if total else grid

    def mistake_has_only_the_days_that_occur(entries, cell, week, total):
        grid = entries.groupby(["employee", "day"])["hours"].agg(cell).unstack(fill_value=0)
        grid = grid[[day for day in week if day in grid]]
        return grid.assign(Total=grid.sum(axis=1)) if total else grid

    def mistake_averages_the_entries(entries, week, total):
        grid = entries.pivot_table("hours", "employee", "day").reindex(columns=week).fillna(0)
        return grid.assign(Total=grid.sum(axis=1)) if total else grid


@task(category="reshaping", difficulty=3, ignore=["order"])
class ReachOfBlogTags:
    knobs = {
        "separator": [",", ";", "|"],
        "statistic": ["size", "sum", "mean", "max"],
        "untagged": [None, "untagged"],
    }
    names = {"posts": ["df", "articles"]}

    def ask(separator, statistic, untagged):
        what = {
            "size": "the number of posts that have it",
            "sum": "the total `views` of the posts that have it",
            "mean": "the mean `views` of the posts that have it",
            "max": "the `views` of the most viewed post that has it",
        }[statistic]
        blank = f'go under the tag "{untagged}"' if untagged else "are ignored"
        return [
            f"""The `tags` column of `posts` holds several tags in one string, separated by
            "{separator}" with or without spaces around it. For each tag I want {what}, as a Series
            indexed by tag. A tag typed twice on one post counts once, and posts with missing tags
            {blank}.""",
            f"""Our authors type a post's `tags` by hand, with "{separator}" between them, so there
            are stray spaces around tags and now and then the same tag twice (which should count
            once). From `posts`, make a Series that gives for every tag {what}. Posts where `tags`
            is missing {blank}.""",
        ]

    def example(separator):
        typed = ["travel, food", "food,street food , food", None, "budget,travel"]
        posts = pd.DataFrame(
            {
                "post": [31, 32, 33, 34],
                "tags": pd.Series(typed).str.replace(",", separator),
                "views": [120, 300, 45, 80],
            }
        )
        return posts

    def cases(rng, separator):
        for rows in (5, 3, 8, 12, 20, 20):
            joints = [separator, f"{separator} ", f" {separator} "]
            typed = [rng.choice(joints).join(rng.choice(TAGS, n)) for n in rng.integers(1, 5, rows)]
            views = rng.integers(1, 12, rows) * 25
            yield pd.DataFrame(
                {"post": serials(rng, rows), "tags": with_gaps(rng, typed), "views": views}
            )

    def reference(posts, separator, statistic, untagged):
        tags = (posts["tags"].fillna(untagged) if untagged else posts["tags"]).str.split(separator)
        long = posts.assign(tag=tags).explode("tag")
        long["tag"] = long["tag"].str.strip()
        groups = long.drop_duplicates(["post", "tag"]).groupby("tag")
        return {
            "size": groups.size(),
            "sum": groups["views"].sum(),
            "mean": groups["views"].mean(),
            "max": groups["views"].max(),
        }[statistic]

    def also_by_sets(posts, separator, statistic, untagged):
        seen = {}
        for post in (posts.fillna(untagged) if untagged else posts.dropna()).itertuples():
            for tag in {part.strip() for part in post.tags.split(separator)}:
                seen.setdefault(tag, []).append(post.views)
        return pd.Series(seen).map(
            {"size": len, "sum": sum, "mean": np.mean, "max": max}[statistic]
        )

    def mistake_keeps_the_spaces(posts, separator, statistic, untagged):
        tags = (posts["tags"].fillna(untagged) if untagged else posts["tags"]).str.split(separator)
        long = posts.assign(tag=tags).explode("tag").drop_duplicates(["post", "tag"])
        return long.groupby("tag")["views"].agg(statistic)

    def mistake_counts_a_tag_twice(posts, separator, statistic, untagged):
        if statistic == "max":
            return NotImplemented
        tags = (posts["tags"].fillna(untagged) if untagged else posts["tags"]).str.split(separator)
        long = posts.assign(tag=tags).explode("tag", ignore_index=True)
        return long.groupby(long["tag"].str.strip())["views"].agg(statistic)
