"""Refuse a `@task` class that would not become the task that its author means."""

from __future__ import annotations

import ast
from typing import get_args

from ...core.errors import InputError
from ...core.task import Kind
from ..declared import Declared, check_comparison, validated
from ..protocol import did_you_mean
from .declare import OPTIONS
from .family import Draw, Family
from .render import parse_method, returns_early
from .solutions import PREFIXES

_TAKE = {
    "ask": (),
    "allow": (),
    "idle": (),
    "watch": (),
    "example": (),
    "cases": ("rng",),
    "stress": ("rng",),
    "large": ("rng",),
}
"""The methods that take no input, and what they take beside knobs."""
_ALSO_TAKE = {"clear": (), "draft": (), "checker": ("result", "expected"), "probe": ("result",)}
"""Those that are no solutions of the key, and what they take ahead of inputs and knobs."""
_ATTRIBUTES = ("knobs", "semantic", "names", "names_type")


def validate(family: Family) -> None:
    """Raises `InputError`, with the file and the line."""
    file, line, methods = family.file, family.line, family.methods
    required = ["ask", "reference"] + ([] if family.options.data else ["example", "cases"])
    for name in required:
        if name not in methods:
            lack = "has no hidden case: it needs" if name == "cases" else "needs"
            raise file.error(line, f"{family.name} {lack} a method `{name}` of its own")
    knobs = getattr(family.declared, "knobs", {})
    if not isinstance(knobs, dict) or not all(
        isinstance(values, list | tuple | range) and values for values in knobs.values()
    ):
        raise file.error(line, "`knobs` must give a list of values for each name")
    if unknown := getattr(family.declared, "semantic", {}).keys() - knobs.keys():
        raise file.error(line, f"`semantic` sets `{min(unknown)}`, which is not a knob")
    if set(getattr(family.declared, "names_type", {}).values()) - set(get_args(Kind)):
        raise file.error(line, f"the values of `names_type` are of {', '.join(get_args(Kind))}")
    if family.options.validation and family.options.train_only:
        raise file.error(line, "a family cannot be both `validation` and `train_only`")
    if family.options.data:
        _validate_data(family)
    elif returns_early(parse_method(methods["example"].source)):
        raise file.error(methods["example"].line, "`example` must end in its only `return`")
    for name in methods:
        _validate_method(family, name)
    try:
        _validate_options(family)
    except InputError as error:
        raise file.error(line, str(error)) from None


def _validate_options(family: Family) -> None:
    options = family.options
    validated(Declared, vars(options))
    for name in vars(family.declared).keys() - {*family.methods, *_ATTRIBUTES, "options"}:
        if name in OPTIONS:
            raise InputError(f"`{name}` is an option. Write it as @task({name}=...).")
        if hint := did_you_mean(name, _ATTRIBUTES, cutoff=0.8):
            raise InputError(f"a task has no member `{name}`.{hint}")
    for name in ("checker", "probe"):
        if getattr(options, name) and name in family.methods:
            raise InputError(f"`{name}` is both an option and a method. Keep one of them.")
    if not isinstance(options.search_runs or 0, int) or (options.search_runs or 0) < 0:
        raise InputError(f'"search_runs" must be a whole number, not {options.search_runs!r}')
    if options.preview and not options.data:
        raise InputError("`preview` needs a task with a `data` function")
    check_comparison(Draw(family, family.original).comparison(""))


def _validate_data(family: Family) -> None:
    data = family.options.data
    assert data is not None
    name = getattr(data, "__name__", "")
    if name not in family.file.definitions or len(data.__defaults__ or ()) != 2:
        problem = "`data` must be a function of this file such as `make(rows=200, seed=0)`"
        raise family.file.error(family.line, problem)


def _validate_method(family: Family, name: str) -> None:
    method, inputs = family.methods[name], family.inputs
    function = parse_method(method.source)

    def refuse(problem: str) -> None:
        raise family.file.error(method.line, f"`{name}` {problem}")

    if name not in (*_TAKE, *_ALSO_TAKE) and not name.startswith(PREFIXES):
        known = ", ".join([*_TAKE, *_ALSO_TAKE, *PREFIXES]).replace("_", "_*")
        refuse(f"is no method of a task. Put a helper at the top of the file. Methods: {known}.")
    if not family.options.data and name in ("idle", "watch"):
        refuse("needs a task with a `data` function.")
    if family.options.data and name == "large":
        refuse("needs a task with `example` and `cases`, and no `data` function.")
    if name.startswith("slow_") and "large" not in family.methods:
        refuse("needs a method `large`, with an input on which it is too slow.")
    if any(ast.unparse(decorator) != "staticmethod" for decorator in function.decorator_list):
        refuse("cannot have a decorator. Put it on a helper at the top of the file.")
    if function.args.defaults or function.args.kwonlyargs:
        refuse("cannot have defaults or keyword-only parameters. Use a knob.")
    first = _ALSO_TAKE.get(name, ())
    if method.parameters[: len(first)] != first:
        refuse(f"must take `{', '.join(first)}` first, and then any inputs and knobs.")
    allowed = [*first, *_TAKE.get(name, inputs), *family.knobs]
    for parameter in method.parameters:
        if parameter not in allowed:
            refuse(f"takes `{parameter}`, but can only take: {', '.join(allowed) or 'nothing'}")
    if name in ("ask", "allow", "idle", "watch"):
        return
    used = {node.id for node in ast.walk(function) if isinstance(node, ast.Name)}
    for old, others in getattr(family.declared, "names", {}).items():
        if old in used and (taken := used.intersection(others) - {old}):
            refuse(f"uses `{min(taken)}`, which `names` also gives to the input `{old}`")
