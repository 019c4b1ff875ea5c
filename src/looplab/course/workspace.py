"""Lays the course out in a student's own folder, and never over their edits."""

import hashlib
import json
from pathlib import Path
from typing import Any

from looplab.course.catalog import CONTENT
from looplab.course.start_page import START_PAGE, start_page

MANIFEST, VERSION = ".looplab-copied.json", 1


def course_files() -> dict[str, bytes]:
    patterns = ("lessons/*.md", "lessons/*.mp3", "labs/*.ipynb", "labs/*.py")
    paths = sorted(path for pattern in patterns for path in CONTENT.glob(pattern))
    return {path.relative_to(CONTENT).as_posix(): path.read_bytes() for path in paths}


def lay_out(folder: Path) -> list[str]:
    """Copy what is missing, and update what is still exactly as we left it.

    Returns the files that the student has changed and the course has too. They are left alone.
    """
    return _copy(course_files(), folder) + update_start_page(folder)


def update_start_page(folder: Path) -> list[str]:
    return _copy({START_PAGE: start_page(folder).encode()}, folder)


def after_save(os_path: str, model: dict[str, Any], contents_manager: Any) -> None:
    """Jupyter's post-save hook. If it raised, Jupyter would tell the student that the save failed."""
    if model["type"] == "notebook":
        try:
            update_start_page(Path(contents_manager.root_dir))
        except OSError as error:
            contents_manager.log.warning("Your work is saved, but %s is not: %s", START_PAGE, error)


def _copy(files: dict[str, bytes], folder: Path) -> list[str]:
    copied, behind = _copied_before(folder), []
    for name, content in files.items():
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
