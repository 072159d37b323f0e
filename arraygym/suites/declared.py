"""The fields that a row of a task file and `@task` have in common, and what they may hold."""

from __future__ import annotations

import ast
from collections.abc import Mapping
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, BeforeValidator, Field, StringConstraints, ValidationError

from ..core.errors import InputError
from ..core.task import Comparison, Ignored

M = TypeVar("M", bound=BaseModel)

_ONE_OR_MORE = BeforeValidator(lambda value: [value] if isinstance(value, str) else value)
_Package = Annotated[str, StringConstraints(pattern=r"^[A-Za-z_]\w*$")]
Text = Annotated[str, StringConstraints(pattern=r"\S"), Field(description="a string")]
_Flag = Annotated[bool, Field(description="true or false")]
_Tolerance = Annotated[
    float, Field(strict=True, ge=0, allow_inf_nan=False, description="a number of 0 or more")
]


class Declared(BaseModel):
    category: Text = "general"
    difficulty: int | None = Field(None, ge=0, description="a whole number")
    no_loops: _Flag = False
    libraries: Annotated[tuple[_Package, ...], _ONE_OR_MORE] = Field(
        (), description='a list of packages as they are imported, such as ["networkx"]'
    )
    rtol: _Tolerance = Comparison.rtol
    atol: _Tolerance = Comparison.atol
    decimals: int | None = Field(None, ge=0, le=15, description="a whole number up to 15")
    ignore: Annotated[tuple[Ignored, ...], _ONE_OR_MORE] = Field(
        (), description='a list of any of "order", "index" and "column_order"'
    )
    typed: _Flag = False
    checker: str = Field("", description="a string of code that defines check(result, expected)")
    probe: str = Field("", description="a string of code that sets `result`")


def validated(model: type[M], fields: Mapping[str, Any]) -> M:
    """Raises `InputError` for the first field that is missing or wrong."""
    try:
        return model.model_validate(fields)
    except ValidationError as error:
        name = str(error.errors()[0]["loc"][0])
    if name not in fields:
        needed = [name for name, field in model.model_fields.items() if field.is_required()]
        raise InputError(f'the task has no "{name}". It needs: {", ".join(needed)}.')
    wanted = model.model_fields[name].description
    raise InputError(f'"{name}" must be {wanted}, not {fields[name]!r:.60}')


def check_comparison(comparison: Comparison) -> None:
    """Raises `InputError` where a part of it could have no effect."""
    if comparison.checker:
        for name in ("ignore", "typed", "rtol", "atol", "decimals"):
            if getattr(comparison, name) != getattr(Comparison, name):
                raise InputError(f'the checker alone decides, so "{name}" would have no effect')
        if "check" not in _bound(comparison.checker, "checker"):
            raise InputError("the checker must define `check(result, expected)`")
    if comparison.probe and "result" not in _bound(comparison.probe, "probe"):
        raise InputError("the probe must set `result`, as in `result = result.predict(X)`")


def parsed(code: str, name: str) -> ast.Module:
    """Nothing is run."""
    try:
        compile(code, name, "exec", dont_inherit=True)
        return ast.parse(code)
    except (SyntaxError, ValueError) as error:
        raise InputError(f"{type(error).__name__}: {error}") from None


def _bound(code: str, name: str) -> set[str]:
    nodes = list(ast.walk(parsed(code, name)))
    assigned = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    imported = {n.asname or n.name for n in nodes if isinstance(n, ast.alias)}
    return assigned | imported | {n.name for n in nodes if isinstance(n, ast.FunctionDef)}
