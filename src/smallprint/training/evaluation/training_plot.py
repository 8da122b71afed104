"""Draw how each model's loss and validation figures moved in training."""

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from smallprint.training.evaluation.drawing import colour, panels
from smallprint.training.evaluation.results import Json

_LABELS = {
    "loss": "Training loss",
    "ap": "Validation average precision",
    "span_f1": "Validation F1 on spans",
    "document_f1": "Validation F1 on documents",
}
_MOST_TO_NAME = 6
_FEW_POINTS = 12
_DASHES = ("-", "--", ":", "-.")


def draw_training(results: Json, figure: Figure) -> None:
    wanted = [
        (index, model, name)
        for index, model in enumerate(results["models"])
        for name in _LABELS
        if any(name in point for curve in model["training"]["curves"] for point in curve["points"])
    ]
    for axes, (index, model, name) in zip(panels(figure, len(wanted), 3), wanted, strict=True):
        _draw_curves(axes, model["training"]["curves"], name, colour(index))
        axes.set(xlabel=model["training"]["unit"].capitalize(), ylabel=_LABELS[name])
        axes.set_title(model["name"])
        axes.locator_params(axis="x", integer=True, min_n_ticks=1)
        axes.ticklabel_format(useOffset=False, style="plain")


def _attempt(curve: Json) -> str:
    return curve.get("stage", "").capitalize() or f"Seed {curve['seed']}"


def _draw_curves(axes: Axes, curves: list[Json], name: str, model_colour: str) -> None:
    """Colours tell a few Cases apart, and dashes a Case's restarts."""
    cases = list(dict.fromkeys(curve["case_id"] for curve in curves))
    attempts = list(dict.fromkeys(map(_attempt, curves)))
    by_case, crowded = 1 < len(cases) <= _MOST_TO_NAME, len(cases) > _MOST_TO_NAME
    named: dict[str, Line2D] = {}
    for curve in curves:
        points = {point["step"]: point[name] for point in curve["points"] if name in point}
        tone = colour(cases.index(curve["case_id"])) if by_case else model_colour
        (line,) = axes.plot(
            list(points),
            list(points.values()),
            color=tone,
            ls=_DASHES[attempts.index(_attempt(curve)) % len(_DASHES)],
            marker="." if len(points) <= _FEW_POINTS and not crowded else "",
            lw=0.7 if crowded else 1.4,
            alpha=0.4 if crowded else 1,
        )
        named.setdefault(f"Case {curve['case_id']}" if by_case else _attempt(curve), line)
        if (kept := curve["kept_step"]) in points:
            axes.plot(kept, points[kept], "o", color=tone, mfc="none", ms=3 if crowded else 9)
    if not crowded and len(named) <= _MOST_TO_NAME:
        axes.legend(named.values(), named.keys(), ncols=2, fontsize=8)
