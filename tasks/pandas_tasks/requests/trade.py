"""Settings in which something is sold or billed."""

from arraygym.suites.pandas_tasks.requests.histories import against, biggest, intervals
from arraygym.suites.pandas_tasks.requests.setting import Group, Measure, Setting, Table
from arraygym.suites.pandas_tasks.requests.steps import (
    at_least,
    by_list,
    date_as_text,
    elapsed,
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

from .columns import BOOLEAN, DAYS, SINCE, VERSIONS, codes, days_after, ids, serial, words

WEB_SHOP = Setting(
    name="web-shop",
    openings=["I look after the sales figures of an online shop.", "We sell homeware online."],
    one="order",
    many="orders",
    date="ordered",
    tables=[
        Table(
            "lookup",
            "customers",
            "lists our customers",
            customer_id=ids(101),
            region=words("East, North, West"),
            segment=words("business, consumer, reseller"),
            updated=SINCE,
        ),
        Table(
            "lookup",
            "products",
            "is the catalogue",
            sku=codes("P"),
            category=words("bath, garden, kitchen"),
            price=[4.5, 8.0, 12.5, 20.0, 35.0],
        ),
        Table(
            "events",
            "orders",
            "holds the orders",
            order_id=serial(5001),
            customer_id="customers",
            sku="products",
            ordered=DAYS,
            quantity=[1, 2, 3, 4, 6],
            channel=words("app, phone, web"),
            status=words("delivered, shipped, cancelled, failed"),
        ),
        Table(
            "few",
            "refunds",
            "logs the refunds",
            order_id="orders",
            reason=words("damaged, late, unwanted"),
        ),
    ],
    derived={
        "revenue": formula(
            "revenue",
            "quantity * price",
            "An order's revenue is its `quantity` times the product's `price`.",
        )
    },
    groups=[
        Group("customer_id", "customer", "customers"),
        Group("sku", "product", "products"),
        Group("region", "region", "regions"),
        Group("category", "category", "categories"),
        Group("channel", "sales channel", "sales channels"),
    ],
    measures=[
        Measure("revenue", "total revenue", "sum", "revenue"),
        Measure("avg_revenue", "average revenue per order", "mean", "revenue"),
        Measure("units", "number of units sold", "sum", "quantity"),
        Measure("buyers", "number of different customers", "nunique", "customer_id"),
    ],
    steps=[
        repeats(
            "orders",
            "The export repeats some rows exactly, so count each order once.",
            "Some orders appear more than once, as identical rows. They should count once.",
        ),
        latest(
            "updated",
            ["region", "segment"],
            "A customer whose details changed has several rows in `customers`. Use the one that was `updated` last.",
        ),
        untidy("sku", "The `sku` in `orders` was typed in by hand."),
        filled("quantity", 1, "A missing `quantity` means 1."),
        filled("channel", "web", 'Orders with no `channel` came through "web".'),
        without("status", 'orders with the status "cancelled" or "failed"', "cancelled", "failed"),
        only("segment", "orders from {} customers"),
        by_list("refunds", "orders that have a refund"),
    ],
    shapes=[biggest("revenue", "order with the highest revenue"), intervals("customer_id")],
)

INVOICES = Setting(
    name="invoices",
    openings=["I do the accounts for a design agency.", "I am in credit control at a wholesaler."],
    one="invoice",
    many="invoices",
    date="issued",
    tables=[
        Table(
            "lookup",
            "clients",
            "describes our clients",
            client_id=ids(31),
            sector=words("media, public, retail"),
            manager=words("Amara, Jonas, Priya"),
            overseas=BOOLEAN,
        ),
        Table(
            "events",
            "invoices",
            "has what we billed",
            invoice_no=serial(2401),
            client_id="clients",
            issued=DAYS,
            amount=[900.0, 1200.0, 1850.5, 2400.0, 3150.0],
            state=words("sent, draft, void"),
            version=VERSIONS,
        ),
        Table(
            "most",
            "payments",
            "has what came in",
            rule="An invoice may have been paid in several parts, or not at all. Every row of `payments` is a payment of its own.",
            invoice_no="invoices",
            paid=[100.0, 250.0, 300.0, 400.0],
        ),
        Table(
            "few",
            "disputes",
            "lists the objections that clients raised",
            invoice_no="invoices",
            topic=words("price, quality, terms"),
        ),
    ],
    derived={
        "balance": formula(
            "balance",
            "amount - paid",
            "An invoice's open balance is its `amount` less all that has been paid on it so far.",
        )
    },
    groups=[
        Group("client_id", "client", "clients"),
        Group("sector", "sector", "sectors"),
        Group("manager", "account manager", "account managers"),
    ],
    measures=[
        Measure("billed", "total amount billed", "sum", "amount"),
        Measure("balance", "total open balance", "sum", "balance"),
        Measure("avg_balance", "average open balance per invoice", "mean", "balance"),
        Measure("median_amount", "median invoice amount", "median", "amount"),
    ],
    steps=[
        latest(
            "version",
            ["amount", "state"],
            "A corrected invoice keeps its number, and only its highest `version` is valid.",
        ),
        repeats(
            "clients",
            "Some clients are in `clients` more than once, as identical rows, which must not inflate anything.",
        ),
        money_as_text("amount", "$"),
        date_as_text(),
        filled(
            "manager", "Unassigned", 'Where a client is listed with no `manager`, use "Unassigned".'
        ),
        without("state", 'invoices whose `state` is "draft" or "void"', "draft", "void"),
        without("overseas", "invoices to overseas clients", True),
        by_list("disputes", "disputed invoices"),
    ],
    shapes=[
        biggest("amount", "largest invoice"),
        biggest("balance", "invoice with the largest open balance"),
    ],
)

HOTELS = Setting(
    name="hotels",
    openings=["I am the revenue manager of a small hotel group.", "We run a chain of city hotels."],
    one="booking",
    many="bookings",
    date="check_in",
    tables=[
        Table(
            "lookup",
            "hotels",
            "lists the hotels",
            hotel_id=ids(1),
            city=words("Ghent, Lyon, Porto"),
            stars=[2, 3, 4, 5],
        ),
        Table(
            "events",
            "bookings",
            "comes from the reservation system",
            booking_id=serial(701),
            hotel_id="hotels",
            check_in=DAYS,
            nights=[1, 2, 3, 4, 7],
            rate=[80.0, 95.0, 120.0, 149.5],
            room=words("double, single, suite"),
            source=words("agency, direct, portal"),
            status=words("stayed, cancelled, no-show"),
            revision=VERSIONS,
        ),
        Table(
            "most",
            "charges",
            "has what guests spent on extras",
            rule="A booking can have any number of rows in `charges`, which all count. With none, it spent 0 on extras.",
            booking_id="bookings",
            extras=[6.5, 12.0, 18.0, 40.0],
        ),
    ],
    derived={
        "room_revenue": formula(
            "room_revenue", "nights * rate", "Room revenue is `nights` times the nightly `rate`."
        )
    },
    groups=[
        Group("hotel_id", "hotel", "hotels"),
        Group("city", "city", "cities"),
        Group("room", "room type", "room types"),
        Group("source", "booking source", "booking sources"),
    ],
    measures=[
        Measure("room_revenue", "total room revenue", "sum", "room_revenue"),
        Measure("nights", "number of nights booked", "sum", "nights"),
        Measure("avg_nights", "average number of nights per booking", "mean", "nights"),
        Measure("avg_extras", "average spend on extras per booking", "mean", "extras"),
    ],
    steps=[
        latest(
            "revision",
            ["nights", "room", "status"],
            "Changing a booking adds a row with a higher `revision`, which replaces the earlier ones.",
        ),
        untidy("room", "Front desks spell `room` inconsistently."),
        filled("source", "direct", 'A booking without a `source` is a "direct" one.'),
        only("status", 'bookings with the status "stayed"', "stayed"),
        without("source", 'bookings from the source "agency"', "agency"),
        at_least("stars", "bookings at hotels with fewer than {} stars", 3, 4),
    ],
    shapes=[biggest("nights", "booking with the most nights")],
)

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
            "lists those that came back",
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
            "lists the appeals",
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
        "The donations that came by post are in `postal`, where the amount is called `value`, and they count as well.",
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
            "Some donations were entered more than once, within one table or in both, with the same `gift_id` and details. Count each once.",
        ),
        latest(
            "updated",
            ["county"],
            "Donors who moved have several rows in `donors`, and the most recently `updated` one applies.",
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
