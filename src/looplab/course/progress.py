"""How far a student has got, read from the check results that are saved in their notebooks."""

import re
from collections.abc import Mapping
from typing import Any

# The first line that `check` shows, and the status that each of its endings stands for.
VERDICT = re.compile(r"Exercise (\d+\.\d+) \(.*\): (.+)")
STATUSES = {
    "passed": "passed",
    "not yet": "failed",
    "not written": "blank",
    "using the reference": "reference",
}


def saved_verdicts(notebook: Mapping[str, Any]) -> dict[str, str]:
    """Each exercise's status, as its check last showed it. Anyone can edit a saved output.

    `notebook` is a version 4 notebook, from `nbformat` or as plain JSON.
    """
    verdicts = {}
    for cell in sorted(notebook["cells"], key=lambda cell: cell.get("execution_count") or 0):
        for output in cell.get("outputs", []):
            found = VERDICT.match("".join(output.get("data", {}).get("text/plain", "")))
            if found and found[2] in STATUSES:
                verdicts[found[1]] = STATUSES[found[2]]
    return verdicts
