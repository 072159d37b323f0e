"""Settings with a stream of small events: donations, plays and sensor readings."""

from arraygym.suites.pandas_tasks.requests.histories import against, biggest, intervals
from arraygym.suites.pandas_tasks.requests.setting import Group, Measure, Setting, Table
from arraygym.suites.pandas_tasks.requests.steps import (
    at_least,
    by_list,
    date_as_text,
    exploded,
    filled,
    formula,
    latest,
    only,
    over,
    repeats,
    stacked,
    without,
)

from .columns import BOOLEAN, DAYS, SINCE, TIMES, codes, ids, serial, words

DONATIONS = Setting(
    name="donations",
    openings=[
        "I help a wildlife charity with its fundraising reports.",
        "I am the treasurer of a food bank.",
    ],
    one="donation",
    many="donations",
    date="received",
    tables=[
        Table(
            "lookup",
            "donors",
            "lists our supporters",
            donor_id=ids(201),
            county=words("Devon, Essex, Kent"),
            donor_type=words("company, individual, trust"),
            updated=SINCE,
        ),
        Table(
            "lookup",
            "appeals",
            "lists our campaigns",
            appeal=codes("AP"),
            goal=[500, 800, 2000, 5000],
            theme=words("buildings, education, emergency"),
        ),
        Table(
            "events",
            "online",
            "has the donations made on our website",
            gift_id=serial(301),
            donor_id="donors",
            appeal="appeals",
            received=DAYS,
            amount=[10, 20, 25, 50, 100, 250],
            bounced=BOOLEAN,
        ),
    ],
    first=stacked(
        "postal",
        "The donations that came by post count too. "
        "They are in `postal`, where `amount` is called `value`.",
        amount="value",
    ),
    groups=[
        Group("donor_id", "donor", "donors"),
        Group("appeal", "appeal", "appeals"),
        Group("county", "county", "counties"),
        Group("donor_type", "donor type", "donor types"),
        Group("theme", "theme", "themes"),
    ],
    measures=[
        Measure("raised", "total amount donated", "sum", "amount"),
        Measure("median_gift", "median donation", "median", "amount"),
        Measure("donors", "number of different donors", "nunique", "donor_id"),
    ],
    steps=[
        repeats(
            "online",
            "Some donations were entered more than once, within one table or in both, with the "
            "same `gift_id` and details. Count each once.",
        ),
        latest(
            "updated",
            ["county"],
            "Donors who moved have several rows in `donors`, and the most recently `updated` one "
            "applies.",
        ),
        date_as_text(),
        without("bounced", "donations that bounced", True),
        at_least("amount", "donations of less than {}", 20, 25),
        only("donor_type", 'donations from donors of the type "{}"'),
    ],
    shapes=[
        against("raised", "goal", "How does each appeal stand against its goal{scope}?"),
        biggest("amount", "largest donation"),
        intervals("donor_id"),
    ],
)

MUSIC = Setting(
    name="music",
    openings=["I analyse listening data for a music app.", "We run a small streaming service."],
    one="play",
    many="plays",
    date="played_at",
    tables=[
        Table(
            "lookup",
            "artists",
            "says who is signed where",
            artist_id=codes("AR"),
            label=words("Bluebird, Kestrel, Tonic"),
        ),
        Table(
            "lookup",
            "tracks",
            "is the catalogue",
            track_id=ids(301),
            artist_id="artists",
            moods=words("calm, dark, upbeat, calm;dark, dreamy;upbeat, calm;dreamy;upbeat"),
            explicit=BOOLEAN,
        ),
        Table(
            "lookup",
            "users",
            "lists the listeners",
            user_id=ids(11),
            country=words("Brazil, India, Norway"),
            plan=words("family, free, premium"),
            since=SINCE,
        ),
        Table(
            "events",
            "plays",
            "is the play log",
            play_id=serial(8001),
            user_id="users",
            track_id="tracks",
            played_at=TIMES,
            seconds=[12, 45, 90, 180, 210, 240],
            device=words("car, phone, speaker"),
        ),
        Table(
            "few",
            "flags",
            "lists the users suspected of fraud",
            user_id="users",
            signal=words("looping, proxy, volume"),
        ),
    ],
    derived={"mood": exploded("mood", "moods")},
    groups=[
        Group("user_id", "user", "users"),
        Group("track_id", "track", "tracks"),
        Group("label", "record label", "record labels"),
        Group("country", "country", "countries"),
        Group("device", "device", "devices"),
        Group("mood", "mood", "moods", overlapping=True),
    ],
    measures=[
        Measure("seconds", "total number of seconds played", "sum", "seconds"),
        Measure("listeners", "number of different listeners", "nunique", "user_id"),
        Measure("avg_seconds", "average play length in seconds", "mean", "seconds"),
    ],
    steps=[
        repeats(
            "plays",
            "The app resends events when it is offline, so some rows are exact repeats. "
            "Count each play once.",
        ),
        latest(
            "since",
            ["plan", "country"],
            "`users` gains a row whenever an account changes. "
            "Use each user's row with the latest `since` for all their plays.",
        ),
        filled("device", "other", 'Put plays with no `device` under "other".'),
        at_least("seconds", "plays shorter than {} seconds", 20, 30, 60),
        only("plan", "plays by users on the {} plan"),
        without("explicit", "plays of explicit tracks", True),
        by_list("flags", "plays by flagged users"),
    ],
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
            "describes the locations",
            site=codes("S"),
            borough=words("Ashby, Fenton, Marlow"),
            surroundings=words("industrial, park, roadside"),
        ),
        Table(
            "lookup",
            "sensors",
            "is the equipment register",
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
            "The gateway sometimes delivers a reading more than once. "
            "Such identical rows count once.",
        ),
        latest(
            "serviced",
            ["offset"],
            "A sensor gets a new row in `sensors` each time it is `serviced`. "
            "Use its latest row throughout.",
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
