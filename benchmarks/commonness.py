"""Measure how common each Case is among present-day services, and package the result.

python benchmarks/commonness.py CORPUS PRESENT_DAY [--model DIR] [--out FILE]
"""

import argparse
import json
from collections.abc import Collection, Sequence
from pathlib import Path

from smallprint.analysis.engine import Engine
from smallprint.cli.console import track
from smallprint.corpus.present_day import load_corpora
from smallprint.files import write_atomically
from smallprint.report import Report
from smallprint.training.evaluation.present_day import present_day_reports

PACKAGED = Path(__file__).parents[1] / "src/smallprint/data/commonness.json"
METHOD = (
    "For each Case, the mean over the English train and validation services of the probability "
    "of the model's finding, which counts as 0 if the Case is not found or is outweighed. "
    "Clauses that the model misses make the shares too low. Experimental Cases are left out."
)
SOURCE = "Policies collected by Open Terms Archive contributors, ODC-BY 1.0."


def shares(reports: Sequence[Report], cases: Collection[int]) -> dict[int, float]:
    """A model without probabilities counts each shown finding as right."""
    totals = dict.fromkeys(cases, 0.0)
    for report in reports:
        for finding in report.findings:
            if not finding.conflicts_with:
                chance = finding.shown if finding.probability is None else finding.probability
                totals[finding.case_id] += chance
    return {id: round(total / len(reports), 3) for id, total in totals.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument("--model", type=Path, default=PACKAGED.parent / "model")
    parser.add_argument("--out", type=Path, default=PACKAGED)
    arguments = parser.parse_args()
    engine = Engine(arguments.model)
    reports = [
        service.report
        for split in ("train", "validation")
        for service in present_day_reports(
            engine, load_corpora(arguments.folders, split, engine.catalogue), track
        )
    ]
    if not reports:
        parser.exit(message="No folder has present-day policies, so the file is left as it is.\n")
    measured = {
        "method": METHOD,
        "source": SOURCE,
        "model": engine.model.manifest.version,
        "services": len(reports),
        "cases": shares(reports, engine.covered()),
    }
    write_atomically(arguments.out, (json.dumps(measured, indent=1) + "\n").encode())


if __name__ == "__main__":
    main()
