"""Broadcasting a vector along the right axis of a table or an image."""

import math

import numpy as np

from arraygym.suites.authoring import task


@task(category="broadcasting", difficulty=1, whole_arrays=True)
class RebaseSeries:
    knobs = {
        "per_row": [True, False],
        "base": [0, -1, 1, -2, 2],
        "form": ["index", "ratio", "change", "difference"],
    }
    semantic = {"form": "change"}
    names = {"levels": ["history", "figures", "records"]}

    def ask(per_row, base, form):
        line = "row" if per_row else "column"
        nth = {0: "first", -1: "last", 1: "second", -2: "second-to-last", 2: "third"}[base]
        wanted = {
            "index": "as a percentage of the baseline, so that the baseline itself becomes 100",
            "ratio": "as a multiple of the baseline, so that the baseline itself becomes 1",
            "change": "as the percentage change from the baseline (a fall of a fifth is -20)",
            "difference": "as its signed distance from the baseline (negative if it is below)",
        }[form]
        return [
            f"""Each {line} of `levels` is the price history of one product: three or more positive
            numbers. To compare the products I take each one's {nth} price as its baseline. How do
            I express every price {wanted}? The shape should stay the same.""",
            f"""I weighed some seedlings at least three times and put the weights, all above zero,
            in `levels`, one {line} per plant. A plant's {nth} weighing is its baseline. Give me
            an array of the same shape that shows each weight {wanted}.""",
        ]

    def example():
        levels = np.array([[20, 25, 30, 10], [50, 40, 55, 100], [8, 10, 4, 16]])
        return levels

    def cases(rng, per_row):
        yield rng.integers(1, 21, (3, 4))
        yield rng.integers(1, 90, (5, 5))  # square, so the wrong axis raises no error
        yield rng.uniform(0.5, 9, (7, 3))
        yield rng.uniform(10, 500, (4, 11))
        yield rng.integers(1, 50, (1, 6) if per_row else (6, 1))
        yield rng.integers(1, 90, (50, 52))

    def stress(rng, per_row):
        for levels in [
            rng.integers(10**9, 10**12, (3, 5)),
            10**8 + rng.integers(0, 1000, (2, 6)),  # float32 loses these differences
            rng.uniform(0.01, 0.09, (4, 3)),
            10 ** rng.uniform(-2, 5, (2, 40)),
            np.full((1, 3), rng.integers(1, 9)),
        ]:
            yield levels if per_row else levels.T

    def reference(levels, per_row, base, form):
        baseline = levels[:, base, None] if per_row else levels[base]
        return {
            "index": 100 * levels / baseline,
            "ratio": levels / baseline,
            "change": 100 * (levels - baseline) / baseline,
            "difference": levels - baseline,
        }[form]

    def also_by_looking_up_each_baseline(levels, per_row, base, form):
        row, column = np.indices(levels.shape)
        baseline = levels[row, base] if per_row else levels[base, column]
        if form == "difference":
            return np.subtract(levels, baseline)
        ratio = np.divide(levels, baseline)
        return {"index": ratio * 100, "ratio": ratio, "change": ratio * 100 - 100}[form]

    def mistake_uses_one_baseline_for_every_series(levels, per_row, base, form):
        baseline = levels[0, base] if per_row else levels[base, 0]
        if form == "difference":
            return levels - baseline
        ratio = levels / baseline
        return {"index": ratio * 100, "ratio": ratio, "change": ratio * 100 - 100}[form]

    def mistake_divides_by_the_value_instead_of_the_baseline(levels, per_row, base, form):
        if form != "change":
            return NotImplemented
        return 100 * (levels - (levels[:, base, None] if per_row else levels[base])) / levels


@task(category="broadcasting", difficulty=1, whole_arrays=True)
class CalibrateChannels:
    knobs = {
        "layout": ["nchw", "nhwc", "cnhw", "hwcn"],
        "rule": ["scale_add", "subtract_scale", "subtract_divide"],
        "top": [None, 15, 31, 63],
    }
    semantic = {"rule": "subtract_scale"}
    names = {"pixels": ["raw", "capture"], "gain": ["factor", "scale"], "offset": ["bias", "shift"]}

    def ask(layout, rule, top):
        words = {"n": "frames", "c": "channels", "h": "height", "w": "width"}
        shape = ", ".join(words[letter] for letter in layout)
        steps = {
            "scale_add": "multiply by the channel's gain and then add its offset",
            "subtract_scale": "subtract the channel's offset and then multiply by its gain",
            "subtract_divide": "subtract the channel's offset and then divide by its gain",
        }[rule]
        limit = f"Finally, clip to the range 0 to {top}." if top else "Nothing is clipped."
        return [
            f"""My camera delivers `pixels` with shape ({shape}). For each channel, `gain` holds a
            positive gain and `offset` an offset. To calibrate a value I have to {steps}. {limit}
            How do I get the calibrated array, unrounded and in the same layout?""",
            f"""`pixels` is microscope data whose axes are ({shape}). Every channel has a positive
            gain and an offset of its own, listed in the vectors `gain` and `offset`. For each
            reading, {steps}. {limit} Keep the shape, and do not round.""",
        ]

    def example():
        pixels = np.array([[[[4, 8], [2, 6]], [[10, 0], [5, 1]]]])
        gain = np.array([0.5, 2.0])
        offset = np.array([1, -3])
        return pixels, gain, offset

    def cases(rng, layout):
        for n, c, h, w in [(1, 2, 2, 2), (3, 3, 3, 3), (2, 4, 5, 3), (4, 1, 2, 6), (2, 5, 1, 5)]:
            shape = {
                "nchw": (n, c, h, w),
                "nhwc": (n, h, w, c),
                "cnhw": (c, n, h, w),
                "hwcn": (h, w, c, n),
            }[layout]
            gain = rng.permutation([0.25, 0.5, 1.25, 2.0, 4.0])[:c]
            yield rng.integers(0, 40, shape), gain, rng.permutation([-7, -3, 2, 5, 9])[:c]
        for axis in range(4):
            shape = np.where(np.arange(4) == axis, 45, 1 + rng.integers(0, 2, 4))
            c = shape[layout.index("c")]
            yield rng.integers(0, 40, shape), rng.integers(1, 9, c) / 4, rng.integers(-7, 9, c)

    def stress(rng, layout, top):
        axes = ["nchw".index(letter) for letter in layout]
        # With a gain of 1, these land on each end of the clipping range and on both sides of it.
        ends = np.add.outer([0, top or 255], np.arange(-3, 4)).clip(0)
        pixels = np.tile(ends, (1, 3, 1, 1))
        yield pixels.transpose(axes), np.ones(3), rng.permutation([-2, 0, 2])
        pixels = rng.integers(0, 65536, (2, 9, 1, 3))
        yield pixels.transpose(axes), np.geomspace(1e-4, 1e4, 9), rng.integers(-20, 20, 9)
        pixels = 10**8 + rng.integers(0, 12, (1, 2, 3, 1))
        yield pixels.transpose(axes), rng.uniform(0.5, 1.5, 2), 10**8 + rng.integers(-3, 3, 2)
        yield rng.integers(4, 9, (1, 1, 1, 1)), rng.uniform(0.7, 1.3, 1), rng.integers(1, 4, 1)

    def reference(pixels, gain, offset, layout, rule, top):
        g, b = {
            "nchw": (gain[:, None, None], offset[:, None, None]),
            "nhwc": (gain, offset),
            "cnhw": (gain[:, None, None, None], offset[:, None, None, None]),
            "hwcn": (gain[:, None], offset[:, None]),
        }[layout]
        fixed = {
            "scale_add": pixels * g + b,
            "subtract_scale": (pixels - b) * g,
            "subtract_divide": (pixels - b) / g,
        }[rule]
        return np.clip(fixed, 0, top) if top else fixed

    def also_by_looking_up_each_channel(pixels, gain, offset, layout, rule, top):
        channel = np.indices(pixels.shape)[layout.index("c")]
        slope = (1 / gain if rule == "subtract_divide" else gain)[channel]
        fixed = slope * pixels + (1 if rule == "scale_add" else -slope) * offset[channel]
        return np.minimum(np.maximum(fixed, 0), top) if top else fixed

    def mistake_applies_the_steps_in_the_other_order(pixels, gain, offset, layout, rule, top):
        g, b = {
            "nchw": (gain[:, None, None], offset[:, None, None]),
            "nhwc": (gain, offset),
            "cnhw": (gain[:, None, None, None], offset[:, None, None, None]),
            "hwcn": (gain[:, None], offset[:, None]),
        }[layout]
        fixed = {
            "scale_add": (pixels + b) * g,
            "subtract_scale": pixels * g - b,
            "subtract_divide": pixels / g - b,
        }[rule]
        return np.clip(fixed, 0, top) if top else fixed


@task(category="broadcasting", difficulty=1)
class CompoundingTable:
    knobs = {
        "periods": [12, 1, 4, None],
        "percent": [True, False],
        "rate_rows": [True, False],
        "wanted": ["value", "interest", "deposit"],
    }
    semantic = {"wanted": "deposit"}
    names = {
        "amount": ["money", "capital"],
        "rates": ["yields", "offers"],
        "years": ["terms", "horizons"],
    }

    def ask(periods, percent, rate_rows, wanted):
        unit = "in percent (5 means 5%)" if percent else "as fractions (0.05 means 5%)"
        how = {
            12: "monthly, at a twelfth of the yearly rate",
            4: "quarterly, at a quarter of the yearly rate",
            1: "once a year",
            None: "continuously",
        }[periods]
        what = {
            "value": "what a deposit of `amount` grows to",
            "interest": "the interest alone that a deposit of `amount` earns in total",
            "deposit": "what must be deposited today to end up with `amount`",
        }[wanted]
        down, across = ("rate", "term") if rate_rows else ("term", "rate")
        return [
            f"""I am comparing savings accounts. `rates` lists nominal yearly rates {unit}, and
            `years` lists terms in whole years. Interest is compounded {how}. I need a table, with
            a row per {down} and a column per {across}, of {what}. Do not round.""",
            f"""A bank leaflet is to show {what}, for every pairing of a term from `years` (whole
            years) with a nominal annual rate from `rates`, given {unit}. The bank compounds {how}.
            Compute the unrounded 2-D array, in which each {down} has its own row.""",
        ]

    def example():
        amount = 1000
        rates = np.array([3.0, 6.0])
        years = np.array([1, 2, 10])
        return amount, rates, years

    def cases(rng, percent):
        for n, m in [(2, 3), (4, 4), (1, 5), (6, 1), (7, 3)]:
            rates = np.sort(rng.choice(np.arange(1, 25), n, replace=False)) / (
                2 if percent else 200
            )
            years = rng.choice(np.arange(1, 21), m, replace=False)
            yield 100 * int(rng.integers(1, 30)), rates, years

    def stress(rng, percent):
        unit = 1 if percent else 100
        yield 1, np.array([7.3, 0.0, 2.15, 7.3]) / unit, np.array([5, 0, 1, 5, 3])
        # Rates that are all under 1% must not be taken for fractions.
        yield int(rng.integers(10**9, 10**10)), rng.uniform(0.01, 0.9, 3) / unit, np.array([30, 2])
        yield int(rng.integers(101, 999)), rng.uniform([25, 3], [40, 9]) / unit, np.array([101, 60])
        yield int(rng.integers(2, 99)), rng.uniform(1, 9, 1) / unit, rng.integers(2, 9, 1)

    def reference(amount, rates, years, periods, percent, rate_rows, wanted):
        r, t = (rates[:, None], years) if rate_rows else (rates, years[:, None])
        if percent:
            r = r / 100
        if periods == 1:
            growth = (1 + r) ** t
        else:
            growth = (1 + r / periods) ** (periods * t) if periods else np.exp(r * t)
        return {
            "value": amount * growth,
            "interest": amount * (growth - 1),
            "deposit": amount / growth,
        }[wanted]

    def also_period_by_period(amount, rates, years, periods, percent, rate_rows, wanted):
        table = np.empty((len(rates), len(years)))
        for i, rate in enumerate(rates / 100 if percent else rates):
            step = 1 + rate / periods if periods else math.exp(rate)
            for j, term in enumerate(years):
                balance = amount
                for _ in range(term * (periods or 1)):
                    balance = balance / step if wanted == "deposit" else balance * step
                table[i, j] = balance - amount if wanted == "interest" else balance
        return table if rate_rows else table.T

    def mistake_uses_simple_interest(amount, rates, years, percent, rate_rows, wanted):
        gain = np.outer(rates, years) if rate_rows else np.outer(years, rates)
        if percent:
            gain = gain / 100
        return {
            "value": amount * (1 + gain),
            "interest": amount * gain,
            "deposit": amount / (1 + gain),
        }[wanted]
