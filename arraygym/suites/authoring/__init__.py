"""What a file under `tasks/` is written with. `docs/own-tasks.md` is the manual."""

from .declare import Code, task

__all__ = ["Code", "task"]
