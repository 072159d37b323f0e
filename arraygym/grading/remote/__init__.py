"""`RemoteGrader`, whose workers are those of `arraygym serve`.

`grader` turns each method into a call, `dispatch` batches the calls and chooses their server, and
`replica` speaks HTTP to it. The server uses `schemas` and `setup` too. `dispatch`, `replica` and
`schemas` need httpx and pydantic, and so are imported only when a call is made.
"""

from .grader import RemoteGrader

__all__ = ["RemoteGrader"]
