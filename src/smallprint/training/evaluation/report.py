"""An evaluation as one web page, with no script and nothing loaded from elsewhere."""

from collections.abc import Iterable, Mapping

from markupsafe import Markup

from smallprint.render.outline import CREDIT
from smallprint.render.templating import html_templates
from smallprint.report import LEVELS
from smallprint.training.evaluation.curves import WIDEST_LOGIT, to_logit
from smallprint.training.evaluation.drawing import INK, PAPER, colour
from smallprint.training.evaluation.plots import LABELS
from smallprint.training.evaluation.results import Evaluation, case_title, rows_by_case

# The small curves beside each Case are drawn in a box of this size.
_WIDTH, _HEIGHT = 96, 40


def to_html(evaluation: Evaluation, plots: Mapping[str, str]) -> str:
    templates = html_templates("smallprint.training.evaluation")
    templates.filters |= {
        "case_title": lambda case_id: case_title(case_id, evaluation.catalogue),
        "by_case": rows_by_case,
        "duration": _duration,
        "on_logit_scale": _on_logit_scale,
    }
    templates.globals |= {"colour": colour, "points": _points, "labels": LABELS}
    return templates.get_template("evaluation.html").render(
        evaluation.results,
        case_curves=evaluation.case_curves,
        plots={name: _inline(svg) for name, svg in plots.items()},
        box=(_WIDTH, _HEIGHT),
        catalogue=evaluation.catalogue,
        levels=LEVELS[::-1],
        credit=CREDIT,
    )


def _inline(svg: str) -> Markup:
    """Matplotlib has escaped the text in it."""
    return Markup(svg.replace(INK, "currentColor").replace(PAPER, "none"))


def _duration(seconds: float | None) -> str:
    if seconds is None:
        return "not recorded"
    if seconds < 120:
        return f"{seconds:.1f} s"
    return f"{seconds / 60:.0f} min" if seconds < 7200 else f"{seconds / 3600:.1f} h"


def _on_logit_scale(scores: list[float]) -> Iterable[float]:
    return list((to_logit(scores) / WIDEST_LOGIT + 1) / 2)


def _points(across: Iterable[float], up: Iterable[float]) -> str:
    """Place shares of the box's sides, keeping only the ends of each level stretch."""
    placed = [
        (round(x * _WIDTH), round((1 - y) * _HEIGHT)) for x, y in zip(across, up, strict=True)
    ]
    return " ".join(
        f"{x},{y}"
        for at, (x, y) in enumerate(placed)
        if at in (0, len(placed) - 1) or not placed[at - 1][1] == y == placed[at + 1][1]
    )
