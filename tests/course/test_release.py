import json
import shutil
import subprocess
import sys
from zipfile import ZipFile

import pytest

from looplab.course.catalog import CONTENT, choose
from looplab.course.release import SCRIPT, autograder_files, student_files, write_zip
from looplab.errors import LoopLabError


def test_a_bundle_has_the_chosen_units_and_no_answers():
    files = student_files(choose(["1,03"]))
    assert [name for name in files if name.startswith("labs/")] == [
        "labs/01-raw-loop.ipynb",
        "labs/03-gated-refund.ipynb",
    ]
    assert {name.partition("/")[0] for name in files if "/" in name} == {
        "docs",
        "labs",
        "lessons",
        "src",
    }
    assert not any(b"BEGIN SOLUTION" in files[name] for name in files if name.endswith(".ipynb"))
    assert ".env" not in files and "start.py" in files


def test_the_worked_script_is_packed_only_when_asked_for():
    assert SCRIPT not in student_files(choose(None))
    assert SCRIPT in student_files(choose(None), script=True)


def test_an_unknown_unit_is_refused_with_the_known_ones():
    with pytest.raises(LoopLabError, match="no unit 99. The units are 01, 02"):
        choose(["1", "99"])


def test_the_autograder_grades_with_its_own_copy_of_the_course(tmp_path):
    write_zip(tmp_path / "a.zip", autograder_files(choose(["1", "2", "4"])))
    with ZipFile(tmp_path / "a.zip") as archive:
        archive.extractall(tmp_path)
        assert all(
            archive.getinfo(n).external_attr >> 16 & 0o100 for n in ("setup.sh", "run_autograder")
        )
    work = tmp_path / "submission"
    work.mkdir()
    shutil.copy(CONTENT / "solutions/01-raw-loop.ipynb", work / "a.ipynb")
    shutil.copy(CONTENT / "labs/01-raw-loop.ipynb", work / "b.ipynb")
    shutil.copy(CONTENT / "labs/02-guardrails.ipynb", work)
    (work / "essay.pdf").write_bytes(b"%PDF-1.7")
    command = [
        sys.executable,
        "-m",
        "looplab.grading.gradescope",
        "--unconfined",
        work,
        tmp_path / "r.json",
    ]
    subprocess.run(command, cwd=tmp_path / "course/src", check=True)
    results = json.loads((tmp_path / "r.json").read_bytes())
    scored = [
        (test["score"], test["output"].splitlines()[0])
        for test in results["tests"]
        if test["max_score"]
    ]
    assert scored == [
        *[(1, "Passed.")] * 2,
        *[(0, "Not written.")] * 2,
        (0, "No notebook for lab 04 was graded."),
    ]
    assert results["score"] == 2 and "essay.pdf was not graded" in results["output"]
