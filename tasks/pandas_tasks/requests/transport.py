"""Settings in which things and people are moved."""

from arraygym.suites.pandas_tasks.requests.histories import biggest
from arraygym.suites.pandas_tasks.requests.setting import Group, Measure, Setting, Table
from arraygym.suites.pandas_tasks.requests.steps import (
    at_least,
    by_list,
    elapsed,
    filled,
    formula,
    only,
    over,
    repeats,
    stacked,
    untidy,
    without,
)

from .columns import BOOLEAN, DAYS, TIMES, after, codes, days_after, ids, serial, words

PARCELS = Setting(
    name="parcels",
    openings=["I work in billing at a courier firm.", "We deliver parcels for small businesses."],
    one="parcel",
    many="parcels",
    date="sent",
    tables=[
        Table(
            "lookup",
            "senders",
            "lists the account holders",
            account=codes("A"),
            industry=words("books, fashion, food"),
            contract=words("annual, monthly, trial"),
        ),
        Table(
            "lookup",
            "tariffs",
            "gives the postage for each zone and size",
            keys=2,
            zone=words("abroad, local, national"),
            size=words("large, medium, small"),
            postage=[3.5, 4.75, 6.0, 8.5, 12.0, 15.25],
        ),
        Table(
            "events",
            "parcels",
            "has the shipments",
            parcel_id=serial(9001),
            account="senders",
            sent=DAYS,
            delivered=days_after("sent", [1, 2, 3, 5, 8]),
            zone="tariffs",
            size="tariffs",
            kg=[0.5, 1.25, 2.0, 4.5, 9.0],
        ),
        Table(
            "few",
            "returns",
            "lists the parcels that came back",
            parcel_id="parcels",
            cause=words("moved, refused, uncollected"),
        ),
    ],
    derived={
        "days": elapsed(
            "days",
            "delivered",
            "days",
            "Delivery time is the number of days from `sent` to `delivered`.",
        )
    },
    groups=[
        Group("account", "account", "accounts"),
        Group("industry", "industry", "industries"),
        Group("zone", "zone", "zones"),
        Group("size", "parcel size", "parcel sizes"),
    ],
    measures=[
        Measure("postage", "total postage", "sum", "postage"),
        Measure("avg_postage", "average postage per parcel", "mean", "postage"),
        Measure("kg", "total weight", "sum", "kg"),
        Measure("avg_days", "average delivery time", "mean", "days"),
    ],
    steps=[
        repeats(
            "parcels",
            "A parcel that was scanned again has identical rows, and is still one parcel.",
        ),
        untidy("zone", "The `zone` in `parcels` is messy."),
        without("delivered", "parcels with no `delivered` date yet", None),
        without("contract", "parcels from accounts on a trial contract", "trial"),
        by_list("returns", "returned parcels"),
    ],
    shapes=[biggest("kg", "heaviest parcel")],
)

FLIGHTS = Setting(
    name="flights",
    openings=[
        "I track punctuality for a regional airline.",
        "I work in an airline's planning team.",
    ],
    one="flight",
    many="flights",
    date="scheduled",
    tables=[
        Table(
            "lookup",
            "airports",
            "is our network",
            code=words("AGP, BCN, BGO, BIO, BOD, LYS, MAD, NCE, OSL, TRD"),
            tier=words("hub, regional, seasonal"),
        ),
        Table(
            "lookup",
            "fleet",
            "lists our aircraft",
            tail=codes("LN"),
            model=words("Airbus, Boeing, Embraer"),
            seats=[150, 160, 180],
            leased=BOOLEAN,
        ),
        Table(
            "events",
            "flights",
            "has the departures",
            flight_id=serial(2001),
            origin="airports",
            tail="fleet",
            scheduled=TIMES,
            delay_min=[0, 4, 9, 22, 48, 95],
            passengers=[64, 90, 118, 132, 145],
            service=words("cargo, charter, regular"),
            diverted=BOOLEAN,
        ),
    ],
    derived={
        "late": over(
            "late",
            "delay_min",
            "A flight is late if `delay_min` is more than {}, and the rate is a fraction from 0 "
            "to 1.",
            10,
            15,
            30,
        ),
        "empty_seats": formula(
            "empty_seats",
            "seats - passengers",
            "Empty seats are the aircraft's `seats` minus the flight's `passengers`.",
        ),
    },
    groups=[
        Group("origin", "departure airport", "departure airports"),
        Group("tail", "aircraft", "aircraft"),
        Group("tier", "airport tier", "airport tiers"),
        Group("model", "aircraft model", "aircraft models"),
    ],
    measures=[
        Measure("passengers", "total number of passengers", "sum", "passengers"),
        Measure("avg_delay", "average delay", "mean", "delay_min"),
        Measure("late_rate", "rate of late flights", "mean", "late"),
        Measure("empty_seats", "total number of empty seats", "sum", "empty_seats"),
    ],
    steps=[
        repeats(
            "flights",
            "Two feeds were merged, so some flights have identical rows. Count each once.",
        ),
        untidy("origin", "`origin` has not been cleaned."),
        filled(
            "delay_min",
            0,
            "Where `delay_min` is empty, the flight left on time, so take 0.",
            "avg_delay",
        ),
        without("diverted", "diverted flights", True),
        without("service", "charter flights", "charter"),
        without("leased", "flights on leased aircraft", True),
        only("tier", "flights from {} airports"),
    ],
    shapes=[biggest("delay_min", "most delayed flight")],
)

BIKE_HIRE = Setting(
    name="bike-hire",
    openings=["I work on a city's bike-hire scheme.", "We rent out bikes from docks around town."],
    one="trip",
    many="trips",
    date="started",
    tables=[
        Table(
            "lookup",
            "stations",
            "lists the docking stations",
            station_id=ids(21),
            district=words("Docks, Midtown, University"),
            docks=[8, 12, 16, 24, 30],
        ),
        Table(
            "lookup",
            "bikes",
            "is the inventory",
            bike_id=codes("K"),
            bike_type=words("cargo, classic, electric"),
        ),
        Table(
            "events",
            "app_trips",
            "has the trips booked in the app",
            trip_id=serial(4001),
            station_id="stations",
            bike_id="bikes",
            started=TIMES,
            ended=after("started", [6, 12, 18, 25, 47, 80]),
            km=[0.75, 1.5, 2.25, 4.0, 7.5],
            rider=words("casual, member, mechanic"),
        ),
    ],
    first=stacked("kiosk_trips", "Trips paid for at a kiosk count too. They are in `kiosk_trips`."),
    derived={
        "minutes": elapsed("minutes", "ended", "minutes", "A trip lasts from `started` to `ended`.")
    },
    groups=[
        Group("station_id", "station", "stations"),
        Group("bike_id", "bike", "bikes"),
        Group("district", "district", "districts"),
        Group("bike_type", "bike type", "bike types"),
    ],
    measures=[
        Measure("km", "total distance", "sum", "km"),
        Measure("minutes", "total number of minutes ridden", "sum", "minutes"),
        Measure("median_minutes", "median trip duration in minutes", "median", "minutes"),
        Measure("bikes", "number of different bikes used", "nunique", "bike_id"),
    ],
    steps=[
        repeats(
            "app_trips",
            "A trip may be recorded more than once, in one table or in both, always identically. "
            "Count it once.",
        ),
        untidy("bike_id", "In the trip tables, `bike_id` is not always written cleanly."),
        without("rider", "trips by mechanics", "mechanic"),
        without("ended", "trips with no `ended` time", None),
        at_least("docks", "trips from stations with fewer than {} docks", 12, 16),
        only("bike_type", "trips on {} bikes"),
    ],
    shapes=[biggest("km", "trip that covered the most distance")],
)
