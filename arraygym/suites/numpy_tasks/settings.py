"""The situations in which composed problems are asked, each with the inputs that it offers."""

from __future__ import annotations

from dataclasses import dataclass

from .graph import Value


@dataclass(frozen=True)
class Setting:
    name: str
    opening: str
    item: str
    """What one position of the record is, such as a day."""
    inputs: tuple[Value, ...]


def _setting(
    name: str,
    opening: str,
    item: str,
    series: str,
    masks: str,
    labels: str,
    table: str,
    times: str = "",
) -> Setting:
    """`series` names two counts and a signed series. `table` and `times` end with their detail."""
    terms = [*series.split(", "), *masks.split(", "), labels]
    kinds = ("count", "count", "series", "mask", "mask", "labels")
    inputs = list(map(Value, terms, kinds))
    for kind, words in (("table", table), ("times", times)):
        if words:
            term, detail = words.split(", ")
            inputs.append(Value(term, kind, detail=detail))
    return Setting(name, opening, item, tuple(inputs))


TRAIN = (
    _setting(
        "shop",
        "I run a corner shop and keep a daily log.",
        "day",
        "turnover, footfall, profit",
        "rainy, discounted",
        "clerk",
        "sales figure, till",
    ),
    _setting(
        "weather",
        "I look after a weather station in the hills.",
        "day",
        "rainfall, evaporation, temperature",
        "windy, foggy",
        "observer",
        "reading, rain collector",
    ),
    _setting(
        "race",
        "I coach a relay team and have the log of a long race.",
        "lap",
        "effort, recovery, time gain",
        "wet, contested",
        "driver",
        "split time, sector",
    ),
    _setting(
        "clinic",
        "I manage a walk-in clinic.",
        "visit",
        "care time, fee, mood rating",
        "urgent, insured",
        "doctor",
        "symptom score, check",
        "arrival time, minute",
    ),
    _setting(
        "warehouse",
        "I plan the work in a warehouse.",
        "order",
        "quantity, weight, price adjustment",
        "express, fragile",
        "customer",
        "item count, aisle",
        "entry time, minute",
    ),
    _setting(
        "helpdesk",
        "I lead a help desk and am reviewing its tickets.",
        "ticket",
        "workload, reply count, satisfaction",
        "escalated, reopened",
        "agent",
        "severity mark, reviewer",
        "opening time, hour",
    ),
    _setting(
        "farm",
        "I keep the books of a dairy farm.",
        "week",
        "milk yield, feed use, cash flow",
        "dry, inspected",
        "pasture",
        "egg count, coop",
    ),
    _setting(
        "server",
        "I operate a web service and am going through its log.",
        "request",
        "payload, latency, clock skew",
        "cached, retried",
        "client",
        "query count, database",
        "timestamp, second",
    ),
    _setting(
        "football",
        "I keep the statistics of a football club.",
        "game",
        "shot count, foul count, goal difference",
        "televised, sold-out",
        "goalkeeper",
        "tackle count, defender",
    ),
    _setting(
        "library",
        "I work at a town library.",
        "day",
        "loan count, return count, membership change",
        "quiet, short-staffed",
        "librarian",
        "visitor count, floor",
    ),
    _setting(
        "factory",
        "I supervise a bottling line.",
        "shift",
        "output, scrap, fill error",
        "interrupted, overtime",
        "crew",
        "fault count, machine",
    ),
    _setting(
        "solar",
        "I monitor the solar panels of a school.",
        "hour",
        "generation, consumption, spot price",
        "cloudy, peak-rate",
        "tariff",
        "voltage dip count, inverter",
    ),
    _setting(
        "ferry",
        "I schedule the ferries of a small port.",
        "crossing",
        "car count, lorry count, lateness",
        "stormy, chartered",
        "captain",
        "passenger count, deck",
        "departure time, hour",
    ),
    _setting(
        "bakery",
        "I own a bakery and note down every bake.",
        "bake",
        "loaf count, flour use, oven error",
        "wholemeal, rushed",
        "baker",
        "reject count, shelf",
        "start time, hour",
    ),
    _setting(
        "quiz",
        "I host a pub quiz and have the sheet of a whole season.",
        "question",
        "prize, hint count, audience vote",
        "musical, disputed",
        "topic",
        "point count, team",
    ),
    _setting(
        "river",
        "I study a river below a dam.",
        "week",
        "inflow, outflow, level change",
        "frozen, murky",
        "surveyor",
        "fish count, trap",
    ),
    _setting(
        "taxi",
        "I dispatch taxis in a small town.",
        "trip",
        "fare, mileage, rating change",
        "prebooked, suburban",
        "cab",
        "stop count, zone",
        "pickup time, minute",
    ),
    _setting(
        "charity",
        "I am the treasurer of a charity.",
        "donation",
        "gift size, handling cost, pledge gap",
        "anonymous, recurring",
        "campaign",
        "earmarked sum, project",
        "receipt time, day",
    ),
    _setting(
        "gym",
        "I track my training at the gym.",
        "workout",
        "set count, soreness, weight change",
        "supervised, outdoor",
        "programme",
        "lift count, exercise",
        "date, day",
    ),
    _setting(
        "builds",
        "I maintain the build system of a software project.",
        "build",
        "duration, warning count, size change",
        "flaky, nightly",
        "branch",
        "failure count, platform",
        "launch time, minute",
    ),
)
VALIDATION = (
    _setting(
        "observatory",
        "I keep the log of an observatory.",
        "night",
        "frame count, meteor count, focus error",
        "moonlit, humid",
        "astronomer",
        "detection count, camera",
    ),
    _setting(
        "apiary",
        "I keep bees and write down every inspection.",
        "inspection",
        "honey yield, mite count, mass change",
        "sunny, smoky",
        "hive",
        "brood count, comb",
        "date, day",
    ),
    _setting(
        "theatre",
        "I run the box office of a theatre.",
        "show",
        "attendance, refund count, budget gap",
        "subtitled, touring",
        "director",
        "empty seat count, gallery",
    ),
    _setting(
        "mine",
        "I am the geologist of a small mine.",
        "sample",
        "ore content, moisture, assay error",
        "cracked, oxidised",
        "shaft",
        "grain count, sieve",
        "drilling time, hour",
    ),
    _setting(
        "post",
        "I sort parcels at a post office.",
        "parcel",
        "postage, girth, weighing error",
        "tracked, foreign",
        "courier",
        "scan count, depot",
        "drop-off time, minute",
    ),
)
