"""Grades a whole class, a student to each core, and keeps only a summary of each in memory."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass, replace
from itertools import groupby

from looplab.grading.gradebook import Row
from looplab.grading.intake import GRADED, SUPERSEDED, Entry
from looplab.grading.marking import mark
from looplab.grading.notebooks import Ungradable, read_notebook
from looplab.grading.pages import feedback_page, review_of
from looplab.grading.sandbox import Sandbox


@dataclass(frozen=True)
class Batch:
    seed: int
    jobs: int
    unconfined: bool
    pages: dict[str, str]  # each student's page
    write: Callable[[str, str], None]
    advance: Callable[[], None]

    def grade(self, entries: Sequence[Entry]) -> list[Row]:
        labs = sorted({entry.lab for entry in entries if entry.status == GRADED})
        students = [list(group) for _, group in groupby(entries, lambda entry: entry.student)]
        pool = ThreadPoolExecutor(self.jobs)
        try:
            with Sandbox(labs, unconfined=self.unconfined) as sandbox:
                futures = [pool.submit(self._student, sandbox, each) for each in students]
                for future in as_completed(futures):
                    future.result()
        finally:
            pool.shutdown(cancel_futures=True)
        return [row for future in futures for row in future.result()]

    def _student(self, sandbox: Sandbox, entries: list[Entry]) -> list[Row]:
        graded = list(self._rows(sandbox, entries))
        page = self.pages[entries[0].student.name]
        self.write(page, feedback_page(graded, self.seed))
        return [replace(row, page=page, review="") for row in graded]

    def _rows(self, sandbox: Sandbox, entries: list[Entry]) -> Iterator[Row]:
        for entry in entries:
            if entry.status == GRADED:
                earlier = [e for e in entries if e.status == SUPERSEDED and e.lab == entry.lab]
                yield replace(self._graded(sandbox, entry), attempts=1 + len(earlier))
                self.advance()
            elif entry.status != SUPERSEDED:
                yield Row(entry)

    def _graded(self, sandbox: Sandbox, entry: Entry) -> Row:
        try:
            notebook = read_notebook(entry.file.read())
            result = mark(sandbox, notebook, entry.lab, self.seed)
        except Ungradable as problem:
            return Row(replace(entry, status=problem.status, reason=str(problem)))
        return Row(entry, result, *review_of(entry.lab, notebook))
