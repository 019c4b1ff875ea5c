"""Makes labs/ from solutions/, one way, by blanking the answers."""

import os
import re
from copy import deepcopy
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from looplab.course.catalog import CHECK, WRITE_HERE
from looplab.errors import LoopLabError

# An answer that starts `NAME = ` at the top level keeps that much in the lab.
ANSWER = re.compile(
    r"^( *)# BEGIN SOLUTION\n(\w+ = )?.*?^ *# END SOLUTION$", re.MULTILINE | re.DOTALL
)
DRAFT = re.compile(r"<!-- BEGIN SOLUTION -->.*?<!-- END SOLUTION -->", re.DOTALL)
KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}


def lab_from(solution: NotebookNode) -> NotebookNode:
    """Each blank belongs to the exercise of the next `check` below it."""
    lab = deepcopy(solution)
    exercise = None
    for cell in reversed(lab.cells):
        if cell.cell_type == "markdown":
            cell.source = DRAFT.sub(WRITE_HERE, cell.source)
            continue
        cell.outputs, cell.execution_count = [], None
        cell.source = DRAFT.sub("", cell.source)  # a written answer, in a string
        if found := CHECK.search(cell.source):
            exercise = found[1]
        if exercise:
            cell.source = ANSWER.sub(
                rf'\1\2blank("{exercise}")  # your code goes here', cell.source
            )
        if " SOLUTION" in cell.source:
            raise LoopLabError(f"Cell {cell.id} has an unclosed answer, or no check below it.")
    return lab


def build(solution: Path, labs: Path) -> None:
    nbformat.write(lab_from(nbformat.read(solution, 4)), labs / solution.name)


def execute(solution: Path) -> None:
    """Remake a solution's outputs: headless, on the practice model, and without time stamps."""
    from nbclient import NotebookClient

    notebook = nbformat.read(solution, 4)
    place = {"metadata": {"path": str(solution.parent)}}
    client = NotebookClient(notebook, record_timing=False, coalesce_streams=True, resources=place)
    client.execute(env=os.environ | {"LOOPLAB_MODEL": "practice"})
    notebook.metadata = {
        "kernelspec": KERNEL,
        "language_info": {"name": "python"},
        "looplab": {"unit": solution.name[:2], "version": 1},
    }
    nbformat.write(notebook, solution)
