"""Measure the multilingual model in each of its languages. Needs [train] and an idle Linux machine.

python benchmarks/languages.py CORPUS PRESENT_DAY [--split test] [--model DIR]
"""

import argparse
import json
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from speed import ONE_POLICY_CHARS, OUR_CHECKOUT, run_cold

from smallprint.analysis.engine import Engine
from smallprint.cli.console import track
from smallprint.corpus.editions import read_editions
from smallprint.corpus.tables import read_rows
from smallprint.text.reading import read_text
from smallprint.training.evaluation.editions import share_with_interval
from smallprint.training.multilingual.measuring import language_figures

DENIALS = Path(__file__).parent / "denials" / "held-out-translated.jsonl"


def denials_told_apart(engine: Engine, language: str) -> dict[str, Any]:
    """Return the share of the pairs whose claim is found and whose denial is not."""

    def found(text: str, case_id: int) -> bool:
        findings = engine.report([read_text(text, "")], all_cases=True).findings
        return any(finding.found for finding in findings if finding.case_id == case_id)

    told_apart = [
        found(pair["claim"], pair["case_id"]) and not found(pair["denial"], pair["case_id"])
        for pair in read_rows(DENIALS, dict)
        if pair["language"] == language
    ]
    return share_with_interval(sum(told_apart), len(told_apart))


def cold_analysis(folders: Sequence[Path], language: str, model: Path | None) -> dict[str, float]:
    editions = read_editions(folders, "train", [language])
    with tempfile.TemporaryDirectory() as folder:
        policy = Path(folder, "policy.txt")
        policy.write_text("\n\n".join(each.text for each in editions)[:ONE_POLICY_CHARS], "utf-8")
        options = ("--model", model) if model else ()
        return run_cold([OUR_CHECKOUT], 3, "analyze", policy, *options)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument("--split", default="validation")
    parser.add_argument("--model", type=Path)
    arguments = parser.parse_args()
    engine, folders = Engine(arguments.model), arguments.folders
    multilingual = next(model for model in engine.models.values() if model.manifest.languages)
    figures = language_figures(multilingual, Engine(), folders, arguments.split, track)
    for language, own in figures.items():
        own["denials"] = denials_told_apart(engine, language)
        own["cold"] = cold_analysis(folders, language, arguments.model)
    print(json.dumps(figures, indent=2))


if __name__ == "__main__":
    main()
