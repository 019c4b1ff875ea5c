"""What a student saved in the earlier labs: the drafts of their answers, and their code."""

import ast
import json
from contextlib import suppress
from pathlib import Path
from typing import Any

from looplab.course.catalog import WRITE_HERE
from looplab.review.markdown import sections
from looplab.review.notebook import code_cells

DRAFTS = {"choice": "05", "guardrails": "03", "cost": "04"}
PIECES = {"bounded_loop": "02", "gate": "03"}


def saved_drafts(folder: Path) -> dict[str, str]:
    found = {}
    for item, lab in DRAFTS.items():
        for cell in _saved(folder, lab)["cells"]:
            if cell["cell_type"] == "markdown" and "BEGIN SOLUTION" not in cell["source"]:
                heading = cell["source"].lstrip().partition("\n")[0]
                is_draft = heading.startswith("### ") and item in sections(heading)
                if is_draft and (
                    text := sections(cell["source"].replace(WRITE_HERE, "")).get(item)
                ):
                    found[item] = text
    return found


def saved_pieces(folder: Path) -> dict[str, str]:
    found = {}
    for name, lab in PIECES.items():
        for source, tree in code_cells(_saved(folder, lab)):
            for node in tree.body:
                if isinstance(node, ast.FunctionDef) and node.name == name:
                    code = ast.get_source_segment(source, node) or ""
                    if "blank(" not in code and "BEGIN SOLUTION" not in code:
                        found[name] = code
    return found


def _saved(folder: Path, lab: str) -> dict[str, Any]:
    """The copy of this lab that was saved last, or an empty notebook.

    It is read as plain JSON, because importing nbformat would keep the student waiting.
    """
    for path in sorted(folder.glob(f"{lab}-*.ipynb"), key=lambda p: -p.stat().st_mtime):
        with suppress(OSError, ValueError, LookupError, TypeError):
            cells = json.loads(path.read_bytes())["cells"]
            return {
                "cells": [
                    {"cell_type": c["cell_type"], "source": "".join(c["source"])} for c in cells
                ]
            }
    return {"cells": []}
