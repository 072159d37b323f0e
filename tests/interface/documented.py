"""Names that the docs give for more than one part of the interface."""

from pathlib import Path

SAVED = Path(__file__).parents[1] / "saved"
TASKS = SAVED / "tasks.jsonl"
ID = "saved/row-means"
RIGHT = "result = a.mean(axis=1)"

STATUSES = (
    "passed wrong_result no_result no_code syntax_error runtime_error timeout out_of_memory "
    "rule_broken"
).split()
MIB = 2**20
LIMITS = {
    "sleep_seconds": 10,
    "memory_bytes": 2048 * MIB,
    "output_bytes": 16 * MIB,
    "scratch_bytes": 64 * MIB,
    "result_bytes": 32 * MIB,
    "result_depth": 32,
    "reply_chars": 1_000_000,
}
"""With their defaults. That of `cpu_seconds` depends on the protocol."""
