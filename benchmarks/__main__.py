"""python -m benchmarks [NAME ...] prints a Markdown table. With no name, it runs them all."""

import os
import sys
from importlib import import_module
from pathlib import Path


def main() -> None:
    os.environ["LOOPLAB_MODEL"] = "practice"
    known = sorted(
        path.stem.removeprefix("bench_") for path in Path(__file__).parent.glob("bench_*")
    )
    if unknown := set(sys.argv[1:]) - set(known):
        sys.exit(f"No benchmark {', '.join(unknown)}. There are: {', '.join(known)}.")
    print("| What | Measured | Target | Met |\n|:--|--:|:--|:--|")
    for name in sys.argv[1:] or known:
        for row in import_module(f"benchmarks.bench_{name}").rows():
            met = {True: "yes", False: "**no**", None: ""}[row.met]
            print(f"| {row.what} | {row.figure} | {row.target} | {met} |", flush=True)


if __name__ == "__main__":
    main()
