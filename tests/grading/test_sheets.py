import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from looplab.checks.judge import Verdict
from looplab.errors import LoopLabError
from looplab.grading.gradebook import Row, as_csv
from looplab.grading.intake import Entry
from looplab.grading.lms import Upload
from looplab.grading.marking import Mark, Result
from looplab.grading.sheets import fill, read_sheet
from looplab.grading.students import Student

CANVAS = [
    ["Student", "ID", "SIS Login ID", "Section", "Essay (40)", "Lab 1 (41)", "Lab 10 (42)"],
    ["    Points Possible", "", "", "", "5.00", "10.00", "3.00"],
    ["李, 伟", "7", "wei", "A", "-1", "", ""],
    ["李, 伟", "8", "li@example.edu", "A", "4.00", "9.00", ""],
]
MOODLE = [
    ["ID", "Vollständiger Name", "E-Mail", "Status", "Bewertung", "Bestwertung", "Geändert"],
    ["Teilnehmer/in7", "Zoë", "zoe@example.edu", "Abgegeben", "", "100,00", "-"],
    ["Teilnehmer/in8", "Bo", "bo@example.edu", "Keine Abgabe", "", "100,00", "-"],
]


def row(student, lab="01"):
    """One of two exercises passed."""
    marks = [Mark("", "", True, Verdict(status), None) for status in ("passed", "failed")]
    return Row(Entry(None, Upload(student), lab, "graded"), Result(lab, 0, marks, []))


def filled(tmp_path, lines, rows, separator=",", before="", column=None):
    (tmp_path / "s.csv").write_bytes((before + as_csv(lines, separator)[1:]).encode())
    text, told = fill(read_sheet(tmp_path / "s.csv", column), rows, column)
    return list(csv.reader(io.StringIO(text[1:]), delimiter=separator)), " ".join(told)


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("before", ["", "\ufeff", "Grades, spring\n\n"])
def test_a_sheet_gets_its_grades_and_nothing_else_changes(tmp_path, separator, before):
    lines, _ = filled(tmp_path, CANVAS, [row(Student("x", "Canvas", "7"))], separator, before)
    assert lines == [*CANVAS[:2], ["李, 伟", "7", "wei", "A", "-1", "5.00", ""], CANVAS[3]]
    lines, _ = filled(tmp_path, MOODLE, [row(Student("x", "Moodle", "7"))], separator, before)
    assert lines == [MOODLE[0], [*MOODLE[1][:4], "50,00", *MOODLE[1][5:]], MOODLE[2]]


@pytest.mark.parametrize(
    ("points", "grade"), [("1.0E+01", "5.00"), ("１０", "5.00"), ("n/a", ""), ("", "")]
)
def test_a_grade_is_scaled_to_the_sheets_points_or_not_entered(tmp_path, points, grade):
    sheet = [["Student", "ID", "Lab 1（41）"], ["Points Possible", "", points], ["Li", "7.0", ""]]
    lines, told = filled(tmp_path, sheet, [row(Student("x", "Canvas", "7"))])
    assert lines[2][2] == grade and ("not a number" in told) == (not grade)


def test_a_lab_that_no_assignment_names_gets_a_new_column(tmp_path):
    lines, _ = filled(tmp_path, CANVAS, [row(Student("x", "Canvas", "8"), "02")])
    assert [line[7:] for line in lines] == [["Loop Lab 02"], ["2"], [""], ["1.00"]]


def test_a_chosen_column_gets_the_sum_of_the_labs(tmp_path):
    rows = [
        row(Student("x", "Canvas", id_), lab)
        for id_, lab in [("7", "01"), ("7", "02"), ("8", "01")]
    ]
    lines, _ = filled(tmp_path, CANVAS, rows, column="essay")
    assert [line[4] for line in lines[2:]] == ["2.50", "1.25"]


def test_a_loose_file_is_matched_by_login_and_a_stranger_is_named(tmp_path):
    rows = [row(Student("LI")), row(Student("cy")), row(Student("di", "Moodle", "7"))]
    lines, told = filled(tmp_path, CANVAS, rows)
    assert [line[5] for line in lines[2:]] == ["", "5.00"]
    assert "Not entered: cy" in told and "Not entered: di" in told


@pytest.mark.parametrize(
    ("content", "column", "cause"),
    [
        (b"", None, "neither a Canvas"),
        (b"Name,Grade\nAda,1", None, "neither a Canvas"),
        (b"PK\x03\x04\xff", None, "CSV UTF-8"),
        (b"Student,ID,Lab 1 (4)\nAda,1,", "Lab 2", "It has: Student, ID"),
    ],
)
def test_a_wrong_sheet_is_refused_with_its_cause(tmp_path, content, column, cause):
    (tmp_path / "s.csv").write_bytes(content)
    with pytest.raises(LoopLabError, match=cause):
        read_sheet(tmp_path / "s.csv", column)


def test_a_formula_after_a_semicolon_is_text_too():
    assert as_csv([["a;=1"]]) == "\ufeffa;'=1\r\n"


@given(
    st.sampled_from(["", "=", "+A", "-A", "@", "\t=", "＝"]),
    st.text(st.characters(exclude_characters=";")),
)
def test_any_text_stays_one_cell_and_never_a_formula(start, rest):
    [[cell, _]] = csv.reader(io.StringIO(as_csv([[start + rest, 1]])[1:], newline=""))
    assert cell in ([f"'{start}{rest}"] if start else [rest, f"'{rest}"])
