from pathlib import Path
from typing import Annotated

import typer


def command(
    numbers: Annotated[list[str] | None, typer.Argument(help="Units; all by default.")] = None,
    out: Annotated[Path, typer.Option(help="The folder for the two zips.")] = Path("dist"),
    script: Annotated[bool, typer.Option(help="Include the worked one-file agent.")] = False,
) -> None:
    """For instructors: pack chosen units for students, and for Gradescope."""
    from looplab.course.catalog import choose
    from looplab.course.release import autograder_files, student_files, write_zip

    chosen = choose(numbers)
    write_zip(out / "loop-lab.zip", student_files(chosen, script=script), "loop-lab/")
    write_zip(out / "gradescope.zip", autograder_files(chosen))
    print(f"Units {', '.join(unit.number for unit in chosen)}, without solutions:")
    print(f"  {out / 'loop-lab.zip'}    give this to students")
    print(f"  {out / 'gradescope.zip'}  upload this as the autograder")
