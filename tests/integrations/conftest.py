import gzip
import json

import pytest


@pytest.fixture(scope="session")
def small_ds1000(ds1000_file, tmp_path_factory):
    """`ds1000/300` is sound, 301 cannot be graded, and 511 is open to gaming."""
    with gzip.open(ds1000_file, "rt") as file:
        rows = {row["metadata"]["problem_id"]: row for row in map(json.loads, file)}
    rows[301]["reference_code"] = "result = np.removed_long_ago()"
    path = tmp_path_factory.mktemp("ds1000") / "problems.jsonl"
    path.write_text("".join(json.dumps(rows[number]) + "\n" for number in (300, 301, 511)))
    return path
