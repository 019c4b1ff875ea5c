"""Packs chosen units for a class: a bundle for students, and an autograder for Gradescope."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from jinja2 import Template

from looplab.course.catalog import CONTENT, HERE, Unit, units
from looplab.errors import LoopLabError

SCRIPT = "labs/0005-agent-loop.py"
# Only what is listed here is packed, so that no solution, key or student's work can slip in.
PACKED = (
    *("start.py", "requirements.txt", "pyproject.toml", "LICENSE", ".env.example"),
    *("docs/students.md", "docs/live-models.md", "docs/reviewer.md"),
    *("lessons/*", "labs/[0-9][0-9]-*.ipynb", "src/looplab/**/*"),
)
Files = Mapping[str, bytes]


def student_files(chosen: Sequence[Unit], *, script: bool = False) -> dict[str, bytes]:
    if not (CONTENT / "start.py").exists():
        raise LoopLabError("A release is made from a clone of the course, and this is an install.")
    left_out = {unit.name for unit in units()} - {unit.name for unit in chosen}
    patterns = [*PACKED, SCRIPT] if script else PACKED
    paths = sorted(path for pattern in patterns for path in CONTENT.glob(pattern) if path.is_file())
    files = {
        path.relative_to(CONTENT).as_posix(): path.read_bytes()
        for path in paths
        if path.stem not in left_out and not _is_litter(path.relative_to(CONTENT))
    }
    return files | {"README.md": _render("README.md", chosen)}


def autograder_files(chosen: Sequence[Unit]) -> dict[str, bytes]:
    course = {f"course/{name}": content for name, content in student_files(chosen).items()}
    return course | {name: _render(name, chosen) for name in ("setup.sh", "run_autograder")}


def write_zip(path: Path, files: Files, folder: str = "") -> None:
    """The zip appears whole or not at all, and the same files always give the same bytes."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_suffix(".partial")
    with ZipFile(partial, "w") as archive:
        for name, content in files.items():
            entry = ZipInfo(folder + name)
            entry.create_system = 3  # Unix, wherever it is made, or the permissions are ignored
            entry.external_attr = (0o100755 if content.startswith(b"#!") else 0o100644) << 16
            archive.writestr(entry, content, ZIP_DEFLATED)
    partial.replace(path)


def _is_litter(path: Path) -> bool:
    return any(part.startswith((".", "__pycache__")) for part in path.parts[1:])


def _render(name: str, chosen: Sequence[Unit]) -> bytes:
    source = (HERE / "release_files" / f"{name}.jinja").read_text(encoding="utf-8")
    template: Template = Template(source, trim_blocks=True, keep_trailing_newline=True)
    return template.render(units=chosen).encode()
