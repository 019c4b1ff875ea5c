"""An eval's results, its scores against their cost, and one run's timeline."""

from collections.abc import Mapping, Sequence
from itertools import cycle

from looplab.agent.cost import cost_by_turn
from looplab.agent.evals import Results
from looplab.errors import LoopLabError
from looplab.models.prices import EXAMPLE_PRICE, Price
from looplab.trail.record import Trail
from looplab.views import html
from looplab.views.cost_plots import STYLES
from looplab.views.plots import new_plot, show_plot
from looplab.views.tables import show_table

Point = tuple[float, float, float, float]  # dollars, the score, and its interval's two ends
MOST_TURNS = 15  # on one timeline


def show_results(results: Results, worst: int = 6) -> None:
    """The score, and the tasks that failed most often."""
    failing = [trials for trials in results.by_task if not all(t.passed for t in trials)]
    failing.sort(key=lambda trials: sum(trial.passed for trial in trials))
    rows = [
        (
            " ".join("✓" if trial.passed else "✗" for trial in trials),
            trials[0].task.request,
            ", ".join(f"${amount} on {order}" for order, amount in trials[0].task.pays.items())
            or "nothing",
        )
        for trials in failing[:worst]
    ]
    authors = sorted({trail.author for trial in results.trials for trail in trial.trails})
    title = (
        f"{', '.join(authors) or 'The agent'} passed {sum(results.passes)} of {len(results.trials)} trials "
        f"({results.rate:.0%}). Tasks with a failure: {len(failing)} of {len(results.by_task)}"
    )
    cut = f"; the worst {worst} are below." if len(failing) > worst else "."
    show_table(["Trials", "Request", "Should pay"] if rows else [], rows, title + cut)


def plot_scores(curves: Mapping[str, Sequence[Point]]) -> None:
    """Each curve has a point for k = 1, 2 and so on. A bar is the point's interval."""
    axes = new_plot("Cost of k tries at one task (cents)", "Score, with its 95% interval")
    tries = max(map(len, curves.values()))
    for (label, points), (colour, dashes), marker in zip(
        curves.items(), cycle(STYLES), cycle("os^D")
    ):
        cents, scores, lows, highs = zip(*((100 * d, *rest) for d, *rest in points), strict=True)
        axes.plot(cents, scores, dashes, marker=marker, color=colour, linewidth=2, label=label)
        axes.errorbar(
            cents, [(a + b) / 2 for a, b in zip(lows, highs, strict=True)],
            [abs(b - a) / 2 for a, b in zip(lows, highs, strict=True)],
            fmt="none", color=colour, capsize=4, alpha=0.6,
        )  # fmt: skip
    for k, (dollars, *_) in enumerate(next(iter(curves.values())), 1):
        axes.text(100 * dollars, 0.03, f"k = {k}", ha="center", color="#555555")
    axes.set(xlim=(0, None), ylim=(0, 1.05))
    axes.locator_params(axis="x", integer=False)
    axes.yaxis.set_major_formatter("{x:.0%}")
    axes.legend(frameon=False, loc="lower left", bbox_to_anchor=(0, 0.1))
    ends = " and ".join(f"{label} is {points[-1][1]:.0%}" for label, points in curves.items())
    alt = " ".join(
        f"{label}: {', '.join(f'{s:.0%} ({lo:.0%} to {hi:.0%}) for {100 * d:.2f} cents' for d, s, lo, hi in points)}."
        for label, points in curves.items()
    )
    show_plot(axes, f"At k = {tries}, {ends}", alt)


def plot_timeline(trail: Trail, price: Price = EXAMPLE_PRICE) -> None:
    """When each turn ran, and what it cost. The gap before the next request is your code's."""
    if not trail.turns:
        raise LoopLabError("This trail has no turns, so there is no timeline to draw.")
    turns, costs, calls = trail.turns, cost_by_turn(trail, price), trail.calls()
    names = [
        ", ".join(c.name for c in calls if c.turn == n) or "answer"
        for n in range(1, len(turns) + 1)
    ]
    asked = [turn.seconds for turn in turns]
    replied = [turn.started + turn.seconds for turn in turns]
    waited = [
        max(after.started - end, 0) for end, after in zip(replied, turns[1:], strict=False)
    ] + [0]
    rows = range(min(len(turns), MOST_TURNS))
    label = f"Seconds since the run began, on {trail.author}"
    cut = f" (the first {len(rows)} turns)" * (len(rows) < len(turns))
    axes = new_plot(label + cut, "", height=1.7 + 0.36 * len(rows))
    box = axes.get_position()
    axes.set_position((0.22, box.y0, 0.63, box.height))
    starts, shown = [turn.started for turn in turns], slice(len(rows))
    axes.barh(
        rows, asked[shown], 0.6, starts[shown], color=html.BLUE, ec=html.BLUE, label="The model"
    )
    axes.barh(
        rows, waited[shown], 0.6, replied[shown], color=html.ORANGE, hatch="///", ec="white", lw=0,
        label="Your code and tools",
    )  # fmt: skip
    axes.set_yticks(rows, [f"{i + 1}. {names[i][:18]}" for i in rows], parse_math=False)
    for i in rows:
        axes.text(
            1.02,
            i,
            f"{100 * costs[i]:.2f} cents",
            va="center",
            transform=axes.get_yaxis_transform(),
        )
    end = replied[rows[-1]] + waited[rows[-1]]
    axes.set(xlim=(-0.01 * end, 1.02 * end or 1), ylim=(len(rows) - 0.5, -1.4))
    axes.locator_params(axis="x", integer=False)
    axes.grid(False)
    axes.legend(frameon=False, loc="upper right", ncols=2, borderpad=0)
    longest = max(asked + waited)
    turn = (asked + waited).index(longest) % len(turns)
    title = f"The longest wait was for {names[turn][:30] if longest in waited else 'the model'}, on turn {turn + 1}"
    steps = "; ".join(f"{names[i]}, {100 * costs[i]:.2f} cents" for i in rows)
    show_plot(axes, title, f"A timeline of {len(turns)} turns{cut}: {steps}.")
