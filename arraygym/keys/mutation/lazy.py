"""Make the lazy versions of a solution: those that skip, or nearly hit, something that it states.

They are the mutants that a coarse result, such as a count or an accuracy, is likely to hide: a
parameter at its default or at a neighbouring value, one value of a grid, and the first or the last
split alone.
"""

from __future__ import annotations

import ast
import contextlib
import inspect
from collections.abc import Iterator, Sequence
from typing import Any

from .changes import Mutant, literal, near, places, put, short, with_fields

_SUMMARIES = ("max", "min", "mean", "median")
_SAME_AS_DEFAULT = (
    "without test_size=0.25, in train_test_split",
    "without n_init=1, in KMeans",
    "without ensemble=True, in CalibratedClassifierCV",
    "without scoring='accuracy', in",
    "without ddof=0, in",
    "without sparse_output=",
)
"""Changes that make no difference, although no signature says so."""


def lazy_versions(
    source: str, idle: Sequence[str] = (), *, coarse: bool = True
) -> Iterator[Mutant]:
    """A change whose description holds one of the `idle` texts is left out.

    Unless the result is `coarse`, any other choice of rows shows in it. Then one version stands for
    all changes to a shuffled split, which are the dearest to run.
    """
    idle = (*idle, *_SAME_AS_DEFAULT)
    tree = ast.parse(source)
    imported = _imported(tree)
    seen = {ast.unparse(tree)}
    unstated = {id(part) for node in ast.walk(tree) for part in _indices(node)}
    splits = [] if coarse else [node for node in ast.walk(tree) if _is_shuffled_split(node)]
    unstated |= {id(part) for split in splits for *_, part in places(split)}
    for parent, field, index, node in list(places(tree)):
        if id(node) in unstated:
            continue
        for change, new in list(_changes(node, field, parent, imported)):
            if node in splits and not change.startswith("without random_state"):
                continue
            put(parent, field, index, new)
            changed = ast.unparse(ast.fix_missing_locations(tree))
            put(parent, field, index, node)
            if changed not in seen and not any(text in change for text in idle):
                seen.add(changed)
                yield Mutant(change, changed)


def _is_shuffled_split(node: ast.AST) -> bool:
    return (
        isinstance(node, ast.Call)
        and ast.unparse(node.func).endswith(("train_test_split", "KFold", "ShuffleSplit"))
        and any(keyword.arg == "random_state" for keyword in node.keywords)
    )


def _indices(node: ast.AST) -> Iterator[ast.AST]:
    """The parts that pick an item, which are no parameters."""
    if isinstance(node, ast.Subscript):
        yield from ast.walk(node.slice)
    elif isinstance(node, ast.Dict):
        yield from filter(None, node.keys)


def _changes(
    node: ast.AST, field: str, parent: ast.AST, imported: dict[str, Any]
) -> Iterator[tuple[str, ast.AST]]:
    """The description of each, and what takes the place of `node`."""
    if isinstance(node, ast.Constant) and type(node.value) in (int, float):
        for value in near(node.value):
            yield f"{short(node)} -> {value}, in {short(parent)}", literal(value)
    elif isinstance(node, ast.List | ast.Tuple) and _is_grid(node):
        for item in node.elts:
            yield f"only {short(item)} of {short(node)}", with_fields(node, elts=[item])
    elif field == "iter":
        for end, part in (("first", ":1"), ("last", "-1:")):
            yield f"only the {end} of {short(node)}", _expression(f"[*{ast.unparse(node)}][{part}]")
    if isinstance(node, ast.Call):
        yield from _defaults(node, imported)
        yield from _unsummarised(node)


def _is_grid(node: ast.List | ast.Tuple) -> bool:
    return len(node.elts) > 1 and all(isinstance(item, ast.Constant) for item in node.elts)


def _defaults(call: ast.Call, imported: dict[str, Any]) -> Iterator[tuple[str, ast.AST]]:
    name, defaults = short(call.func), _signature(call, imported)
    for keyword in call.keywords:
        if keyword.arg and not _restates_default(keyword.value, defaults.get(keyword.arg, ...)):
            rest = [other for other in call.keywords if other is not keyword]
            yield f"without {short(keyword)}, in {name}", with_fields(call, keywords=rest)
    if 0 < len(call.args) <= len(defaults) and isinstance(last := call.args[-1], ast.Constant):
        default = list(defaults.values())[len(call.args) - 1]
        if default is not inspect.Parameter.empty and not _restates_default(last, default):
            yield f"without {short(last)}, in {name}", with_fields(call, args=call.args[:-1])


def _unsummarised(call: ast.Call) -> Iterator[tuple[str, ast.AST]]:
    if isinstance(call.func, ast.Attribute) and call.func.attr in _SUMMARIES and not call.keywords:
        values = call.args[0] if call.args else call.func.value
        for end, index in (("first", 0), ("last", -1)):
            change = f"the {end} for the {call.func.attr} of {short(values)}"
            yield change, _expression(f"({ast.unparse(values)})[{index}]")


def _restates_default(value: ast.expr, default: Any) -> bool:
    try:
        stated = ast.literal_eval(value)
    except ValueError:
        return False
    # An integer and a float can mean different things, such as a count and a share.
    return type(stated) is type(default) and stated == default


def _imported(tree: ast.Module) -> dict[str, Any]:
    names: dict[str, Any] = {}
    for node in tree.body:
        if isinstance(node, ast.Import | ast.ImportFrom):
            with contextlib.suppress(ImportError):
                exec(ast.unparse(node), names)
    return names


def _signature(call: ast.Call, imported: dict[str, Any]) -> dict[str, Any]:
    """The default of each parameter, where an imported function or class is called by name."""
    first, *attributes = ast.unparse(call.func).split(".")
    try:
        function = imported[first]
        for attribute in attributes:
            function = getattr(function, attribute)
        return {name: p.default for name, p in inspect.signature(function).parameters.items()}
    except (KeyError, AttributeError, TypeError, ValueError):
        return {}


def _expression(source: str) -> ast.expr:
    return ast.parse(source, mode="eval").body
