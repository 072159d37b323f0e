"""Settings on the move and in the open: flights, hired bikes and the air of a city."""

from arraygym.suites.pandas_tasks.requests.histories import biggest
from arraygym.suites.pandas_tasks.requests.setting import Group, Measure, Setting, Table
from arraygym.suites.pandas_tasks.requests.steps import (
    at_least,
    by_list,
    date_as_text,
    elapsed,
    filled,
    formula,
    latest,
    only,
    over,
    repeats,
    stacked,
    untidy,
    without,
)

from .columns import BOOLEAN, SINCE, TIMES, after, codes, ids, serial, words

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
            "describes the airports",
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
            "A flight is late if `delay_min` is more than {}, and the rate is a fraction from 0 to 1.",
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
        Measure("passengers", "number of passengers", "sum", "passengers"),
        Measure("avg_delay", "average delay", "mean", "delay_min"),
        Measure("late_rate", "rate of late flights", "mean", "late"),
        Measure("empty_seats", "number of empty seats", "sum", "empty_seats"),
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
            "lists the bikes",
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
    first=stacked(
        "kiosk_trips",
        "Trips paid for at a kiosk are in `kiosk_trips`, and I want both tables together.",
    ),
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
        Measure("minutes", "number of minutes ridden", "sum", "minutes"),
        Measure("median_minutes", "median trip duration in minutes", "median", "minutes"),
        Measure("bikes", "number of different bikes used", "nunique", "bike_id"),
    ],
    steps=[
        repeats(
            "app_trips",
            "A trip may be recorded more than once, in one table or in both, always identically. Count it once.",
        ),
        untidy("bike_id", "In the trip tables, `bike_id` is not always written cleanly."),
        without("rider", "trips by mechanics", "mechanic"),
        without("ended", "trips with no `ended` time", None),
        at_least("docks", "trips from stations with fewer than {} docks", 12, 16),
        only("bike_type", "trips on {} bikes"),
    ],
    shapes=[biggest("km", "trip that covered the most distance")],
)

AIR = Setting(
    name="air-quality",
    openings=["I monitor air quality for the council.", "Our lab runs a network of dust sensors."],
    one="reading",
    many="readings",
    date="measured",
    tables=[
        Table(
            "lookup",
            "sites",
            "describes the sites",
            site=codes("S"),
            borough=words("Ashby, Fenton, Marlow"),
            surroundings=words("industrial, park, roadside"),
        ),
        Table(
            "lookup",
            "sensors",
            "lists the sensors",
            sensor_id=ids(1),
            site="sites",
            offset=[-2.0, -0.5, 0.0, 1.5, 3.0],
            model=words("laser, optical, prototype"),
            serviced=SINCE,
        ),
        Table(
            "events",
            "readings",
            "has the measurements",
            reading_id=serial(7001),
            sensor_id="sensors",
            measured=TIMES,
            pm10=[8, 14, 21, 33, 46, 68],
            quality=words("good, fair, suspect"),
            battery=[15, 35, 60, 90],
        ),
        Table(
            "few",
            "faults",
            "logs the faults found in sensors",
            sensor_id="sensors",
            fault=words("blocked, drift, wet"),
        ),
    ],
    derived={
        "corrected": formula(
            "corrected", "pm10 + offset", "The corrected PM10 is `pm10` plus the sensor's `offset`."
        ),
        "exceeds": over(
            "exceeds",
            "pm10",
            "The exceedance rate is the fraction of readings, from 0 to 1, with `pm10` above {}.",
            25,
            40,
            50,
        ),
    },
    groups=[
        Group("sensor_id", "sensor", "sensors"),
        Group("borough", "borough", "boroughs"),
        Group("surroundings", "type of surroundings", "types of surroundings"),
        Group("model", "sensor model", "sensor models"),
    ],
    measures=[
        Measure("avg_pm10", "average PM10", "mean", "pm10"),
        Measure("peak_pm10", "peak PM10", "max", "pm10"),
        Measure("avg_corrected", "average corrected PM10", "mean", "corrected"),
        Measure("exceedance_rate", "exceedance rate", "mean", "exceeds"),
    ],
    steps=[
        repeats(
            "readings",
            "The gateway sometimes delivers a reading more than once. Such identical rows count once.",
        ),
        latest(
            "serviced",
            ["offset"],
            "A sensor gets a new row in `sensors` each time it is `serviced`. Use its latest row throughout.",
        ),
        filled("offset", 0, "A sensor that is listed with no `offset` has one of 0."),
        date_as_text(),
        without("pm10", "readings with the error code -999 in `pm10`", -999),
        without("quality", 'readings marked "suspect"', "suspect"),
        at_least("battery", "readings taken with `battery` below {}", 20, 30),
        without("model", "readings from prototype sensors", "prototype"),
        by_list("faults", "readings from any sensor in `faults`"),
    ],
    shapes=[biggest("pm10", "reading with the highest PM10")],
)
