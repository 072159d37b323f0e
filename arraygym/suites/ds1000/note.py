"""The note that follows a published prompt under `strict`. It states rules, and no answer."""

from __future__ import annotations

from collections.abc import Iterable

from ...core.task import NO_LOOPS, Program


def note(program: Program, *, varies: bool, more: str = "") -> str:
    """`varies`: the code runs on other inputs too. `more` is what this problem alone needs said."""
    if program.function:
        header = program.function.partition("\n")[0].removeprefix("def ").removesuffix(":")
        lines = [f"Write the function's body, or all of it. It will be called as `{header}`."]
        lines += ["Its arguments will vary."] * varies
    else:
        lines = ["The set-up above has already run, so do not define its variables again."]
        lines += ["Your code will also run on other values of them."] * varies
        if program.answer and not program.live:
            lines.append(f"It must define {_listed(program.answer)}.")
    lines += [more] * bool(more)
    if program.required_names:
        lines.append(f"Your code must use {_listed(program.required_names)}.")
    if program.forbidden_names:
        lines.append(f"It must not use {_listed(program.forbidden_names, 'or')}.")
    lines += [NO_LOOPS] * program.no_loops
    return " ".join(["Note:", *lines, "Reply with one Python code block."])


def _listed(names: Iterable[str], word: str = "and") -> str:
    *most, last = (f"`{name}`" for name in names)
    return f"{', '.join(most)} {word} {last}" if most else last
