from typing import Annotated

import typer

from looplab.errors import LoopLabError


def command(
    numbers: Annotated[list[str] | None, typer.Argument(help="Units; all by default.")] = None,
    run: Annotated[bool, typer.Option(help="Remake the solutions' outputs first.")] = False,
) -> None:
    """For authors: make labs/ from solutions/."""
    from looplab.course.build import build, execute
    from looplab.course.catalog import CONTENT, choose

    if not (CONTENT / "solutions").is_dir():
        raise LoopLabError("There is no solutions/ folder. Run this from a full checkout.")
    for each in choose(numbers):
        solution = CONTENT / "solutions" / f"{each.name}.ipynb"
        if run:
            execute(solution)
        build(solution, CONTENT / "labs")
        print(f"Built labs/{solution.name}")
