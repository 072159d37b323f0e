"""The settings of the validation split, which the train split never draws."""

from arraygym.suites.pandas_tasks.requests.histories import against, biggest, intervals
from arraygym.suites.pandas_tasks.requests.setting import Group, Measure, Setting, Table
from arraygym.suites.pandas_tasks.requests.steps import (
    at_least,
    by_list,
    filled,
    formula,
    latest,
    money_as_text,
    only,
    repeats,
    stacked,
    untidy,
    without,
)

from .columns import (
    BOOLEAN,
    DAYS,
    FROM_THE_START,
    SINCE,
    TIMES,
    VERSIONS,
    codes,
    ids,
    serial,
    words,
)

FUEL = Setting(
    name="fuel",
    openings=["I manage a fleet of delivery vans.", "I keep an eye on a haulier's fuel bills."],
    one="fill-up",
    many="fill-ups",
    date="filled",
    tables=[
        Table(
            "dated",
            "prices",
            "has the price per litre agreed with each supplier",
            keys=2,
            rule="A price holds from its `from_date`, that day included, until the supplier's "
            "next one.",
            supplier=words("Axo, Brenn, Corol, Delta, Enro, Fuelco"),
            from_date=FROM_THE_START,
            price=[1.25, 1.5, 1.75, 2.0, 2.25],
        ),
        Table(
            "lookup",
            "depots",
            "says where each depot is",
            depot=codes("D"),
            area=words("Coast, Hills, Valley"),
        ),
        Table(
            "lookup",
            "vehicles",
            "is the fleet register",
            plate=codes("VX"),
            depot="depots",
            body=words("lorry, pickup, van"),
            hired=BOOLEAN,
        ),
        Table(
            "events",
            "fillups",
            "is the fuel card statement",
            slip_no=serial(501),
            plate="vehicles",
            supplier="prices",
            filled=DAYS,
            litres=[8, 24, 35, 48, 60, 72],
            payment=words("card, cash, voucher"),
        ),
    ],
    derived={
        "cost": formula("cost", "litres * price", "A fill-up costs its `litres` times the `price`.")
    },
    groups=[
        Group("plate", "vehicle", "vehicles"),
        Group("supplier", "supplier", "suppliers"),
        Group("area", "area", "areas"),
        Group("body", "body type", "body types"),
    ],
    measures=[
        Measure("litres", "total number of litres", "sum", "litres"),
        Measure("cost", "total fuel cost", "sum", "cost"),
        Measure("avg_litres", "average number of litres per fill-up", "mean", "litres"),
    ],
    steps=[
        repeats(
            "fillups",
            "Overlapping statements left some identical rows. Each fill-up should count once.",
        ),
        untidy("plate", "Drivers type the `plate` in at the pump."),
        at_least("litres", "fill-ups of under {} litres", 10, 20),
        without("payment", "fill-ups paid in cash", "cash"),
        without("hired", "fill-ups of hired vehicles", True),
    ],
    shapes=[intervals("plate"), biggest("litres", "largest fill-up")],
    validation=True,
)

INSURANCE = Setting(
    name="insurance",
    openings=["I am a claims analyst at a home insurer.", "I review losses for a mutual insurer."],
    one="claim",
    many="claims",
    date="reported",
    tables=[
        Table(
            "lookup",
            "policies",
            "has details of the cover",
            policy_no=codes("H"),
            cover=words("basic, full, standard"),
            broker=words("Hale, Moreau, Singh"),
            annual_limit=[5000, 8000, 20000],
            renewed=SINCE,
        ),
        Table(
            "events",
            "claims",
            "has what our customers reported",
            claim_no=serial(1501),
            policy_no="policies",
            reported=DAYS,
            claimed=[950.0, 1400.0, 2200.0, 3750.5],
            peril=words("fire, storm, theft"),
            stage=words("open, settled, withdrawn"),
        ),
        Table(
            "most",
            "payouts",
            "has what we paid on the claims",
            rule="A claim's payout is the sum of all its rows in `payouts`, or 0 if it has none.",
            claim_no="claims",
            payout=[150.0, 200.0, 325.0, 450.0],
        ),
        Table(
            "few",
            "referrals",
            "lists the claims passed to the fraud unit",
            claim_no="claims",
            trigger=words("history, tip-off, value"),
        ),
    ],
    derived={
        "unpaid": formula(
            "unpaid", "claimed - payout", "The unpaid amount is `claimed` minus the payout."
        )
    },
    groups=[
        Group("policy_no", "policy", "policies"),
        Group("cover", "level of cover", "levels of cover"),
        Group("broker", "broker", "brokers"),
        Group("peril", "peril", "perils"),
    ],
    measures=[
        Measure("claimed", "total amount claimed", "sum", "claimed"),
        Measure("payout", "total payout", "sum", "payout", may_be_zero=True),
        Measure("avg_payout", "average payout per claim", "mean", "payout"),
        Measure("unpaid", "total unpaid amount", "sum", "unpaid"),
    ],
    steps=[
        latest(
            "renewed",
            ["cover", "broker"],
            "A policy can have a row for each renewal. Go by the one that was `renewed` last.",
        ),
        money_as_text("claimed", "£"),
        filled("peril", "other", 'File claims with no `peril` under "other".'),
        without("stage", "withdrawn claims", "withdrawn"),
        only("peril", "{} claims"),
        by_list("referrals", "claims that were referred to the fraud unit"),
    ],
    shapes=[
        against(
            "payout", "annual_limit", "How do each policy's payouts compare with its limit{scope}?"
        ),
        biggest("claimed", "claim for the largest amount"),
    ],
    validation=True,
)

ORCHARD = Setting(
    name="orchard",
    openings=["I do the payroll for a fruit farm.", "I keep the harvest records of our orchards."],
    one="load",
    many="loads",
    date="picked",
    tables=[
        Table(
            "lookup",
            "pickers",
            "is the staff list",
            picker_id=ids(81),
            crew=words("blue, green, red"),
            seasons=[1, 2, 3, 5, 9],
        ),
        Table(
            "lookup",
            "piece_rates",
            "gives the pay per kilo for each fruit and grade",
            keys=2,
            fruit=words("apple, pear, plum"),
            grade=words("juice, premium, standard"),
            per_kg=[0.25, 0.5, 0.75, 1.0, 1.25],
        ),
        Table(
            "events",
            "loads",
            "is the log from the scales",
            load_no=serial(201),
            picker_id="pickers",
            picked=DAYS,
            fruit="piece_rates",
            grade="piece_rates",
            kg=[18, 24, 30, 42, 55],
            weighing=VERSIONS,
            spoiled=BOOLEAN,
        ),
    ],
    derived={"pay": formula("pay", "kg * per_kg", "The pay for a load is `kg` times `per_kg`.")},
    groups=[
        Group("picker_id", "picker", "pickers"),
        Group("crew", "crew", "crews"),
        Group("fruit", "fruit", "fruits"),
        Group("grade", "grade", "grades"),
    ],
    measures=[
        Measure("kg", "total weight", "sum", "kg"),
        Measure("pay", "total pay", "sum", "pay"),
        Measure("avg_kg", "average weight per load", "mean", "kg"),
        Measure("days", "number of different days worked", "nunique", "picked"),
    ],
    steps=[
        latest(
            "weighing",
            ["kg", "spoiled"],
            "A load that was weighed again has several rows. "
            "The highest `weighing` number is the valid one.",
        ),
        untidy("fruit", "In `loads`, `fruit` was copied from handwritten slips."),
        without("spoiled", "spoiled loads", True),
        at_least("seasons", "loads from pickers with fewer than {} seasons", 2, 3),
    ],
    shapes=[biggest("kg", "heaviest load")],
    validation=True,
)

THEATRE = Setting(
    name="theatre",
    openings=["I run ticketing for an arts festival.", "I do the sales reports for a theatre."],
    one="sale",
    many="sales",
    date="sold_at",
    tables=[
        Table(
            "lookup",
            "shows",
            "is the programme",
            show_id=codes("SH"),
            art_form=words("comedy, dance, drama"),
            capacity=[60, 80, 120],
            price=[12.5, 18.0, 24.0, 32.0],
        ),
        Table(
            "events",
            "web_sales",
            "has the online ticket sales",
            sale_id=serial(3301),
            show_id="shows",
            sold_at=TIMES,
            tickets=[1, 2, 3, 4, 6],
            seating=words("balcony, circle, stalls"),
            tariff=words("concession, full, press"),
        ),
    ],
    first=stacked(
        "box_office",
        "Sales over the counter count too. "
        "They are in `box_office`, where `tickets` is called `qty`.",
        tickets="qty",
    ),
    derived={
        "revenue": formula(
            "revenue",
            "tickets * price",
            "Revenue is the number of tickets times the show's `price`.",
        )
    },
    groups=[
        Group("show_id", "show", "shows"),
        Group("art_form", "art form", "art forms"),
        Group("seating", "seating area", "seating areas"),
    ],
    measures=[
        Measure("tickets", "total number of tickets sold", "sum", "tickets"),
        Measure("revenue", "total ticket revenue", "sum", "revenue"),
        Measure("avg_tickets", "average number of tickets per sale", "mean", "tickets"),
    ],
    steps=[
        repeats(
            "web_sales",
            "Some sales are recorded more than once with the same details, in one table or "
            "across the two. Count each once.",
        ),
        untidy("seating", "`seating` is spelled in various ways."),
        filled("tickets", 1, "A sale with no number of tickets was for one."),
        without("tariff", "sales on the press tariff", "press"),
        only("art_form", "sales for {} shows"),
    ],
    shapes=[
        against(
            "tickets",
            "capacity",
            "How do each show's ticket sales compare with its capacity{scope}?",
        )
    ],
    validation=True,
)
