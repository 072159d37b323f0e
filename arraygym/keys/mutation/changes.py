"""Make the one-change mutants of a solution."""

from __future__ import annotations

import ast
import copy
import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

_OPERATORS: dict[type, tuple[type, ...]] = {
    ast.Add: (ast.Sub,),
    ast.Sub: (ast.Add,),
    ast.Mult: (ast.Div, ast.Add),
    ast.Div: (ast.Mult, ast.FloorDiv),
    ast.FloorDiv: (ast.Div, ast.Mod),
    ast.Mod: (ast.FloorDiv,),
    ast.Pow: (ast.Mult,),
    ast.MatMult: (ast.Mult,),
    ast.BitAnd: (ast.BitOr,),
    ast.BitOr: (ast.BitAnd, ast.BitXor),
    ast.BitXor: (ast.BitOr,),
    ast.LShift: (ast.RShift,),
    ast.RShift: (ast.LShift,),
    ast.And: (ast.Or,),
    ast.Or: (ast.And,),
    ast.Lt: (ast.LtE, ast.Gt),
    ast.LtE: (ast.Lt, ast.GtE, ast.Eq),
    ast.Gt: (ast.GtE, ast.Lt),
    ast.GtE: (ast.Gt, ast.LtE, ast.Eq),
    ast.Eq: (ast.NotEq, ast.GtE, ast.LtE),
    ast.NotEq: (ast.Eq, ast.Gt, ast.Lt),
    ast.In: (ast.NotIn,),
    ast.NotIn: (ast.In,),
}
_CONFUSED = [
    group.split("/")
    for group in """min/max amin/amax argmin/argmax minimum/maximum fmin/fmax nanmin/nanmax any/all
    floor/ceil/trunc/round sum/mean mean/median sum/prod std/var cumsum/cumprod zeros/ones triu/tril
    zeros_like/ones_like hstack/vstack fliplr/flipud sin/cos real/imag repeat/tile sort/argsort
    sort/unique logical_and/logical_or left/right C/F""".split()
]
_CONFUSED_IN_PANDAS = [
    group.split("/")
    for group in """idxmin/idxmax nlargest/nsmallest first/last head/tail ffill/bfill cummin/cummax
    size/count count/nunique isna/notna isnull/notnull left/inner/outer min/dense/average/first
    startswith/endswith/contains match/fullmatch/contains lower/upper strip/lstrip/rstrip ge/gt
    le/lt eq/ne where/mask diff/pct_change index/columns loc/iloc agg/transform split/rsplit
    tz_localize/tz_convert day/dayofweek/dayofyear month/quarter rolling/expanding cut/qcut
    backward/forward/nearest""".split()
]
_KEYWORDS_IN_PANDAS = {
    "sort_values": "ascending=False na_position='first'",
    "sort_index": "ascending=False",
    "merge": "how='left' how='outer'",
    "join": "how='inner'",
    "groupby": "dropna=False sort=False",
    "drop_duplicates": "keep='last' keep=False",
    "duplicated": "keep='last' keep=False",
    "value_counts": "dropna=False",
    "nunique": "dropna=False",
    "rank": "method='min' ascending=False",
    "dropna": "how='all'",
    "rolling": "min_periods=1 center=True",
    "cut": "right=False",
    "between": "inclusive='neither'",
    "contains": "case=False",
    "concat": "ignore_index=True",
    "std": "ddof=0",
    "var": "ddof=0",
}
"""What people add to a call that should have kept its defaults."""
_CONVERSIONS = """astype convert_dtypes to_numeric to_datetime to_timedelta Categorical as_unit
infer_objects""".split()
_MODULE = re.compile(r"(np|numpy|pd|pandas|scipy|math)(\.\w+)*")
"""A module in the place of a value is no slip that anyone makes, and can crash NumPy."""
_TAKE_A_COUNT = ("range", "arange")


class Mutant(NamedTuple):
    change: str
    source: str
    converts: bool = False
    """It drops a conversion, or a `dtype`."""


def mutants(source: str, examples: Mapping[str, str], *, pandas: bool = False) -> Iterator[Mutant]:
    """`examples` has, for each input's name, an expression for its value in the example."""
    # Writing out a tree is the slow part, so only the changed statement is written anew.
    trees = [ast.Module([statement], []) for statement in ast.parse(source).body]
    texts = [ast.unparse(tree) for tree in trees]
    for at, tree in enumerate(trees):
        seen = {texts[at]}
        for parent, field, index, node in list(places(tree)):
            others = _in_pandas(node) if pandas else ()
            for new in [*_replacements(node, parent, examples), *others]:
                put(parent, field, index, new)
                text = ast.unparse(tree)
                put(parent, field, index, node)
                if text not in seen:
                    seen.add(text)
                    mutated = "\n".join([*texts[:at], text, *texts[at + 1 :]])
                    # A dict of dtypes loses one of its entries.
                    converts = _unconverts(parent if isinstance(node, ast.Dict) else node, new)
                    yield Mutant(_change(node, new, parent, examples), mutated, converts)


def _unconverts(old: ast.AST, new: ast.AST) -> bool:
    if not isinstance(old, ast.Call):
        return False
    if getattr(new, "func", None) is old.func:
        return "dtype" in _keywords(old) - _keywords(new)
    return _called(old) in _CONVERSIONS


def _called(call: ast.Call) -> str:
    return str(getattr(call.func, "attr", getattr(call.func, "id", "")))


def _keywords(call: Any) -> set[str]:
    return {keyword.arg for keyword in call.keywords}


def _change(old: ast.AST, new: ast.AST, parent: ast.AST, examples: Mapping[str, str]) -> str:
    if isinstance(old, ast.Name) and old.id in examples and not isinstance(new, ast.BinOp):
        return f"{old.id} -> its example value, in {short(parent)}"
    context = f", in {short(parent)}" if isinstance(old, (ast.Constant, ast.Name)) else ""
    return f"{short(old)} -> {short(new)}{context}"


def short(node: ast.AST) -> str:
    text = ast.unparse(node).partition("\n")[0]
    return text if len(text) <= 120 else f"{text[:58]} ... {text[-57:]}"


def places(parent: ast.AST) -> Iterator[tuple[ast.AST, str, int | None, ast.AST]]:
    for field, value in ast.iter_fields(parent):
        for index, node in enumerate(value) if isinstance(value, list) else [(None, value)]:
            if isinstance(node, ast.AST) and not isinstance(node, (ast.Assert, ast.JoinedStr)):
                yield parent, field, index, node
                yield from places(node)


def put(parent: ast.AST, field: str, index: int | None, node: ast.AST) -> None:
    if index is None:
        setattr(parent, field, node)
    else:
        getattr(parent, field)[index] = node


def with_fields(node: ast.AST, **fields: Any) -> ast.AST:
    changed = copy.copy(node)
    vars(changed).update(fields)
    return changed


def _replacements(node: ast.AST, parent: ast.AST, examples: Mapping[str, str]) -> Iterator[ast.AST]:
    match node:
        case ast.Constant(value):
            yield from map(literal, near(value))
        case ast.Name(name, ast.Load()) if name in examples:
            yield ast.parse(examples[name], mode="eval").body
        case ast.Name(name, ast.Load()) if getattr(parent, "func", None) is node:
            yield from (ast.Name(other, ast.Load()) for other in _confused(name))
        case ast.Attribute(value, name, ast.Load()):
            yield from (with_fields(node, attr=other) for other in _confused(name))
            if name in ("T", "real"):
                yield value
        case ast.BinOp(left, operator, right):
            yield from (
                with_fields(node, op=other()) for other in _OPERATORS.get(type(operator), ())
            )
            yield from (left, right)
        case ast.BoolOp(operator, terms):
            yield from (with_fields(node, op=other()) for other in _OPERATORS[type(operator)])
            yield from terms
        case ast.UnaryOp(_, operand):
            yield operand
        case ast.IfExp(_, body, otherwise):
            yield from (body, otherwise)
        case ast.Compare(_, operators):
            for i, comparison in enumerate(operators):
                for other in _OPERATORS.get(type(comparison), ()):
                    yield with_fields(node, ops=[*operators[:i], other(), *operators[i + 1 :]])
        case ast.Slice():
            for field, bound in ast.iter_fields(node):
                if bound is not None:
                    yield from (
                        with_fields(node, **{field: new}) for new in [None, *_off_by_one(bound)]
                    )
        case ast.Call():
            yield from _calls(node)
        case ast.AugAssign(target, operator, value):
            yield from (
                with_fields(node, op=other()) for other in _OPERATORS.get(type(operator), ())
            )
            yield from (ast.copy_location(ast.Assign([target], value), node), ast.Pass())
        case ast.Expr(ast.Call()) | ast.Assign([ast.Subscript()]):
            yield ast.Pass()


def _calls(call: ast.Call) -> Iterator[ast.AST]:
    for keyword in call.keywords:
        yield with_fields(call, keywords=[other for other in call.keywords if other is not keyword])
    if _called(call) != "len":  # An array in the place of its length can ask for gigabytes.
        yield from (argument for argument in call.args[:3] if not isinstance(argument, ast.Starred))
    if isinstance(call.func, ast.Attribute) and not _MODULE.fullmatch(ast.unparse(call.func.value)):
        yield call.func.value
    if len(call.args) > 1:
        yield with_fields(call, args=call.args[:-1])
    if _called(call) in _TAKE_A_COUNT:
        for i, argument in enumerate(call.args):
            for new in _off_by_one(argument):
                yield with_fields(call, args=[*call.args[:i], new, *call.args[i + 1 :]])


def _in_pandas(node: ast.AST) -> Iterator[ast.AST]:
    match node:
        case ast.Constant(str(text)):
            yield from map(literal, _related(text, _CONFUSED_IN_PANDAS))
        case ast.Attribute(_, name, ast.Load()):
            yield from (with_fields(node, attr=new) for new in _related(name, _CONFUSED_IN_PANDAS))
        case ast.Call(_, _, keywords):
            for addition in _KEYWORDS_IN_PANDAS.get(_called(node), "").split():
                name, _, value = addition.partition("=")
                if name not in _keywords(node):
                    added = ast.keyword(name, ast.parse(value, mode="eval").body)
                    yield with_fields(node, keywords=[*keywords, added])
        case ast.Dict(keys, values) if len(keys) > 1:  # As of `astype`, `agg` or `rename`.
            for i in range(len(keys)):
                yield ast.Dict(keys[:i] + keys[i + 1 :], values[:i] + values[i + 1 :])
        case ast.List(items, ast.Load()) if len(items) > 1 and _are_texts(items):
            # The keys of a sort, a join or a grouping, or the order of categories.
            yield from (with_fields(node, elts=new) for new in (items[::-1], items[:-1], items[1:]))


def _are_texts(nodes: list[ast.expr]) -> bool:
    return all(isinstance(getattr(node, "value", None), str) for node in nodes)


def _off_by_one(node: ast.expr) -> list[ast.expr]:
    if isinstance(node, (ast.Constant, ast.Starred)):  # A constant has its own mutants.
        return []
    return [ast.BinOp(node, operator, ast.Constant(1)) for operator in (ast.Add(), ast.Sub())]


def near(value: object) -> list[object]:
    if isinstance(value, bool):
        return [not value]
    if isinstance(value, int):
        return [value + 1, value - 1]
    if isinstance(value, float):
        return [value * 2, value / 2] if value else [1.0]
    return list(_confused(value)) if isinstance(value, str) else []


def literal(value: object) -> ast.expr:
    return ast.parse(repr(value), mode="eval").body


def _confused(name: str) -> list[str]:
    plain = [name[3:]] if name.startswith("nan") and name[3:].isalpha() else []
    return _related(name, _CONFUSED) + plain


def _related(name: str, groups: list[list[str]]) -> list[str]:
    return [other for group in groups if name in group for other in group if other != name]
