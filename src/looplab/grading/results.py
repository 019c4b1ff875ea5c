"""The folder of results. A run's files appear there only when it has finished, each one whole."""

import hashlib
import json
import re
import shutil
import sys
from collections import Counter
from collections.abc import Iterable
from itertools import count
from pathlib import Path
from typing import Any

from looplab.errors import LoopLabError

RECORD, FORMAT, VERSION = "run.json", "looplab-grading-run", 1
WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|com\d|lpt\d", re.IGNORECASE)


class Results:
    def __init__(self, folder: Path) -> None:
        self.folder, self.staging = folder, folder / ".unfinished"
        self.written: dict[str, str] = {}
        self.before = _record(folder / RECORD)

    def begin(self) -> None:
        self._refuse_if_open()
        shutil.rmtree(self.staging, ignore_errors=True)
        (self.staging / "feedback").mkdir(parents=True)

    def write(self, name: str, text: str) -> None:
        content = text.encode(errors="replace")
        (self.staging / name).write_bytes(content)
        self.written[name] = _digest(content)

    def finish(self, **facts: object) -> list[Path]:
        """Returns the files that someone had edited, which are kept under these new names."""
        self._refuse_if_open()
        ours, kept = self.before.get("files", {}), []
        (self.folder / "feedback").mkdir(exist_ok=True)
        for name, digest in self.written.items():
            target = self.folder / name
            if target.exists() and _digest(target.read_bytes()) not in (digest, ours.get(name)):
                names = (target.with_stem(f"{target.stem}.edited-{n}") for n in count(1))
                kept.append(target.rename(next(each for each in names if not each.exists())))
            (self.staging / name).replace(target)
        for old in [*self.folder.glob("*.csv"), *self.folder.glob("feedback/*.html")]:
            name = old.relative_to(self.folder).as_posix()
            if name not in self.written and ours.get(name) == _digest(old.read_bytes()):
                old.unlink()
        record = {
            "format": FORMAT,
            "version": VERSION,
            **facts,
            "files": dict(sorted(self.written.items())),
        }
        (self.staging / RECORD).write_text(json.dumps(record, indent=1) + "\n", encoding="utf-8")
        (self.staging / RECORD).replace(self.folder / RECORD)
        return kept

    def tidy(self) -> None:
        shutil.rmtree(self.staging, ignore_errors=True)

    def _refuse_if_open(self) -> None:
        """Windows cannot replace a file that a spreadsheet has open, so find out before any is."""
        for name in self.before.get("files", {}).keys() | self.written.keys():
            if name.endswith(".csv") and (path := self.folder / name).exists():
                try:
                    path.rename(path)
                except PermissionError:
                    raise LoopLabError(
                        f"{path} is open in another program. Close it, and grade again."
                    ) from None


def page_names(students: Iterable[str]) -> dict[str, str]:
    """A file name for each, which is safe and distinct on every system."""
    stems = {
        name: re.sub(r'[\x00-\x20\x7f<>:"/\\|?*.()#%&\'=+@;,]+', "-", name) for name in students
    }
    stems = {name: stem[:50].strip("-") for name, stem in stems.items()}
    encoding = sys.getfilesystemencoding()  # an old locale cannot name a file in every script
    stems = {name: stem.encode(encoding, "ignore").decode(encoding) for name, stem in stems.items()}
    taken = Counter(stem.casefold() for stem in stems.values())
    for name, stem in stems.items():
        if taken[stem.casefold()] > 1 or not stem or WINDOWS_DEVICE.fullmatch(stem):
            stems[name] = f"{stem}_{_digest(name.encode())[:10]}"
    return {name: f"feedback/{stem}.html" for name, stem in stems.items()}


def _record(path: Path) -> dict[str, Any]:
    try:
        record = json.loads(path.read_bytes())
        return record if (record["format"], record["version"]) == (FORMAT, VERSION) else {}
    except (OSError, ValueError, KeyError, TypeError):
        return {}  # then every file that is there counts as someone's own


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
