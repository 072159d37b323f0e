"""Settings in which something is sold or billed."""

from arraygym.suites.pandas_tasks.requests.histories import biggest, intervals
from arraygym.suites.pandas_tasks.requests.setting import Group, Measure, Setting, Table
from arraygym.suites.pandas_tasks.requests.steps import (
    at_least,
    by_list,
    date_as_text,
    filled,
    formula,
    latest,
    money_as_text,
    only,
    repeats,
    untidy,
    without,
)

from .columns import BOOLEAN, DAYS, SINCE, VERSIONS, codes, ids, serial, words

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
            "comes from the CRM",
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
            "is our order history",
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
            "says which orders were refunded",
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
        Measure("units", "total number of units sold", "sum", "quantity"),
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
            "A customer whose details changed has several rows in `customers`. "
            "Use the one that was `updated` last.",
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
            "is the customer file",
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
            rule="An invoice may have been paid in several parts, or not at all. "
            "Every row of `payments` is a payment of its own.",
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
            "Some clients are in `clients` more than once, as identical rows, which must not "
            "inflate anything.",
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
            "has details of our properties",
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
            rule="A booking can have any number of rows in `charges`, which all count. "
            "With none, it spent 0 on extras.",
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
        Measure("nights", "total number of nights booked", "sum", "nights"),
        Measure("avg_nights", "average number of nights per booking", "mean", "nights"),
        Measure("avg_extras", "average spend on extras per booking", "mean", "extras"),
    ],
    steps=[
        latest(
            "revision",
            ["nights", "room", "status"],
            "Changing a booking adds a row with a higher `revision`, which replaces the earlier "
            "ones.",
        ),
        untidy("room", "Front desks spell `room` inconsistently."),
        filled("source", "direct", 'A booking without a `source` is a "direct" one.'),
        only("status", 'bookings with the status "stayed"', "stayed"),
        without("source", 'bookings whose `source` is "agency"', "agency"),
        at_least("stars", "bookings at hotels with fewer than {} stars", 3, 4),
    ],
    shapes=[biggest("nights", "booking with the most nights")],
)
