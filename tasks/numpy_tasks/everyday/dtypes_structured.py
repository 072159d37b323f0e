"""Integer types and structured arrays."""

import numpy as np
from numpy.lib import recfunctions

from arraygym.suites.authoring import Code, task


@task(category="dtypes", difficulty=1, typed=True)
class CombineWithoutWraparound:
    knobs = {
        "kind": [
            Code("np.uint8", say="uint8", low=0, high=255),
            Code("np.int8", say="int8", low=-128, high=127),
            Code("np.uint16", say="uint16", low=0, high=65535),
            Code("np.int16", say="int16", low=-32768, high=32767),
        ],
        "add": [True, False],
        "gain": [1, 2, 3],
        "overflow": ["clip", "keep", "zero"],
    }
    semantic = {"overflow": "keep"}
    names = {"base": ["first", "original", "main"], "layer": ["second", "overlay", "extra"]}

    def ask(kind, add, gain, overflow):
        formula = f"`base {'+' if add else '-'} {'' if gain == 1 else f'{gain} * '}layer`"
        rule = {
            "clip": "stick at the nearest value that the type can hold",
            "keep": "keep the value from `base` instead",
            "zero": "be set to 0",
        }[overflow]
        return [
            f"""`base` and `layer` are {kind} images of the same shape. When I compute {formula},
            some pixels wrap around. Pixels whose true result does not fit in {kind} should {rule},
            and all others should be exact. The result must be an array of dtype {kind}.""",
            f"""I have two equally shaped blocks of raw {kind} samples and want {formula} as it
            would come out with unlimited integers, stored in an array that is again {kind}. Any
            entry that would then be out of range has to {rule}.""",
        ]

    def example():
        base = np.array([[10, 200, 255], [128, 0, 90]], dtype=np.uint8)
        layer = np.array([[20, 100, 1], [127, 0, 180]], dtype=np.uint8)
        return base, layer

    def cases(rng, kind, add, gain):
        for shape in [(2, 4), (12, 15), (1, 9), (6, 6)]:
            base, layer = rng.integers(kind.low, kind.high + 1, (2, *shape))
            yield base.astype(kind), (layer // rng.integers(1, 4, shape)).astype(kind)
        ends = np.array([kind.low, kind.low + gain, 0, 1, kind.high - gain, kind.high], dtype=kind)
        yield tuple(np.meshgrid(ends, rng.permutation(ends)))

    def stress(rng, kind, add, gain):
        # True results on each end of the range and on both sides of it, where `base` allows.
        exact = np.add.outer([kind.low, kind.high], [-2, -1, 0, 1, 2]).reshape(-1, 1)
        reach = (kind.high - kind.low) // gain
        for steps in [np.arange(-3, 4), rng.integers(-reach, reach, 8), [-reach, reach - 1, reach]]:
            layer = np.tile(np.clip(steps, kind.low, kind.high), (len(exact), 1))
            base = exact - gain * layer if add else exact + gain * layer
            yield base.clip(kind.low, kind.high).astype(kind), layer.astype(kind)
        yield np.full((1, 1), kind.high, dtype=kind), np.full((1, 1), kind.high, dtype=kind)

    def reference(base, layer, kind, add, gain, overflow):
        change = layer.astype(np.int64) if gain == 1 else gain * layer.astype(np.int64)
        exact = base + change if add else base - change
        if overflow == "clip":
            return np.clip(exact, kind.low, kind.high).astype(kind)
        fits = (exact >= kind.low) & (exact <= kind.high)
        return np.where(fits, exact, base if overflow == "keep" else 0).astype(kind)

    def also_with_python_integers(base, layer, kind, add, gain, overflow):
        combined = np.zeros_like(base)
        for index in np.ndindex(base.shape):
            exact = int(base[index]) + (gain if add else -gain) * int(layer[index])
            if exact in range(kind.low, kind.high + 1):
                combined[index] = exact
            else:
                combined[index] = {
                    "clip": kind.low if exact < 0 else kind.high,
                    "keep": base[index],
                    "zero": 0,
                }[overflow]
        return combined

    def mistake_checks_the_range_after_the_overflow(base, layer, kind, add, gain, overflow):
        wrapped = base + gain * layer if add else base - gain * layer
        if overflow == "clip":
            return np.clip(wrapped, kind.low, kind.high).astype(kind)
        fits = (wrapped >= kind.low) & (wrapped <= kind.high)
        return np.where(fits, wrapped, base if overflow == "keep" else 0).astype(kind)

    def mistake_leaves_the_result_in_a_wider_type(base, layer, kind, add, gain, overflow):
        exact = base + (gain if add else -gain) * layer.astype(np.int64)
        if overflow == "clip":
            return np.clip(exact, kind.low, kind.high)
        fits = (exact >= kind.low) & (exact <= kind.high)
        return np.where(fits, exact, base if overflow == "keep" else 0)


@task(category="dtypes", difficulty=2, function="storage_plan")
class NarrowestIntegerType:
    knobs = {
        "policy": ["either", "signed", "offset"],
        "per_column": [True, False],
        "reserve": [False, True],
        "form": ["names", "bits", "bytes"],
    }
    semantic = {"policy": "signed"}
    names = {"table": ["counters", "block", "data"]}

    def ask(policy, per_column, reserve, form):
        line = "column" if per_column else "row"
        rule = {
            "either": f"The type is unsigned if the {line} has no negative value, else signed.",
            "signed": "Only signed types are allowed.",
            "offset": f"The {line}'s minimum is subtracted from it first, and the type is always "
            "unsigned.",
        }[policy]
        if reserve:
            rule += " A type's largest value is kept as a marker, so nothing stored may equal it."
        wanted = {
            "names": f"each {line}'s type name as a string, such as "
            f"'{'int16' if policy == 'signed' else 'uint16'}'",
            "bits": f"the number of bits of each {line}'s type",
            "bytes": f"how many bytes the entries of each {line} then take up in total",
        }[form]
        return [
            f"""To save memory I will store each {line} of the int64 array `table` in the narrowest
            integer type (8, 16, 32 or 64 bits) that holds all its values. {rule} Return {wanted},
            in {line} order. No value exceeds 2**40 in magnitude.""",
            f"""A file format lets me pick a width of 8, 16, 32 or 64 bits for every {line} of
            `table`, whose integers lie within ±2**40, and I always pick the smallest that loses
            nothing. {rule} I need a sequence that gives {wanted}.""",
        ]

    def example():
        table = np.array([[0, -128, 256, -1], [255, 127, 12, 40000], [7, 0, 3, 5]])
        return table

    def cases(rng, per_column):
        lines = rng.integers(0, rng.permutation([90, 250, 3000, 90000]), (3, 4))
        lines[0, rng.integers(4)] *= -1
        yield lines if per_column else lines.T
        for bits in [8, 16, 32]:
            half = 2 ** (bits - 1)
            highs = [half - 2, half - 1, half, 2 * half - 2, 2 * half - 1, 2 * half]
            lines = np.array(
                [[low, high, 1] for low in [0, -1, -half, -half - 1] for high in highs]
            )
            lines = rng.permuted(rng.permutation(lines), axis=1).T
            yield lines if per_column else lines.T
        lines = rng.integers(0, 100, (5, 5)) + [0, 70000, -300, 2**39, -(2**31)]
        yield lines if per_column else lines.T
        yield rng.integers(-200, 300, (1, 6) if per_column else (6, 1))

    def stress(rng, per_column):
        halves = [2**7, 2**15, 2**31]
        lows = rng.integers(2**35, 2**39, 2) * [1, -1]
        for lines in [
            [[low, low + 2 * half + by] for low in lows for half in halves for by in (-2, -1, 0)],
            [[by - half, high] for half in halves for by in (-1, 0, 1) for high in (-1, -100)],
            [[0], [-1], [127], [128], [255], [256], [-128], [-129], [2**40], [-(2**40)]],
            [[2**40, 0, -(2**40)]],
            [[0] * 39 + [70000], [-129] + [5] * 39, [0] * 40],
        ]:
            table = rng.permutation(lines)
            yield table.T if per_column else table

    def reference(table, policy, per_column, reserve, form):
        plan = []
        for line in table.T if per_column else table:
            low, high = int(line.min()), int(line.max())
            if policy == "offset":
                low, high = 0, high - low
            if policy == "either":
                prefix = "int" if low < 0 else "uint"
            for bits in (8, 16, 32, 64):
                name = {
                    "either": f"{prefix}{bits}",
                    "signed": f"int{bits}",
                    "offset": f"uint{bits}",
                }[policy]
                info = np.iinfo(name)
                if info.min <= low and (high < info.max if reserve else high <= info.max):
                    break
            plan.append({"names": name, "bits": bits, "bytes": bits // 8 * len(line)}[form])
        return np.array(plan)

    def also_by_trying_the_casts(table, policy, per_column, reserve, form):
        plan = []
        for line in table.T if per_column else table:
            if policy == "offset":
                line = line - line.min()
            letter = "i" if policy == "signed" else "i" if (line < 0).any() else "u"
            needed = np.append(line, line.max() + 1) if reserve else line
            casts = (needed.astype(f"{letter}{size}") for size in (1, 2, 4, 8))
            chosen = next(cast.dtype for cast in casts if (cast == needed).all())
            plan.append(
                {
                    "names": chosen.name,
                    "bits": 8 * chosen.itemsize,
                    "bytes": line.astype(chosen).nbytes,
                }[form]
            )
        return plan

    def mistake_is_off_by_one_at_the_top_of_the_range(table, policy, per_column, reserve, form):
        plan = []
        for line in table.T if per_column else table:
            if policy == "offset":
                line = line - line.min()
            signed = True if policy == "signed" else bool(line.min() < 0)
            top = int(line.max()) - 1 if reserve else int(line.max())
            largest = max(top, -int(line.min()))
            bits = next(b for b in (8, 16, 32, 64) if largest <= 2 ** (b - signed))
            name = f"int{bits}" if signed else f"uint{bits}"
            plan.append({"names": name, "bits": bits, "bytes": bits // 8 * len(line)}[form])
        return plan


@task(category="dtypes", difficulty=1, typed=True)
class SelectRecordFields:
    knobs = {
        "field": ["qty", "price"],
        "test": ["<", "<=", ">", ">="],
        "keep": [["price", "id"], ["id", "qty"], ["qty", "id"], ["id", "price", "qty"]],
        "plain": [False, True],
    }
    semantic = {"plain": True}
    names = {"records": ["items", "rows", "entries"], "limit": ["cutoff", "threshold"]}

    def ask(field, test, keep, plain):
        relation = {"<": "below", "<=": "at most", ">": "above", ">=": "at least"}[test]
        fields = ", ".join(map(repr, keep[:-1])) + f" and {keep[-1]!r}"
        wanted = (
            f"an ordinary 2-D float64 array with a row per record and the columns {fields}"
            if plain
            else f"a structured array with only the fields {fields} (dtypes unchanged)"
        )
        return [
            f"""My stock list `records` is a structured array with the fields 'id', 'qty' and
            'price'. I want the records whose {field!r} is {relation} `limit`, as {wanted}, in that
            order. The records keep their order, and there may be none.""",
            f"""`records` holds order lines as a NumPy structured array ('id', 'qty', 'price'). How
            do I export {wanted}, arranged as listed? It should cover just the lines with a
            {field!r} that is {relation} `limit`, if any, without reordering them.""",
        ]

    def example():
        records = np.array(
            [(17, 3, 2.5), (4, 12, 9.0), (9, 5, 1.25), (2, 0, 30.0)],
            dtype=[("id", "i4"), ("qty", "i2"), ("price", "f8")],
        )
        limit = 5
        return records, limit

    def cases(rng, field):
        for count, limit in [(5, 6), (30, 4), (1, 7), (6, -1), (4, 50), (12, 9)]:
            records = np.zeros(count, dtype=[("id", "i4"), ("qty", "i2"), ("price", "f8")])
            records["id"] = rng.permutation(90)[:count] + 10
            records["qty"] = rng.integers(0, 13, count)
            records["price"] = rng.integers(1, 26, count) / 2
            if 0 < limit < 13:
                records[field][rng.integers(count)] = limit
            yield records, limit

    def stress(rng, field):
        for limit, count in [(0, 9), (30000, 9), (int(rng.integers(200, 999)), 40)]:
            records = np.zeros(count, dtype=[("id", "i4"), ("qty", "i2"), ("price", "f8")])
            records["id"] = 2**31 - 1 - rng.integers(0, 6, count)
            records["qty"] = rng.integers(0, 32768, count)
            records["price"] = rng.uniform(0, 10**5, count)
            gaps = [-1, 0, 1] if field == "qty" else [-1, -(2.0**-30), 0, 2.0**-30, 0.01, 1]
            records[field] = (limit + rng.permutation(np.resize(gaps, count))).clip(0)
            yield np.append(records, records[:2]), limit
        yield np.zeros(2, dtype=records.dtype), 0

    def reference(records, limit, field, test, keep, plain):
        wanted = {
            "<": records[field] < limit,
            "<=": records[field] <= limit,
            ">": records[field] > limit,
            ">=": records[field] >= limit,
        }[test]
        if plain:
            return np.column_stack([records[name][wanted] for name in keep]).astype(np.float64)
        return recfunctions.repack_fields(records[wanted][keep])

    def also_record_by_record(records, limit, field, test, keep, plain):
        signs = {"<": [-1], "<=": [-1, 0], ">": [1], ">=": [0, 1]}[test]
        chosen = [
            tuple(record[name] for name in keep)
            for record in records
            if np.sign(record[field] - limit) in signs
        ]
        if plain:
            return np.array(chosen, dtype=float).reshape(-1, len(keep))
        return np.array(chosen, dtype=[(name, records.dtype[name]) for name in keep])

    def mistake_misplaces_records_at_the_limit(records, limit, field, test, keep, plain):
        wanted = {
            "<": records[field] <= limit,
            "<=": records[field] < limit,
            ">": records[field] >= limit,
            ">=": records[field] > limit,
        }[test]
        if plain:
            return np.column_stack([records[name][wanted] for name in keep]).astype(np.float64)
        return recfunctions.repack_fields(records[wanted][keep])


@task(category="dtypes", difficulty=2, typed=True)
class InsertComputedField:
    knobs = {
        "running": [False, True],
        "place": ["end", "front", "second"],
        "kind": ["int64", "int32", "float64"],
        "drop": [None, "cents", "qty"],
    }
    semantic = {"running": True}
    names = {"lines": ["ledger", "sales", "entries"]}

    def ask(running, place, kind, drop):
        content = (
            "the running total of 'qty' times 'cents' up to and including each record"
            if running
            else "each record's 'qty' times its 'cents'"
        )
        where = {
            "end": "as the last field",
            "front": "as the first field",
            "second": "right after 'sku'",
        }[place]
        others = f"Leave out {drop!r}; the other fields" if drop else "The existing fields"
        return [
            f"""The structured array `lines` is an invoice with the fields 'sku' (text), 'qty' and
            'cents' (both int16). I need a new structured array with an extra {kind} field 'total'
            {where}, holding {content}. The totals must be exact, and they do fit in {kind}.
            {others} keep their order, dtypes and values.""",
            f"""A till exports `lines`, a structured array of a string 'sku' and the int16 fields
            'qty' and 'cents'. How can I get a copy in which a field called 'total', of dtype
            {kind}, comes {where}? It should contain {content}, which can be too large for int16
            but not for {kind}. {others} stay just as they are.""",
        ]

    def example():
        lines = np.array(
            [("A1", 3, 250), ("B22", 40, 1999), ("C3", -1, 500)],
            dtype=[("sku", "U4"), ("qty", "i2"), ("cents", "i2")],
        )
        return lines

    def cases(rng):
        for count, most in [(3, 60), (25, 400), (1, 300), (8, 5), (10, 1000)]:
            lines = np.zeros(count, dtype=[("sku", "U4"), ("qty", "i2"), ("cents", "i2")])
            lines["sku"] = [f"{rng.choice(list('ABCK'))}{rng.integers(200)}" for _ in range(count)]
            lines["qty"] = rng.integers(-3, most, count)
            lines["cents"] = rng.integers(1, 30 * most, count)
            yield lines

    def stress(rng, kind):
        most = 32767
        for pairs in [
            [(most, most), (-most - 1, most), (0, most), (most, most - 2), (-1, 1), (5, 0)],
            [(-most - 1, most)],
            # The running total passes 32 bits wherever the type of the field has room for it.
            rng.integers(most - 99, most, (2 if kind == "int32" else 9, 2)).tolist(),
            [(7, 300)] * 3,
        ]:
            skus = rng.choice(["ZZ99", "a", "0042", "B 7"], len(pairs))
            records = [(sku, *pair) for sku, pair in zip(skus, pairs, strict=True)]
            yield np.array(records, dtype=[("sku", "U4"), ("qty", "i2"), ("cents", "i2")])

    def reference(lines, running, place, kind, drop):
        kept = {None: ["sku", "qty", "cents"], "cents": ["sku", "qty"], "qty": ["sku", "cents"]}[
            drop
        ]
        layout = [(name, lines.dtype[name]) for name in kept]
        if place == "end":
            layout.append(("total", kind))
        else:
            layout.insert(0 if place == "front" else 1, ("total", kind))
        extended = np.empty(len(lines), dtype=layout)
        for name in kept:
            extended[name] = lines[name]
        cost = lines["qty"].astype(np.int64) * lines["cents"]
        extended["total"] = cost.cumsum() if running else cost
        return extended

    def also_from_tuples(lines, running, place, kind, drop):
        order = [name for name in lines.dtype.names if name != drop]
        order.insert({"end": len(order), "front": 0, "second": 1}[place], "total")
        rows, total = [], 0
        for sku, qty, cents in lines.tolist():
            total = total + qty * cents if running else qty * cents
            record = {"sku": sku, "qty": qty, "cents": cents, "total": total}
            rows.append(tuple(record[name] for name in order))
        types = dict(lines.dtype.descr, total=kind)
        return np.array(rows, dtype=[(name, types[name]) for name in order])

    def mistake_multiplies_in_int16(lines, running, place, kind, drop):
        cost = lines["qty"] * lines["cents"]
        total = (cost.cumsum() if running else cost).astype(kind)
        order = [name for name in lines.dtype.names if name != drop]
        order.insert({"end": len(order), "front": 0, "second": 1}[place], "total")
        return recfunctions.append_fields(lines, "total", total, usemask=False)[order]
