"""The examples in the manual are whole tasks, with right and wrong solutions, and they hold."""

import json
import re
from pathlib import Path

DOCS = Path(__file__).parents[2] / "docs"


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (DOCS / page).read_text(), re.S)


def test_the_rows_pass_the_check(cli, write):
    rows = [json.loads(block) for block in blocks("own-tasks.md", "json")]
    assert {"ignore", "checker", "probe"} <= {name for row in rows for name in row}
    assert all(row["alternatives"] and row["mistakes"] for row in rows)
    status, text, _ = cli("check", write(rows))
    assert status == 0 and f"{len(rows)} of {len(rows)} tasks pass" in text, text


def test_the_classes_pass_the_check(cli, write):
    status, text, _ = cli(
        "check", write("\n\n".join(blocks("task-classes.md", "python")), "mine.py")
    )
    assert status == 0 and "2 of 2 tasks pass" in text, text
