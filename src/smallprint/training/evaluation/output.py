"""Write an evaluation's folder: its JSON, its report and its plots."""

import json
import tempfile
from pathlib import Path

from smallprint.errors import SmallprintError
from smallprint.files import write_atomically
from smallprint.training.evaluation.plots import PLOTS, draw_plots
from smallprint.training.evaluation.report import to_html
from smallprint.training.evaluation.results import Evaluation

RESULTS, REPORT, PLOT_FOLDER = "evaluation.json", "report.html", "plots"


def require_writable(folder: Path) -> None:
    try:
        for each in (folder, folder / PLOT_FOLDER):
            each.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=each).close()
    except OSError as error:
        raise SmallprintError(
            f"The report cannot be written in {each} ({error.strerror}). Choose another --out."
        ) from error
    for path in (folder / RESULTS, folder / REPORT):
        if path.is_dir():
            raise SmallprintError(f"{path} is a folder, not a file. Choose another --out.")


def write_evaluation(evaluation: Evaluation, folder: Path) -> None:
    (folder / PLOT_FOLDER).mkdir(parents=True, exist_ok=True)
    write_atomically(folder / RESULTS, json.dumps(evaluation.results, indent=1).encode() + b"\n")
    plots = draw_plots(evaluation.results, evaluation.catalogue)
    for name in PLOTS:
        path = folder / PLOT_FOLDER / f"{name}.svg"
        if name in plots:
            write_atomically(path, plots[name].encode())
        else:
            path.unlink(missing_ok=True)  # An earlier evaluation's plot would mislead.
    write_atomically(folder / REPORT, to_html(evaluation, plots).encode())
