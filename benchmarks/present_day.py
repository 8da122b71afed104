"""Print a model's figures on present-day policies, and plot its calibration. Needs [train].

python benchmarks/present_day.py CORPUS PRESENT_DAY [--split test] [--unread FILE] [--plot FILE]

`--unread` lists the findings that no judgment covers, without their scores, for a reader to label.
"""

import argparse
import json
from functools import partial
from pathlib import Path

from matplotlib.figure import Figure

from smallprint.analysis.engine import Engine
from smallprint.cli.console import track
from smallprint.corpus.present_day import load_corpora
from smallprint.training.data.judgments import (
    TEST_JUDGMENTS,
    text_hash,
    with_judgments,
    with_packaged_judgments,
)
from smallprint.training.evaluation.drawing import MUTED, draw_svg, look, panels
from smallprint.training.evaluation.present_day import (
    UNREAD,
    JudgedFinding,
    judged_findings,
    present_day_figures,
    present_day_reports,
)


def draw_calibration(bands: list[dict[str, float]], figure: Figure) -> None:
    (axes,) = panels(figure, 1, 4.2)
    axes.plot([0, 1], [0, 1], color=MUTED, linestyle="dashed")
    points = [(band["probability"], band["right"]) for band in bands]
    axes.plot(*zip(*points, strict=True), **look(0))
    for band, point in zip(bands, points, strict=True):
        label = f"{band['findings']:,} findings"
        axes.annotate(label, point, (-8, 4), textcoords="offset points", ha="right")
    axes.set(
        xlim=(0, 1.03), ylim=(0, 1.06), xlabel="Mean probability given", ylabel="Share judged right"
    )


def to_be_read(unread: JudgedFinding) -> str:
    finding = unread.finding
    place = {"sha256": text_hash(unread.document.text), "start": finding.start, "end": finding.end}
    shown = {"heading": finding.heading, "quote": finding.quote}
    return json.dumps({"case_id": finding.case_id, **place, **shown}) + "\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument("--split", default="validation")
    for option in ("--model", "--unread", "--plot"):
        parser.add_argument(option, type=Path)
    arguments = parser.parse_args()
    engine = Engine(arguments.model)
    corpus = load_corpora(arguments.folders, arguments.split, engine.catalogue)
    corpus = with_judgments(with_packaged_judgments(corpus), [TEST_JUDGMENTS])
    reports = present_day_reports(engine, corpus, track)
    figures = present_day_figures(reports, corpus)
    if arguments.unread:
        unread = (each for each in judged_findings(reports, corpus) if each.label == UNREAD)
        arguments.unread.write_text("".join(map(to_be_read, unread)), "utf-8")
    if arguments.plot:
        plot = draw_svg("calibration", partial(draw_calibration, figures["calibration"]))
        arguments.plot.write_text(plot, "utf-8")
    print(json.dumps(figures, indent=2))


if __name__ == "__main__":
    main()
