"""An endless stream of tasks that follows what a policy can learn from.

A group is the rewards of several replies to one task. It teaches if they are not all equal, since
only then does one reply have an advantage over another.
"""

from __future__ import annotations

import bisect
import functools
import itertools
import logging
import threading
from collections import defaultdict, deque
from collections.abc import Collection, Iterable, Mapping
from numbers import Integral, Real
from typing import Any

from ...core.errors import InputError
from ...core.task import Task
from ...suites.registry import Registry, task_file
from ...suites.seeds import number
from ...suites.selection import in_form, share_of, with_note
from .parts import Suites, filtered, weighted

logger = logging.getLogger("arraygym")

RECENT = 200
"""The groups that `metrics` describes."""
_GOLDEN = (5**0.5 - 1) / 2


class Curriculum:
    """Draws most often from the families whose groups have had both passes and failures.

        curriculum = Curriculum({"numpy-tasks": 2, "sklearn-tasks": 1}, seed=0)
        task = next(curriculum)
        curriculum.observe(task.id, rewards)

    It is deterministic, given its seed and the order of its calls. It never draws a variant twice,
    or a validation family. A file of fixed tasks has no variants, so its tasks do come again.
    Threads may share it, and it can be pickled.

    Args:
        suites: A suite's name or a task file, a list of them, or a mapping to their weights. The
            weights fix each suite's share of the draws, whatever is observed.
        seed: Different seeds share no variant.

    The other options are those of `load`. Each value must fit one of the suites at least, and a
    suite of which the filters leave nothing is dropped with a warning.
    """

    def __init__(
        self,
        suites: Suites,
        *,
        seed: int = 0,
        categories: Collection[str] = (),
        difficulties: Collection[int] = (),
        perturbations: Collection[str] = (),
        ids: Collection[str] | None = None,
        hold_out: Collection[str] = (),
        note: bool = False,
        insertion: bool | float = False,
    ) -> None:
        from .chances import Chances  # It imports NumPy, which `import arraygym` does not.

        if not isinstance(seed, int | Integral):
            raise InputError(f"seed must be a whole number, not {seed!r:.60}")
        weights = weighted(suites)
        self.task_files = tuple(file for name, _ in weights for file in task_file(name))
        """What a `Grader` needs as `tasks=`."""
        self._registry = Registry(tasks=self.task_files)
        self._registry.from_files  # noqa: B018  # Files that share an id are reported at once.
        labels = {"category": categories, "difficulty": difficulties, "perturbation": perturbations}
        self._parts = filtered(self._registry, weights, labels, ids, hold_out)
        self._chances = {part.suite.name: Chances(part.families) for part in self._parts}
        self._note, self._insertion = note, share_of(insertion)
        self._seed, self._drawn = int(seed), 0
        self._recent: deque[tuple[str, float, bool]] = deque(maxlen=RECENT)
        self._lock = threading.Lock()

    def __iter__(self) -> Curriculum:
        return self

    def __next__(self) -> Task:
        return self.task(self.draw())

    def draw(self) -> str:
        """The next task's id. That takes microseconds, and `task` takes milliseconds."""
        bounds = list(itertools.accumulate(part.weight for part in self._parts))
        with self._lock:
            turn = self._drawn
            self._drawn += 1
            # Multiples of the golden ratio spread evenly, so even one batch has the suites' shares.
            part = self._parts[bisect.bisect_left(bounds, (turn + 1) * _GOLDEN % 1 * bounds[-1])]
            family = self._chances[part.suite.name].pick(number("pick", self._seed, turn) / 2**32)
            variant = number("curriculum", self._seed) * 10**9 + turn
        return f"{family}@{variant}" if part.endless else family

    def task(self, task_id: str) -> Task:
        """Build a task as this curriculum poses it. That changes nothing, on whatever thread."""
        task = self._registry.task(task_id)
        return in_form(with_note(task) if self._note else task, self._insertion)

    def offers(self, task_id: str) -> bool:
        """Whether this is a task that the curriculum draws, or another variant of one."""
        names = (task_id, task_id.rpartition("@")[0])
        return any(name in chances for chances in self._chances.values() for name in names)

    def observe(self, task_id: str, rewards: Iterable[float | None]) -> None:
        """Learn from one group's rewards, each from 0 to 1. None is left out.

        Groups may come late, in any order, and for tasks that were drawn elsewhere. A task of a
        family that this curriculum never draws is ignored, and an unknown id raises `InputError`.
        """
        graded = _graded(rewards)
        suite = self._registry.owner(task_id)
        if (chances := self._chances.get(suite.name)) is None:
            return
        entry = suite.entry(task_id)
        family = entry.id if entry.id in chances else entry.family
        if not graded or family not in chances:
            return
        level = f"{suite.name}/level_{'none' if entry.difficulty is None else entry.difficulty}"
        with self._lock:
            self._recent.append((level, sum(graded) / len(graded), min(graded) < max(graded)))
            if len(graded) > 1:  # One reward cannot show whether a group would have taught.
                chances.observe(family, graded)

    def metrics(self) -> dict[str, float]:
        """Of the last 200 groups, the share that teach, and the pass rate.

        `teaching` and `pass_rate` are of them all. Each suite and level among them has the same
        two and its `share` of the groups, as in `pass_rate/numpy-tasks/level_0`.
        """
        with self._lock:
            recent = list(self._recent)
        groups = defaultdict(list)
        for level, passed, taught in recent:
            for ending in ("", f"/{level.rpartition('/')[0]}", f"/{level}"):
                groups[ending].append((passed, taught))
        found = {}
        for ending, pairs in groups.items():
            found[f"pass_rate{ending}"] = sum(passed for passed, _ in pairs) / len(pairs)
            found[f"teaching{ending}"] = sum(taught for _, taught in pairs) / len(pairs)
            if ending:
                found[f"share{ending}"] = len(pairs) / len(recent)
        return dict(sorted(found.items()))

    def state_dict(self) -> dict[str, Any]:
        """Plain JSON. Its size depends on the number of families, and not on that of the draws."""
        from .state import FORMAT

        with self._lock:
            known = [chances.counts() for chances in self._chances.values()]
            return {
                "format": FORMAT,
                "seed": self._seed,
                "weights": self._weights(),
                "drawn": self._drawn,
                "families": {name: counts for some in known for name, counts in some.items()},
                "recent": list(map(list, self._recent)),
            }

    def load_state_dict(self, state: dict[str, Any]) -> None:
        """Go on from a `state_dict`, with its seed. The suites, weights and filters stay these.

        A family that the state lacks starts from what its level suggests, and one that only the
        state has is forgotten. A state that has none of these suites raises `InputError`.
        """
        from .state import read  # It imports pydantic.

        saved, weights = read(state), self._weights()
        if saved.weights != weights:
            differs = f"state was saved with {saved.weights}, and this one has {weights}"
            if not saved.weights.keys() & weights.keys():
                raise InputError(f"the curriculum's {differs}. They have no suite in common.")
            logger.warning("The curriculum's %s. It goes on with the latter.", differs)
        with self._lock:
            self._seed, self._drawn = saved.seed, saved.drawn
            self._recent = deque(saved.recent, maxlen=RECENT)
            for chances in self._chances.values():
                chances.restore(saved.families)

    __setstate__ = load_state_dict

    def __reduce__(self) -> tuple[Any, ...]:
        # Suites hold code and caches, so a copy finds them again by their names and paths.
        suites = {self._registry.path(name): weight for name, weight in self._weights().items()}
        ids = [entry.id for part in self._parts for entry in part.families]
        make = functools.partial(type(self), ids=ids, note=self._note, insertion=self._insertion)
        return make, (suites,), self.state_dict()

    def _weights(self) -> dict[str, float]:
        return {part.suite.name: part.weight for part in self._parts}


def _graded(rewards: Any) -> list[float]:
    if isinstance(rewards, Iterable) and not isinstance(rewards, str | bytes | Mapping):
        # Arrays and tensors, and their elements, become plain numbers.
        rewards = rewards.tolist() if hasattr(rewards, "tolist") else list(rewards)
    if not isinstance(rewards, list):
        raise InputError(f"rewards must be a list with one group's rewards, not {rewards!r:.60}")
    graded = [r.tolist() if hasattr(r, "tolist") else r for r in rewards if r is not None]
    for reward in graded:
        if not isinstance(reward, Real) or not 0 <= float(reward) <= 1:
            raise InputError(
                f"a reward is a number from 0 to 1, or None for a sample that was not graded, "
                f"not {reward!r:.60}"
            )
    return list(map(float, graded))
