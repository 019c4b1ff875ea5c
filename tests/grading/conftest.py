import pytest

from looplab.course.catalog import units
from looplab.errors import LoopLabError
from looplab.grading.marking import mark
from looplab.grading.notebooks import lab_of, read_notebook
from looplab.grading.sandbox import Sandbox


@pytest.fixture(scope="session")
def sandbox():
    """Confined wherever that can be had."""
    try:
        with Sandbox(each.number for each in units()) as confined:
            with confined.child():
                pass
            yield confined
    except LoopLabError:
        yield Sandbox([], unconfined=True)


@pytest.fixture
def confined(sandbox):
    if sandbox.unconfined:
        pytest.skip("This system has no confinement.")


@pytest.fixture
def graded(sandbox):
    def grade(handin):
        notebook = read_notebook(bytes(handin))
        return mark(sandbox, notebook, lab_of(notebook), seed=7)

    return grade
