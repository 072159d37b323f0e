"""Follow where each value comes from, to tell a real answer from one that is only shown.

A real answer is computed from the task's inputs. A later one replaces it, unless it is a literal,
or a demonstration: it runs on other data, or calls the same function with less of the inputs.
"""

from __future__ import annotations

import ast
from collections.abc import Iterable

from . import calls
from .effects import Effects
from .names import FUNCTIONS, IMPORTS, Statement, is_definite
from .repeats import GIVEN, Setup

# An origin is a set of these flags, and of one more for each input and each of the reply's
# functions.
_COMPUTED = 1
"""It takes more than writing the value out."""
_OWN_DATA = 2
"""It uses a table of the reply's own."""
_OTHER_DATA = 4
"""It uses an input that the reply has given another value."""
_ANSWER = 8
"""It builds on the answer that stands."""
_FIRST_FREE = 4

LITERAL_WORDS = frozenset(
    """np numpy pd pandas torch array asarray matrix tensor DataFrame Series index columns dtype
    shape nan NaN inf True False None float int bool str object int8 int16 int32 int64 uint8 uint16
    uint32 uint64 float32 float64 datetime64 timedelta64 True_ False_ bool_ str_ e j""".split()
)
_MAKES_DATA = calls.DRAWS | {"arange", "linspace"}


class Origins:
    """Reads a reply's blocks in order."""

    def __init__(self, effects: Effects, example: Setup, answer: set[str]) -> None:
        inputs = example.inputs
        given = inputs | (example.watched - effects.libraries.keys())
        self.effects = effects
        self.inputs = inputs
        self.answer = answer
        self.given = {name: 1 << i for i, name in enumerate(sorted(given), _FIRST_FREE)}
        self.any_input = sum(self.given.values())
        self.any_table = sum(self.given[name] for name in given - example.scalars)
        self.next_flag = 1 << (_FIRST_FREE + len(given))
        self.any_function = -self.next_flag
        self.names: dict[str, int] = {}
        self.standing: dict[str, int] = {}
        """The origin of each of the answer's variables, in the block that counts so far."""
        self.views = {name: {name} for name in answer}
        """For each of them, the names that may share its memory at this point."""
        self.on_other_data: set[Statement] = set()
        self.overwritten: set[str] = set()

    def read(self, block: list[Statement]) -> tuple[list[Statement], dict[str, int]]:
        """The block without a demonstration at its end, and the origins of the answer it gives."""
        self.names.update({**self.given, **self._standing_variables()})
        found: dict[str, int] = {}
        last: dict[str, int] = {}
        end, shown = None, False
        for i, statement in enumerate(block):
            used, written = self._follow(statement)
            origins = {name: self.names[name] for name in written}
            if origins and all(self._runs_again(o, found.get(n, 0)) for n, o in origins.items()):
                end = i if end is None else end
                shown = bool(used & (_OTHER_DATA | self.any_function))
                last = origins
            elif origins:
                end = None
                found.update(origins)
                self.names.update({name: origin | _ANSWER for name, origin in origins.items()})
        if end is None:
            return block, found
        return (block[:end], found) if shown else (block, found | last)

    def _standing_variables(self) -> dict[str, int]:
        """Work on an input is withdrawn by the next block, which starts from the input again."""
        return {n: origin | _ANSWER for n, origin in self.standing.items() if n not in self.inputs}

    def replaces(self, found: dict[str, int]) -> bool:
        """Whether an answer with these origins takes the place of the one that stands."""
        if all(self._only_uses(origin, self.standing.get(name)) for name, origin in found.items()):
            return False
        self.standing.update({name: origin & ~_ANSWER for name, origin in found.items()})
        return True

    def overwritten_for(self, block: list[Statement]) -> set[str]:
        """The inputs that `block` gives other data, if it goes on to answer from that."""
        self.read(block)
        answers = (s for s in block if s.returns or not self.answer.isdisjoint(s.writes))
        uses_it = any(s in self.on_other_data and self._uses_variable(s) for s in answers)
        return self.overwritten if uses_it else set()

    def makes_up_input(self, statement: Statement) -> bool:
        return statement in self.on_other_data and not self.inputs.isdisjoint(statement.writes)

    def _uses_variable(self, statement: Statement) -> bool:
        return not self.effects.of(statement).reads.isdisjoint(self.names)

    def is_real(self, origin: int) -> bool:
        return bool(origin & self.any_input) and not origin & _OTHER_DATA

    def _rank(self, origin: int) -> int:
        return 2 if self.is_real(origin) else origin & _COMPUTED

    def _only_uses(self, new: int, old: int | None) -> bool:
        if old is None or (new & _ANSWER and not new & _OTHER_DATA):
            return False
        if not (self.is_real(new) and self.is_real(old)):
            return self._rank(new) < self._rank(old)
        if new & _OWN_DATA and old & self.any_table and not new & self.any_table:
            return True
        return bool(new & old & self.any_function and old & self.any_input & ~new)

    def _runs_again(self, new: int, old: int) -> bool:
        """Within a block, an assignment means what it says, unless it is plainly a trial run."""
        if new & _ANSWER or not self.is_real(old):
            return False
        same_function = new & old & self.any_function
        on_own_data = not new & self.any_input or new & _OWN_DATA
        return bool(new & _OTHER_DATA or (same_function and on_own_data)) and self._only_uses(
            new, old
        )

    def _follow(self, statement: Statement) -> tuple[int, set[str]]:
        """The origin of what a statement reads, and the answer's variables that it writes."""
        node, effect = statement.node, self.effects.of(statement)
        if isinstance(node, IMPORTS):
            return 0, set()
        used = self._union(effect.reads)
        if GIVEN in effect.reads or not calls.ACTING_BUILTINS.isdisjoint(effect.reads):
            used |= self.any_input
        origin = used
        if statement.identifiers - LITERAL_WORDS - statement.binds - self.names.keys():
            origin |= _COMPUTED
        if isinstance(node, (*FUNCTIONS, ast.ClassDef)):
            # The names that a function reads are looked up when it is called.
            origin, self.next_flag = self.next_flag | _COMPUTED, self.next_flag << 1
            origin |= self.any_input if node.name in self.answer else 0
        elif statement.binds & self.inputs and not used & self.any_input and _has_value(statement):
            origin |= _OTHER_DATA
            self.overwritten |= statement.binds & self.inputs
        if not used & self.any_table and not isinstance(node, FUNCTIONS) and _has_data(statement):
            origin |= _OWN_DATA
        if origin & _OTHER_DATA:
            self.on_other_data.add(statement)
        changed = {name for name, views in self.views.items() if views & effect.changes}
        self._follow_views(statement)
        for name in statement.binds | effect.changes | effect.touches | changed:
            afresh = name in statement.binds and (is_definite(statement) or name in self.answer)
            self.names[name] = origin if afresh else origin | self.names.get(name, 0)
        if effect.shows and self.answer.isdisjoint(effect.changes):
            changed = set()
        return used, (statement.binds & self.answer) | changed

    def _follow_views(self, statement: Statement) -> None:
        links = list(self.effects.links(statement.node))
        for name, views in self.views.items():
            gained = {name}.union(*(names for names, sources in links if sources & views))
            if name in statement.binds and not any(sources & views for _, sources in links):
                views.clear()
            views -= statement.binds if is_definite(statement) else set()
            # The next block starts from the inputs afresh, even if the answer was a view of one.
            views |= gained.union(*(s - self.inputs for names, s in links if name in names))

    def _union(self, names: Iterable[str]) -> int:
        origin = 0
        for name in names:
            origin |= self.names.get(name, 0)
        return origin


def _has_value(statement: Statement) -> bool:
    """`a = []` starts a variable that only happens to have an input's name."""
    value = getattr(statement.node, "value", None)
    is_empty = [] in (getattr(value, "elts", None), getattr(value, "keys", None))
    return is_definite(statement) and not is_empty


def _has_data(statement: Statement) -> bool:
    return not _MAKES_DATA.isdisjoint(statement.identifiers) or any(
        isinstance(node, ast.List) and node.elts for node in ast.walk(statement.node)
    )
