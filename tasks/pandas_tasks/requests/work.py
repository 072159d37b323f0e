"""Settings inside a firm: its hours, expenses, tickets and production."""

from arraygym.suites.pandas_tasks.requests.histories import against, biggest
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
    repeats,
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
    after,
    codes,
    ids,
    serial,
    words,
)

TIMESHEETS = Setting(
    name="timesheets",
    openings=[
        "I run operations at a consultancy.",
        "I prepare the billing at an engineering office.",
    ],
    one="entry",
    many="entries",
    date="worked",
    tables=[
        Table(
            "dated",
            "rates",
            "has everyone's hourly rates over time",
            keys=2,
            rule="An entry is charged at the consultant's rate on that day. "
            "A rate applies from its `valid_from` date, inclusive, until their next one.",
            consultant=words("Ana, Ben, Chen, Dara, Emil, Farah, Gus, Hana, Ivo, Jo"),
            valid_from=FROM_THE_START,
            rate=[80, 90, 100, 110, 125, 140],
        ),
        Table(
            "lookup",
            "projects",
            "is the project register",
            project=codes("PR"),
            client=words("Acme, Borealis, Corvid"),
            budget_hours=[10, 20, 40, 80],
            internal=BOOLEAN,
        ),
        Table(
            "events",
            "timesheet",
            "has the time entries",
            entry_id=serial(1),
            consultant="rates",
            project="projects",
            worked=DAYS,
            hours=[0.5, 1.5, 2.0, 4.0, 7.5],
            activity=words("design, meetings, travel"),
            approver=words("Kim, Lars"),
            version=VERSIONS,
        ),
    ],
    derived={
        "fees": formula("fees", "hours * rate", "The fee for an entry is `hours` times `rate`.")
    },
    groups=[
        Group("consultant", "consultant", "consultants"),
        Group("project", "project", "projects"),
        Group("client", "client", "clients"),
        Group("activity", "activity", "activities"),
    ],
    measures=[
        Measure("hours", "total number of hours", "sum", "hours"),
        Measure("fees", "total fee income", "sum", "fees"),
        Measure("people", "number of different consultants", "nunique", "consultant"),
    ],
    steps=[
        latest(
            "version",
            ["hours", "activity"],
            "An edited entry appears again under the same `entry_id`. "
            "Use only its highest `version`.",
        ),
        untidy("project", "People type the `project` code into the timesheet carelessly."),
        filled("activity", "other", 'Treat a missing `activity` as "other".'),
        without("approver", "entries that have no `approver`", None),
        without("activity", "entries for travel", "travel"),
        without("internal", "entries on internal projects", True),
    ],
    shapes=[
        against(
            "hours", "budget_hours", "How is each project doing against its budget of hours{scope}?"
        )
    ],
)

EXPENSES = Setting(
    name="expenses",
    openings=[
        "I check staff expenses in our finance team.",
        "Our staff travel a lot and claim their costs back.",
    ],
    one="claim",
    many="claims",
    date="spent_on",
    tables=[
        Table(
            "dated",
            "fx",
            "has our exchange rates",
            keys=2,
            rule="Use the currency's latest rate whose `effective` date is on or before the day "
            "of the spending.",
            currency=words("AUD, CAD, CHF, GBP, SGD, USD"),
            effective=FROM_THE_START,
            to_eur=[0.5, 0.75, 1.0, 1.25, 1.5],
        ),
        Table(
            "lookup",
            "staff",
            "lists the employees",
            employee_id=ids(41),
            department=words("Legal, Research, Sales"),
            allowance_eur=[250, 500, 1000],
            changed=SINCE,
        ),
        Table(
            "events",
            "claims",
            "holds the expense claims",
            claim_id=serial(801),
            employee_id="staff",
            spent_on=DAYS,
            amount=[12, 36, 60, 140, 220, 480],
            currency="fx",
            category=words("hotel, meals, transport"),
            decision=words("approved, pending, rejected"),
        ),
        Table(
            "most",
            "receipts",
            "lists the receipts handed in",
            claim_id="claims",
            medium=words("paper, photo, pdf"),
        ),
    ],
    derived={
        "eur": formula("eur", "amount * to_eur", "To get euros, multiply `amount` by `to_eur`.")
    },
    groups=[
        Group("employee_id", "employee", "employees"),
        Group("department", "department", "departments"),
        Group("category", "expense category", "expense categories"),
    ],
    measures=[
        Measure("eur", "total spend in euros", "sum", "eur"),
        Measure("avg_eur", "average claim in euros", "mean", "eur"),
        Measure("claimants", "number of different claimants", "nunique", "employee_id"),
    ],
    steps=[
        repeats(
            "claims",
            "Some claims were submitted more than once and have identical rows. Count them once.",
        ),
        latest(
            "changed",
            ["department"],
            "`staff` may have several rows for someone who transferred. "
            "Go by the row with the latest `changed` date.",
        ),
        untidy("category", "`category` is free text."),
        date_as_text(),
        only("decision", "approved claims", "approved"),
        without("decision", "rejected claims", "rejected"),
        by_list("receipts", "claims with at least one receipt"),
    ],
    shapes=[
        against(
            "eur",
            "allowance_eur",
            "How does each employee's spending compare with their allowance{scope}?",
        ),
        biggest("eur", "largest claim in euros"),
    ],
)

HELP_DESK = Setting(
    name="help-desk",
    openings=["I lead a customer support department.", "I report on our IT help desk."],
    one="ticket",
    many="tickets",
    date="opened",
    tables=[
        Table(
            "lookup",
            "teams",
            "says where each team sits",
            team_id=codes("T"),
            office=words("Austin, Dublin, Manila"),
        ),
        Table(
            "lookup",
            "agents",
            "is the staff list",
            agent_id=ids(61),
            team_id="teams",
            level=words("junior, senior, trainee"),
        ),
        Table(
            "events",
            "tickets",
            "has the closed tickets",
            ticket_id=serial(3001),
            agent_id="agents",
            opened=TIMES,
            closed=after("opened", [30, 90, 240, 600, 1560, 3000]),
            priority=words("high, low, normal"),
            topic=words("billing, login, outage"),
            rating=[1, 2, 3, 4, 5],
            spam=BOOLEAN,
        ),
        Table(
            "few",
            "escalations",
            "logs each escalation",
            ticket_id="tickets",
            sent_to=words("engineering, legal, security"),
        ),
    ],
    derived={
        "hours": elapsed(
            "hours",
            "closed",
            "hours",
            "Resolution time runs from `opened` to `closed`, in hours with their fractions.",
        )
    },
    groups=[
        Group("agent_id", "agent", "agents"),
        Group("office", "office", "offices"),
        Group("priority", "priority", "priorities"),
        Group("topic", "topic", "topics"),
        Group("level", "agent level", "agent levels"),
    ],
    measures=[
        Measure("median_hours", "median resolution time", "median", "hours"),
        Measure("avg_hours", "average resolution time", "mean", "hours"),
        Measure("avg_rating", "average rating", "mean", "rating"),
    ],
    steps=[
        repeats(
            "tickets",
            "The sync job wrote some tickets more than once, as exact copies. "
            "Count each ticket once.",
        ),
        untidy("topic", "Agents type the `topic` themselves."),
        filled("priority", "normal", 'A ticket with no `priority` is "normal".'),
        without("spam", "tickets flagged as spam", True),
        without("rating", "tickets that got no rating", None),
        without("level", "tickets handled by trainees", "trainee"),
        only("priority", "{}-priority tickets"),
        by_list("escalations", "tickets that were escalated"),
    ],
    shapes=[biggest("hours", "ticket that took longest to resolve")],
)

FACTORY = Setting(
    name="factory",
    openings=[
        "I am a quality engineer at a plastics factory.",
        "We mould bottle caps, and I track production.",
    ],
    one="batch",
    many="batches",
    date="started",
    tables=[
        Table(
            "lookup",
            "machines",
            "is the equipment register",
            machine=codes("M"),
            plant=words("Brno, Graz, Turin"),
            maker=words("Arden, Kessel, Norda"),
            target=[1000, 2000, 4000],
        ),
        Table(
            "events",
            "batches",
            "is the production log",
            batch_no=serial(401),
            machine="machines",
            started=TIMES,
            units=[200, 250, 400, 500, 800],
            shift=words("early, late, night"),
            downtime=[5, 10, 25, 40],
            purpose=words("order, stock, trial"),
        ),
        Table(
            "most",
            "inspections",
            "has the units scrapped at each inspection",
            rule="Add up `scrapped` over all of a batch's rows in `inspections`. "
            "A batch with no row there had no scrap.",
            batch_no="batches",
            scrapped=[2, 5, 8, 15, 30],
        ),
    ],
    derived={
        "good_units": formula(
            "good_units",
            "units - scrapped",
            "Good units are a batch's `units` less those scrapped.",
        )
    },
    groups=[
        Group("machine", "machine", "machines"),
        Group("plant", "plant", "plants"),
        Group("shift", "shift", "shifts"),
        Group("maker", "machine maker", "machine makers"),
    ],
    measures=[
        Measure("units", "total number of units produced", "sum", "units"),
        Measure("good_units", "total number of good units", "sum", "good_units"),
        Measure("avg_scrapped", "average number of units scrapped per batch", "mean", "scrapped"),
        Measure("avg_downtime", "average downtime per batch", "mean", "downtime"),
    ],
    steps=[
        repeats(
            "batches", "The log has exact duplicates of some batches, which should count once."
        ),
        repeats(
            "machines",
            "`machines` has some exact duplicate rows. Don't let them count a batch twice.",
        ),
        untidy("machine", "Operators key the `machine` code into the log by hand."),
        filled("downtime", 0, "An empty `downtime` means 0.", "avg_downtime"),
        without("purpose", "trial batches", "trial"),
        at_least("units", "batches of fewer than {} units", 250, 400),
        only("shift", "batches from the {} shift"),
    ],
    shapes=[
        against(
            "units", "target", "How does each machine's output compare with its target{scope}?"
        ),
        biggest("scrapped", "batch with the most scrap"),
    ],
)
