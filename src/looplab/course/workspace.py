"""Lays the course out in a student's own folder, and never over their edits."""

import hashlib
import json
from pathlib import Path

from looplab.course.catalog import CONTENT
from looplab.course.start_page import START_PAGE, start_page

MANIFEST, VERSION = ".looplab-copied.json", 1


def course_files() -> dict[str, bytes]:
    patterns = ("lessons/*.md", "lessons/*.mp3", "labs/*.ipynb", "labs/*.py")
    paths = sorted(path for pattern in patterns for path in CONTENT.glob(pattern))
    files = {path.relative_to(CONTENT).as_posix(): path.read_bytes() for path in paths}
    return files | {START_PAGE: start_page().encode()}


def lay_out(folder: Path) -> list[str]:
    """Copy what is missing, and update what is still exactly as we left it.

    Returns the files that the student has changed and the course has too. They are left alone.
    """
    copied, behind = _copied_before(folder), []
    for name, content in course_files().items():
        target, fresh = folder / name, _digest(content)
        present = _digest(target.read_bytes()) if target.exists() else None
        if present not in (None, fresh, copied.get(name)):
            behind += [name] if copied.get(name, fresh) != fresh else []
            continue
        if present != fresh:
            _write(target, content)
        copied[name] = fresh
    _write(folder / MANIFEST, json.dumps({"version": VERSION, "files": copied}, indent=1).encode())
    return behind


def _copied_before(folder: Path) -> dict[str, str]:
    try:
        return dict(json.loads((folder / MANIFEST).read_bytes())["files"])
    except (OSError, ValueError, KeyError, TypeError):
        return {}  # then every file that is there counts as the student's own


def _write(target: Path, content: bytes) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    partial = target.with_name(f".{target.name}.partial")
    partial.write_bytes(content)
    partial.replace(target)


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
