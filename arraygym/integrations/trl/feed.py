"""A curriculum in `GRPOTrainer`: it draws the rows, hears their rewards, and is checkpointed.

TRL generates for a round of prompts at once. Every process reads the whole stream of rows, and
keeps a slice of each round. So each has a copy of the curriculum, and the copies stay equal because
all of them observe the whole round's rewards, gathered from all processes.

TRL reads ahead of what it trains on. The ids that have been drawn and have no rewards yet are saved
with the curriculum, and a resumed run starts with them.
"""

from __future__ import annotations

import itertools
import logging
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TYPE_CHECKING, Any

from ...core.errors import InputError
from ...core.optional import require
from ...grading.curriculum import Curriculum
from ...grading.grader import Grader
from .. import graders
from .reward import Reward, given_grader
from .rows import features, row

if TYPE_CHECKING:
    import datasets

logger = logging.getLogger("arraygym")

_SAVED_AS = "arraygym.Feed"
_WIRING = "GRPOTrainer needs reward_funcs=feed, train_dataset=feed.dataset() and callbacks=[feed]"


class Feed(Reward):
    """A `Reward` that also has the training data, and is a callback.

        feed = Feed(arraygym.Curriculum({"numpy-tasks": 2, "sklearn-tasks": 1}))
        GRPOTrainer(..., reward_funcs=feed, train_dataset=feed.dataset(), callbacks=[feed])

    Leaving out any of the three raises `InputError` in the first step. The rows of an
    `eval_dataset` are rewarded too, and the curriculum does not hear of them.

    Args:
        grader: By default a new one, which knows the curriculum's task files.
        server: In place of `grader`, the URL of `arraygym serve`, or several.
    """

    def __init__(
        self,
        curriculum: Curriculum,
        grader: Grader | None = None,
        *,
        server: str | Sequence[str] | None = None,
    ) -> None:
        if not isinstance(curriculum, Curriculum):
            raise InputError(f"Feed takes an arraygym.Curriculum, not {curriculum!r:.60}")
        files = curriculum.task_files
        grader = given_grader(grader, server, tasks=files)
        super().__init__(grader or Grader(tasks=files, name_mistakes=False))
        if unknown := [file for file in files if file not in self._grader.settings.tasks]:
            raise InputError(f"the grader does not know {unknown[0]}. Make it with tasks=PATH.")
        self.curriculum = curriculum
        self._args: Any = None
        """The trainer's `GRPOConfig`, once training has begun."""
        self._waiting: list[str] = []
        """The ids that have been drawn and have no rewards yet."""
        self._rewarded = 0
        """The prompts of this sitting that have their rewards."""
        self._skipped = 0
        self._builder = ThreadPoolExecutor(1, "arraygym")

    def dataset(self, *, chat: bool = True) -> datasets.IterableDataset:
        """For `train_dataset=`: endless rows with the columns of `dataset`, and `drawn`.

        Args:
            chat: A prompt is a list of one user message. Otherwise it is plain text.
        """
        hub = require("datasets", "Feed.dataset()")
        # `from_generator` would pickle the generator, and with it this feed, to name a cache.
        source = hub.iterable_dataset.ExamplesIterable(lambda: enumerate(self._rows(chat)), {})
        rows = hub.IterableDataset(source, hub.DatasetInfo(features=features(chat, drawn="bool")))
        # By default TRL shuffles through a buffer, which would draw 1,000 tasks ahead.
        rows.shuffle = lambda *_, **__: rows
        return rows

    def __call__(self, *, drawn: object = None, **batch: Any) -> list[float | None]:
        rewards = super().__call__(**batch)
        if drawn is not None:
            self._observe(list(zip(batch["task_id"], rewards, strict=True)))
            if log_metric := batch.get("log_metric"):
                for name, value in self.curriculum.metrics().items():
                    log_metric(f"curriculum/{name}", value)
        return rewards

    def on_train_begin(self, args: Any, state: Any, control: Any, **_: Any) -> None:
        if saved := state.stateful_callbacks.get(_SAVED_AS):
            self.curriculum.load_state_dict(saved["curriculum"])
            self._waiting = list(filter(self.curriculum.offers, saved["waiting"]))
        elif state.global_step:
            logger.warning("The checkpoint holds no curriculum, so the curriculum starts afresh.")
        self._args, self._rewarded = args, 0
        batches = state.global_step * args.gradient_accumulation_steps
        rounds = batches // (args.steps_per_generation * args.num_iterations)
        self._skipped = 0 if args.ignore_data_skip else rounds * self._round

    def on_step_end(self, args: Any, state: Any, control: Any, **_: Any) -> None:
        if not self._rewarded:
            raise InputError(f"the curriculum heard no rewards in this step. {_WIRING}.")
        # The trainer writes this into each checkpoint's trainer_state.json.
        saved = {"curriculum": self.curriculum.state_dict(), "waiting": list(self._waiting)}
        state.stateful_callbacks[_SAVED_AS] = saved

    def __getattr__(self, name: str) -> Callable[..., None]:
        """The other events of a `TrainerCallback`, which is not imported."""
        if not name.startswith("on_"):
            raise AttributeError(f"'Feed' object has no attribute {name!r}")
        return lambda *_, **__: None

    def __reduce__(self) -> Any:
        raise InputError("a Feed must stay in the trainer's process, and cannot be pickled")

    @property
    def _round(self) -> int:
        """The prompts of one round, over all processes."""
        return int(self._args.generation_batch_size // self._args.num_generations)

    def _rows(self, chat: bool) -> Iterator[dict[str, Any]]:
        if self._args is None:
            # The trainer looks at one row as it is made, to see the form of the prompts.
            self._waiting = self._waiting or [self.curriculum.draw()]
            yield row(self.curriculum.task(self._waiting[0]), chat) | {"drawn": True}
            raise InputError(f"only a trainer can read more than one of these rows. {_WIRING}.")
        # For rows that TRL throws away: those that a resumed run skips, and other processes'.
        blank = {"prompt": [{"role": "user", "content": ""}] if chat else "", "drawn": True}
        yield from (dict(blank) for _ in range(self._skipped))
        for place in itertools.count(self._rewarded):
            self._draw_until(place + 1)
            if self._is_ours(place):
                task_id = self._waiting[place - self._rewarded]
                graders.prepare_soon(self._grader, task_id)
                yield row(self.curriculum.task(task_id), chat) | {"drawn": True}
            else:
                yield dict(blank)

    def _is_ours(self, place: int) -> bool:
        """Whether this process generates any of the replies to that prompt of the stream."""
        group, ours = self._args.num_generations, self._args.process_index
        each = self._args.generation_batch_size // self._args.world_size
        first = place % self._round * group
        return bool(first // each <= ours <= (first + group - 1) // each)

    def _draw_until(self, end: int) -> None:
        for place in range(self._rewarded + len(self._waiting), end):
            self._waiting.append(self.curriculum.draw())
            if self._is_ours(place):
                # Its suite keeps the task. An error comes up again when the row is read.
                self._builder.submit(self.curriculum.task, self._waiting[-1])

    def _observe(self, samples: list[tuple[str, float | None]]) -> None:
        if self._args is None:
            raise InputError(f"this feed does not know of the trainer. {_WIRING}.")
        if self._args.world_size > 1:
            samples = require("accelerate.utils", "Feed").gather_object(samples)
        group, ids = self._args.num_generations, self._waiting[: self._round]
        if [task_id for task_id, _ in samples] != [i for i in ids for _ in range(group)]:
            raise InputError(
                "the trainer's rows are not those that the curriculum drew, in their order. Do not "
                "filter or mix feed.dataset(). If you map it, set shuffle_dataset=False."
            )
        for start, task_id in zip(itertools.count(0, group), ids):
            self.curriculum.observe(task_id, [r for _, r in samples[start : start + group]])
        del self._waiting[: self._round]
        self._rewarded += self._round
        # TRL has read the next round, and reads the one after it once the backward pass is over.
        # Drawing that one now has its tasks built during the pass.
        self._draw_until(self._rewarded + 2 * self._round)
