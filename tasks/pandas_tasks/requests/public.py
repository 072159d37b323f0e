"""Settings in the public service: a clinic, a library and a college."""

from arraygym.suites.pandas_tasks.requests.histories import biggest, intervals
from arraygym.suites.pandas_tasks.requests.setting import Group, Measure, Setting, Table
from arraygym.suites.pandas_tasks.requests.steps import (
    banded,
    by_list,
    date_as_text,
    elapsed,
    exploded,
    filled,
    latest,
    only,
    over,
    repeats,
    untidy,
    without,
)

from .columns import BOOLEAN, DAYS, SINCE, VERSIONS, codes, days_after, ids, serial, words

CLINIC = Setting(
    name="clinic",
    openings=[
        "I manage an outpatient clinic.",
        "I am an analyst for a group of medical practices.",
    ],
    one="appointment",
    many="appointments",
    date="date",
    tables=[
        Table(
            "lookup",
            "patients",
            "is the patient register",
            patient_id=ids(501),
            age=[8, 23, 37, 52, 71, 84],
            insurer=words("Alba, Medica, Vitalis"),
            registered=SINCE,
        ),
        Table(
            "lookup",
            "doctors",
            "is the staff list",
            doctor=words("Abara, Brandt, Costa, Diaz, Evans, Fujii, Gill, Haddad, Ito, Jung"),
            specialty=words("cardiology, dermatology, neurology"),
            locum=BOOLEAN,
        ),
        Table(
            "events",
            "appointments",
            "is the diary",
            appointment_id=serial(1201),
            patient_id="patients",
            doctor="doctors",
            date=DAYS,
            wait_min=[5, 10, 12, 25, 40],
            fee=[40, 60, 85, 120],
            mode=words("in person, phone, video"),
            outcome=words("attended, cancelled, missed"),
        ),
    ],
    derived={
        "age_group": banded("age_group", "age", "The age groups are {}, by `age`.", 18, 60, 65)
    },
    groups=[
        Group("patient_id", "patient", "patients"),
        Group("doctor", "doctor", "doctors"),
        Group("specialty", "specialty", "specialties"),
        Group("insurer", "insurer", "insurers"),
        Group("age_group", "age group", "age groups"),
    ],
    measures=[
        Measure("fees", "total fee income", "sum", "fee"),
        Measure("avg_wait", "average wait in minutes", "mean", "wait_min"),
        Measure("max_wait", "maximum wait in minutes", "max", "wait_min"),
        Measure("patients", "number of different patients", "nunique", "patient_id"),
    ],
    steps=[
        repeats(
            "appointments",
            "A few appointments were saved more than once, as identical rows. Count each once.",
        ),
        latest(
            "registered",
            ["insurer"],
            "Patients who re-registered have more than one row in `patients`. "
            "The one with the latest `registered` date is current.",
        ),
        filled(
            "wait_min",
            0,
            "Reception leaves `wait_min` empty when there was no wait, so that means 0.",
            "avg_wait",
        ),
        date_as_text(),
        only("outcome", "appointments that were attended", "attended"),
        without("mode", "phone and video appointments", "phone", "video"),
        without("locum", "appointments with a locum", True),
    ],
    shapes=[intervals("patient_id"), biggest("wait_min", "appointment with the longest wait")],
)

LIBRARY = Setting(
    name="library",
    openings=[
        "I work for the city's public libraries.",
        "I am putting together our library's report.",
    ],
    one="loan",
    many="loans",
    date="borrowed",
    tables=[
        Table(
            "lookup",
            "members",
            "lists the card holders",
            member_id=ids(71),
            card=words("adult, child, student"),
            staff=BOOLEAN,
        ),
        Table(
            "lookup",
            "books",
            "is the catalogue",
            book_id=codes("B"),
            genres=words(
                "crime, history, travel, crime;history, history;travel, crime;humour;travel"
            ),
            language=words("English, Polish, Spanish"),
        ),
        Table(
            "events",
            "loans",
            "is the lending history",
            loan_id=serial(6001),
            member_id="members",
            book_id="books",
            borrowed=DAYS,
            returned=days_after("borrowed", [3, 7, 14, 21, 30, 44]),
            branch=words("central, harbour, hillside"),
            fine=[0.5, 1.0, 2.5, 4.0],
        ),
    ],
    derived={
        "days": elapsed(
            "days",
            "returned",
            "days",
            "A loan's length is the number of days from `borrowed` to `returned`.",
        ),
        "genre": exploded("genre", "genres"),
    },
    groups=[
        Group("member_id", "member", "members"),
        Group("book_id", "book", "books"),
        Group("branch", "branch", "branches"),
        Group("card", "card type", "card types"),
        Group("genre", "genre", "genres", overlapping=True),
    ],
    measures=[
        Measure("avg_days", "average loan length", "mean", "days"),
        Measure("fines", "total income from fines", "sum", "fine"),
        Measure("avg_fine", "average fine per loan", "mean", "fine"),
        Measure("borrowers", "number of different borrowers", "nunique", "member_id"),
    ],
    steps=[
        repeats(
            "loans",
            "The self-service desks logged some loans more than once, identically. "
            "Count each loan once.",
        ),
        untidy("branch", "`branch` is not written consistently."),
        filled("fine", 0, "An empty `fine` is a fine of 0.", "avg_fine"),
        without("returned", "loans that have not been returned yet", None),
        without("staff", "loans to staff", True),
        only("language", "loans of books in {}"),
    ],
    shapes=[intervals("member_id"), biggest("days", "longest loan")],
)

COLLEGE = Setting(
    name="college",
    openings=[
        "I work in the exams office of a college.",
        "I keep the records of an evening school.",
    ],
    one="exam",
    many="exams",
    date="taken",
    tables=[
        Table(
            "lookup",
            "students",
            "is the roll",
            student_id=ids(901),
            campus=words("City, Park, River"),
            enrolment=words("exchange, full-time, part-time"),
        ),
        Table(
            "lookup",
            "courses",
            "comes from the prospectus",
            course=codes("C"),
            faculty=words("arts, business, science"),
            year=[1, 2, 3],
        ),
        Table(
            "events",
            "exams",
            "has each exam that a student took",
            exam_id=serial(101),
            student_id="students",
            course="courses",
            taken=DAYS,
            score=[28, 45, 57, 64, 72, 90],
            format=words("oral, practical, written"),
            marking=VERSIONS,
            resit=BOOLEAN,
        ),
        Table(
            "few",
            "incidents",
            "logs reports of misconduct",
            exam_id="exams",
            report=words("copying, notes, phone"),
        ),
    ],
    derived={
        "passed": over(
            "passed",
            "score",
            "A pass is a `score` above {}, and the pass rate is a fraction from 0 to 1.",
            40,
            50,
            60,
        )
    },
    groups=[
        Group("student_id", "student", "students"),
        Group("course", "course", "courses"),
        Group("campus", "campus", "campuses"),
        Group("faculty", "faculty", "faculties"),
        Group("format", "exam format", "exam formats"),
    ],
    measures=[
        Measure("avg_score", "average score", "mean", "score"),
        Measure("median_score", "median score", "median", "score"),
        Measure("pass_rate", "pass rate", "mean", "passed"),
        Measure("candidates", "number of different students", "nunique", "student_id"),
    ],
    steps=[
        latest(
            "marking",
            ["score"],
            "A re-marked exam has several rows with the same `exam_id`. "
            "The one with the highest `marking` number stands.",
        ),
        untidy("course", "The `course` code in `exams` was entered by hand."),
        filled(
            "score",
            0,
            "A missing `score` means that nothing was handed in, and counts as 0.",
            "avg_score",
            "median_score",
        ),
        without("resit", "resits", True),
        without("enrolment", "exams taken by exchange students", "exchange"),
        only("year", "exams in year-{} courses"),
        by_list("incidents", "exams with a report of misconduct"),
    ],
    shapes=[biggest("score", "exam with the best score")],
)
