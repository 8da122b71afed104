"""Draw an evaluation's plots from its JSON. They hold none of the corpus's text."""

import textwrap
from collections.abc import Sequence
from functools import partial

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from smallprint.cases import Catalogue
from smallprint.training.evaluation.curves import WIDEST_LOGIT, to_logit
from smallprint.training.evaluation.drawing import MUTED, colour, draw_svg, legend, look, panels
from smallprint.training.evaluation.metrics import BETA, FIGURES
from smallprint.training.evaluation.results import Json, case_title, rows_by_case
from smallprint.training.evaluation.training_plot import draw_training

LABELS = {
    "ap": "Average precision",
    "f1.5": "F1.5",
    "f1.5_best_cut": "F1.5, best cut",
    "precision": "Precision",
    "recall": "Recall",
    "evidence": "Evidence overlap",
}
_UNIT = (-0.03, 1.03)
_CASES_AT_EACH_END = 8
_MOST_CASES_TO_LABEL = 12


def draw_plots(results: Json, catalogue: Catalogue) -> dict[str, str]:
    results = results | {
        "titles": {id: case_title(id, catalogue) for id in results["compared_cases"]}
    }
    """Return each plot's SVG by name, leaving out those with nothing to show."""
    has_data = {
        "differences": bool(results["differences"]),
        "training": any(
            curve["points"] for model in results["models"] for curve in model["training"]["curves"]
        ),
    }
    return {
        name: draw_svg(name, partial(draw, results))
        for name, draw in PLOTS.items()
        if has_data.get(name, True)
    }


def _precision_recall(results: Json, figure: Figure) -> None:
    (axes,) = panels(figure, 1, 4.2)
    for index, model in enumerate(results["models"]):
        axes.plot(model["curves"]["recall"], model["curves"]["precision"], color=colour(index))
        axes.plot(model["compared"]["recall"], model["compared"]["precision"], **look(index), ms=7)
    axes.set(xlabel="Recall", ylabel="Precision", xlim=_UNIT, ylim=_UNIT)
    legend(figure, [f"{m['name']}: AP {m['compared']['ap']:.3f}" for m in results["models"]])


def _thresholds(results: Json, figure: Figure) -> None:
    (axes,) = panels(figure, 1, 4.2)
    labels = []
    for index, model in enumerate(results["models"]):
        curves, best = model["curves"], model["curves"]["optimum"]
        axes.plot(to_logit(curves["threshold"]), curves["f1.5"], color=colour(index))
        axes.plot(to_logit([best["threshold"]]), [best["f1.5"]], **look(index), ms=7)
        axes.axhline(model["compared"]["f1.5"], color=colour(index), ls="--", lw=1)
        labels.append(f"{model['name']}: optimum {best['f1.5']:.3f} at {best['threshold']:.3g}")
    ticks = [0.001, 0.01, 0.1, 0.5, 0.9, 0.99, 0.999]
    axes.set_xticks(to_logit(ticks), map(str, ticks))
    edge = WIDEST_LOGIT + 0.3
    axes.set(xlabel="Threshold (logit scale)", ylabel="F1.5", xlim=(-edge, edge), ylim=_UNIT)
    legend(figure, labels)


def _cases(results: Json, figure: Figure) -> None:
    (axes,) = panels(figure, 1, 4.2)
    for f_score in (0.2, 0.4, 0.6, 0.8):
        recall = np.linspace(BETA**2 * f_score / (1 + BETA**2 - f_score), 1, 40)
        precision = f_score * recall / ((1 + BETA**2) * recall - BETA**2 * f_score)
        axes.plot(recall, precision, color=MUTED, lw=0.8, ls=":")
        axes.text(recall[0], 1.04, f"F1.5 {f_score}", color=MUTED, size=8, ha="center")
    few = len(results["compared_cases"]) * len(results["models"]) <= _MOST_CASES_TO_LABEL
    for index, model in enumerate(results["models"]):
        rows = [row for row in model["cases"] if row["case_id"] in results["compared_cases"]]
        points = [(row["recall"], row["precision"]) for row in rows]
        axes.plot(*zip(*points, strict=True), **look(index), ls="", alpha=0.9 if few else 0.55)
        for point in dict.fromkeys(points) if few else ():
            ids = (str(row["case_id"]) for row, at in zip(rows, points, strict=True) if at == point)
            axes.annotate(
                ", ".join(ids), point, (-6, -3), textcoords="offset points", ha="right", size=8
            )
    axes.set(xlabel="Recall", ylabel="Precision", xlim=_UNIT, ylim=_UNIT)
    legend(figure, _names(results))


def _calibration(results: Json, figure: Figure) -> None:
    (axes,) = panels(figure, 1, 4.2)
    axes.plot([0, 1], [0, 1], color=MUTED, lw=0.8, ls=":")
    labels = []
    for index, model in enumerate(results["models"]):
        measured = model["calibration"]
        bins = measured["bins"]
        axes.plot([b["score"] for b in bins], [b["positive"] for b in bins], **look(index))
        for each in bins:
            if ends := each["intervals"]["positive"]:
                axes.plot([each["score"]] * 2, ends, color=colour(index), lw=1, alpha=0.6)
        labels.append(
            f"{model['name']}: error {measured['expected_error']:.3f}, "
            f"Brier {measured['brier']:.3f}"
        )
    axes.set(xlabel="Score", ylabel="Share labelled positive", xlim=_UNIT, ylim=_UNIT)
    legend(figure, labels)


def _best_and_worst(results: Json, figure: Figure) -> None:
    models = [rows_by_case(model) for model in results["models"]]
    # Among equals, the Case with more positives says more.
    order = {id: (-row["f1.5"], -row["positives"]) for id, row in models[0].items()}
    ranked: list[int | None] = [*sorted(results["compared_cases"], key=order.__getitem__)]
    between = len(ranked) - 2 * _CASES_AT_EACH_END
    if between > 1:
        ranked[_CASES_AT_EACH_END:-_CASES_AT_EACH_END] = [None]
    labels = [
        f"{id} {textwrap.shorten(results['titles'][id], 70, placeholder='…')}"
        if id is not None
        else f"… {between} more Cases …"
        for id in ranked
    ]
    axes = _rows(figure, labels, len(models))
    for index, rows in enumerate(models):
        for place, id in enumerate(ranked):
            if id is not None:
                _whisker(axes, rows[id], "f1.5", place + _offset(index, len(models)), index)
    axes.set(xlabel="F1.5", xlim=_UNIT)
    legend(figure, _names(results))


def _differences(results: Json, figure: Figure) -> None:
    others = results["differences"]
    axes = _rows(figure, [LABELS[name] for name in FIGURES], len(others))
    axes.axvline(0, color=MUTED, lw=1.2)
    for index, other in enumerate(others):
        for place, name in enumerate(FIGURES):
            _whisker(axes, other["compared"], name, place + _offset(index, len(others)), index + 1)
    axes.set(xlabel=f"Difference from {others[0]['reference']}")
    marks = [axes.plot([], [], **look(index + 1))[0] for index in range(len(others))]
    legend(figure, _names(results)[1:], marks)


def _quote_lengths(results: Json, figure: Figure) -> None:
    models = results["models"]
    for index, axes in enumerate(panels(figure, len(models), 3.2)):
        lengths = models[index]["quote_lengths"]
        edges, theirs, ours = np.log10(lengths["edges"]), lengths["volunteers"], lengths["model"]
        axes.stairs(theirs["counts"], edges, color=MUTED, fill=True, alpha=0.4, lw=0)
        axes.stairs(ours["counts"], edges, color=colour(index), lw=1.7)
        ticks = [10, 30, 100, 300, 1000, 3000, 10_000]
        axes.set_xticks(np.log10(ticks), [f"{tick:,}" for tick in ticks])
        axes.locator_params(axis="y", integer=True)
        top = 1.25 * max(1, *ours["counts"], *theirs["counts"])
        axes.set(xlabel="Characters", ylabel="True findings", ylim=(0, top))
        axes.set_title(models[index]["name"])
        if lengths["findings"]:
            labels = [
                f"Volunteers: median {theirs['median']:.0f}",
                f"Model: median {ours['median']:.0f}",
            ]
            axes.legend(axes.patches, labels, loc="upper right")


def _rows(figure: Figure, labels: Sequence[str], series: int) -> Axes:
    figure.set_size_inches(10.8, 1.1 + len(labels) * (0.17 + 0.09 * series))
    axes = figure.add_subplot()
    axes.set_yticks(range(len(labels)), labels)
    axes.set_ylim(len(labels) - 0.4, -0.6)
    return axes


def _offset(index: int, count: int) -> float:
    return 0.7 * (index - (count - 1) / 2) / count


def _whisker(axes: Axes, row: Json, name: str, place: float, index: int) -> None:
    if ends := row["intervals"][name]:
        axes.plot(ends, [place, place], color=colour(index), lw=1.2)
    axes.plot(row[name], place, **look(index))


def _names(results: Json) -> list[str]:
    return [model["name"] for model in results["models"]]


PLOTS = {
    "precision-recall": _precision_recall,
    "thresholds": _thresholds,
    "cases": _cases,
    "calibration": _calibration,
    "best-and-worst": _best_and_worst,
    "differences": _differences,
    "quote-lengths": _quote_lengths,
    "training": draw_training,
}
