"""The page that JupyterLab opens first."""

from pathlib import Path

from jinja2 import Template

from looplab.course.catalog import HERE
from looplab.course.progress import progress

START_PAGE = "START.md"


def start_page(folder: Path) -> str:
    source = (HERE / "start.md.jinja").read_text(encoding="utf-8")
    page: Template = Template(source, trim_blocks=True, keep_trailing_newline=True)
    return page.render(rows=progress(folder))
