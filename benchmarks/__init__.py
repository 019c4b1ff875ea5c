"""Timings. Each bench_*.py here has a function `rows` that yields a Row for each figure."""

import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).parents[1]


@dataclass(frozen=True)
class Row:
    what: str
    figure: str
    target: str = ""
    met: bool | None = None


def seconds(action: Callable[[], object], repeats: int = 5) -> float:
    """The median wall-clock time."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        action()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def timed(what: str, took: float, limit: float | None = None) -> Row:
    figure = f"{took * 1000:.0f} ms" if took < 1 else f"{took:.1f} s"
    return Row(what, figure, f"under {limit} s", took < limit) if limit else Row(what, figure)


def quietly(*command: str | Path, cwd: Path = ROOT) -> None:
    subprocess.run(command, cwd=cwd, check=True, stdin=subprocess.DEVNULL, capture_output=True)


def scratch_python(name: str, *packages: str) -> Path:
    """A Python of its own under .cache/, so that peers never enter the course's environment."""
    folder = ROOT / ".cache" / name
    python = folder / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
    if not python.exists():
        quietly(sys.executable, "-m", "venv", folder)
        quietly(python, "-m", "pip", "install", "uv")
    quietly(python, "-m", "uv", "pip", "install", "--python", python, *packages)
    return python
