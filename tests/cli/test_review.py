import json
import subprocess
import sys

import pytest

from looplab.cli import main
from looplab.course.catalog import CONTENT
from looplab.trail.store import to_json
from tests.review.samples import ANSWERS, MARKDOWN, trail_of


@pytest.fixture(scope="module")
def printed():
    script = [sys.executable, CONTENT / "labs/0005-agent-loop.py"]
    return subprocess.run(
        script, input="y\n", capture_output=True, encoding="utf-8", check=True
    ).stdout


@pytest.fixture
def looplab_review(tmp_path, monkeypatch, capsys):
    def run(trail, answers, *options):
        for name, content in ("trail.txt", trail), ("answers.md", answers):
            (tmp_path / name).write_bytes(
                content if isinstance(content, bytes) else content.encode()
            )
        monkeypatch.chdir(tmp_path)
        monkeypatch.setattr(sys, "argv", ["looplab", "review", "trail.txt", "answers.md", *options])
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code or capsys.readouterr().out

    return run


def test_the_scripts_output_is_accepted_from_bash_and_from_powershell(looplab_review, printed):
    report = json.loads(looplab_review(printed, MARKDOWN, "--json"))
    assert [item["grade"] for item in report["items"]] == ["Strong"] * 4
    assert "Run 3 of 3" in report["run"] and report["challenge"] and report["improvement"]
    for encoding in ("utf-16", "utf-8-sig"):
        files = (text.replace("\n", "\r\n").encode(encoding) for text in (printed, MARKDOWN))
        assert json.loads(looplab_review(*files, "--json")) == report


def test_a_terminals_colour_codes_change_nothing(looplab_review, printed):
    coloured = (text.replace("\n", "\x1b[0m\n\x1b[1;32m") for text in (printed, MARKDOWN))
    assert looplab_review(*coloured) == looplab_review(printed, MARKDOWN)


def test_a_missing_answer_is_missing(looplab_review):
    saved = to_json(trail_of())
    report = json.loads(looplab_review(saved, MARKDOWN.partition("## Cost")[0], "--json"))
    assert [item["grade"] for item in report["items"]] == ["Strong"] * 3 + ["Missing"]
    assert "under the headings" in looplab_review(saved, "")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "it is empty"),
        (MARKDOWN, "it has no line like"),
        ('{"cells": []}', "not a saved trail"),
        ('{"format": "looplab-trail", "ver', "not valid JSON"),
        (b"\x89PNG\r\n\xff", "not UTF-8"),
        (b" " * 20_000_001, "over the limit"),
    ],
    ids=range(6),
)
def test_a_file_that_is_no_trail_gets_its_cause(looplab_review, content, cause):
    message = looplab_review(content, MARKDOWN)
    assert message.startswith("looplab: trail.txt") and cause in message


def test_it_saves_a_page_and_prints_a_prompt(looplab_review, printed, tmp_path):
    assert "1. A real multi-step run: Strong" in looplab_review(
        printed, MARKDOWN, "--html", "r.html"
    )
    assert ANSWERS["cost"] in (tmp_path / "r.html").read_text(encoding="utf-8")
    assert looplab_review(printed, MARKDOWN, "--prompt").startswith("You are a sceptical")
