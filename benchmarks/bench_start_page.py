"""What the start page adds to each save of a notebook."""

import shutil
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import ROOT, Row, seconds, timed
from looplab.course.workspace import lay_out, update_start_page


def rows() -> Iterator[Row]:
    for copies, what in [(0, "a new folder"), (1, "every lab done"), (10, "ten copies of each")]:
        with TemporaryDirectory() as scratch:
            folder = Path(scratch)
            lay_out(folder)
            for copy in range(copies):
                for solution in (ROOT / "solutions").glob("*.ipynb"):
                    shutil.copy(solution, folder / "labs" / f"{copy}-{solution.name}")
            took = seconds(partial(update_start_page, folder))
        yield timed(f"Updating the start page, {what}", took, 0.2)
