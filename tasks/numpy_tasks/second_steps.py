"""The second steps of the chained questions. A family writes out its own first step.

Each step takes the vector that the first step leaves. Its `plain` code does the same to a list.
"""

from arraygym.suites.authoring import Code


def step(source, plain, say, again, imports=""):
    """`{0}` stands for the vector: its variable in the code, and its name in the two wordings."""
    return Code(source, say=say, again=again, plain=Code(plain, imports=imports))


def on(variable, steps="", in_order=""):
    """The named `STEPS`, reading `variable`. Those `in_order` go wrong if they are done first."""
    named = {name: STEPS[name] for name in f"{steps} {in_order}".split()}
    return [
        Code(
            each.source.format(variable),
            say=each.say,
            again=each.again,
            plain=Code(each.plain.source.format(variable), imports=each.plain.imports),
            order_matters=name in in_order.split(),
        )
        for name, each in named.items()
    ]


def wordings(first, again, them, then):
    """`first` and `again` ask for the first step, and `them` names what it leaves."""
    return [
        f"{first}, then {then.say.format(them)}.",
        f"How do I {again}, and then {then.again.format(them)}?",
    ]


STEPS = {
    "total": step("{0}.sum()", "sum({0})", "give the sum of {0}", "add up {0}"),
    "mean": step("{0}.mean()", "sum({0}) / len({0})", "give the mean of {0}", "average {0}"),
    "median": step(
        "np.median({0})",
        "statistics.median({0})",
        "give the median of {0}",
        "find the median of {0}",
        "import statistics",
    ),
    "deviation": step(
        "{0}.std()",
        "statistics.pstdev({0})",
        "give the population standard deviation of {0}",
        "get the population standard deviation of {0}",
        "import statistics",
    ),
    "largest": step("{0}.max()", "max({0})", "give the largest of {0}", "find the maximum of {0}"),
    "smallest": step(
        "{0}.min()", "min({0})", "give the smallest of {0}", "find the minimum of {0}"
    ),
    "span": step(
        "{0}.max() - {0}.min()",
        "max({0}) - min({0})",
        "give the largest of {0} minus the smallest",
        "get the range (maximum minus minimum) of {0}",
    ),
    "sum_of_squares": step(
        "np.sum({0} ** 2)",
        "sum(v * v for v in {0})",
        "give the sum of the squares of {0}",
        "add up the squares of {0}",
    ),
    "count": step("{0}.size", "len({0})", "count {0}", "get the number of {0}"),
    "count_positive": step(
        "np.count_nonzero({0} > 0)",
        "sum(v > 0 for v in {0})",
        "count how many of {0} are positive",
        "find how many of {0} are greater than 0",
    ),
    "count_negative": step(
        "np.count_nonzero({0} < 0)",
        "sum(v < 0 for v in {0})",
        "count how many of {0} are negative",
        "find how many of {0} are less than 0",
    ),
    "count_zeros": step(
        "np.count_nonzero({0} == 0)",
        "{0}.count(0)",
        "count how many of {0} are 0",
        "find how many of {0} equal 0",
    ),
    "running_total": step(
        "np.cumsum({0})",
        "list(accumulate({0}))",
        "give the running total of {0}",
        "get the cumulative sum of {0}",
        "from itertools import accumulate",
    ),
    "running_maximum": step(
        "np.maximum.accumulate({0})",
        "list(accumulate({0}, max))",
        "give the running maximum of {0}",
        "get the cumulative maximum of {0}",
        "from itertools import accumulate",
    ),
    "differences": step(
        "np.diff({0})",
        "[w - v for v, w in pairwise({0})]",
        "give the differences between consecutive values (each minus the one before)",
        "get the change from each of {0} to the next",
        "from itertools import pairwise",
    ),
    "ascending": step(
        "np.sort({0})",
        "sorted({0})",
        "sort {0} from smallest to largest",
        "sort {0} in ascending order",
    ),
    "descending": step(
        "np.sort({0})[::-1]",
        "sorted({0}, reverse=True)",
        "sort {0} from largest to smallest",
        "sort {0} in descending order",
    ),
    "reversed": step(
        "{0}[::-1]", "list(reversed({0}))", "reverse the order of {0}", "put {0} in reverse order"
    ),
    "unique": step(
        "np.unique({0})",
        "sorted(set({0}))",
        "give the unique values among {0}, in ascending order",
        "get the sorted unique values among {0}",
    ),
    "absolute": step(
        "np.abs({0})",
        "[abs(v) for v in {0}]",
        "take the absolute value of each of {0}",
        "take absolute values",
    ),
    "squares": step("{0} ** 2", "[v * v for v in {0}]", "square each of {0}", "square {0}"),
    "roots": step(
        "np.sqrt({0})",
        "[v**0.5 for v in {0}]",
        "take the square root of each",
        "get the square root of each of {0}",
    ),
    "shares": step(
        "{0} / {0}.sum()",
        "[v / sum({0}) for v in {0}]",
        "divide {0} by their sum",
        "divide each of {0} by their total",
    ),
    "centred": step(
        "{0} - {0}.mean()",
        "[v - sum({0}) / len({0}) for v in {0}]",
        "subtract the mean of {0} from each of them",
        "centre {0} by subtracting their mean",
    ),
    "positive_ones": step(
        "{0}[{0} > 0]",
        "[v for v in {0} if v > 0]",
        "keep only the positive values",
        "keep only the values that are greater than 0",
    ),
    "negatives_to_zero": step(
        "np.maximum({0}, 0)",
        "[max(v, 0) for v in {0}]",
        "replace the negative values with 0",
        "set the negative values to 0",
    ),
    "every_other": step(
        "{0}[::2]",
        "[v for i, v in enumerate({0}) if i % 2 == 0]",
        "take every second one of {0}, starting with the first",
        "keep every other one of {0}, starting with the first",
    ),
    "first_three": step(
        "{0}[:3]",
        "[{0}[i] for i in range(3)]",
        "take the first 3 of {0}",
        "keep only the first 3 of {0}",
    ),
    "last_two": step(
        "{0}[-2:]", "[{0}[-2], {0}[-1]]", "take the last 2 of {0}", "keep only the last 2 of {0}"
    ),
    "doubled": step("{0} * 2", "[v + v for v in {0}]", "double each of {0}", "multiply {0} by 2"),
    "capped": step(
        "np.minimum({0}, 5)",
        "[min(v, 5) for v in {0}]",
        "replace the values above 5 with 5",
        "cap {0} at 5",
    ),
    "rounded_down": step(
        "np.floor({0})",
        "[v // 1 for v in {0}]",
        "round each of {0} down to a whole number",
        "take the floor of each of {0}",
    ),
}
