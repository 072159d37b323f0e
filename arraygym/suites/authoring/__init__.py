"""What a file under `tasks/` is written with. `docs/task-classes.md` is the manual."""

from .declare import Code, task

__all__ = ["Code", "task"]
