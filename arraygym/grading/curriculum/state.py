"""What a curriculum saves. Checkpoints hold it, so every later release must read this format."""

from __future__ import annotations

from typing import Annotated, Any

from pydantic import BaseModel, Field, ValidationError

from ...core.errors import InputError

FORMAT = 1

_Count = Annotated[float, Field(ge=0, allow_inf_nan=False)]
_Share = Annotated[float, Field(ge=0, le=1)]


class State(BaseModel):
    seed: int
    weights: dict[str, _Count]
    drawn: int = Field(ge=0)
    families: dict[str, tuple[_Count, _Count, _Count]]
    """The counts of `Chances`, by name, since releases add and remove families."""
    recent: list[tuple[str, _Share, bool]]
    """The latest groups: the suite and level, the mean reward, and whether it taught."""


def read(given: Any) -> State:
    if not isinstance(given, dict) or "format" not in given:
        raise InputError(f"this is not what Curriculum.state_dict() returns: {given!r:.60}")
    if given["format"] != FORMAT:
        raise InputError(
            f"the curriculum's state has format {given['format']!r}, and this release of arraygym "
            f"reads format {FORMAT}. Use the release that saved it, or a later one."
        )
    try:
        return State.model_validate(given)
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"]))
        raise InputError(f"the curriculum's state is damaged at {place}: {first['msg']}") from None
