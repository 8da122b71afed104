"""Each attempt has a folder, which keeps its report and its candidate."""

from datetime import datetime
from pathlib import Path
from typing import Literal

import msgspec

from smallprint.errors import ModelError
from smallprint.files import home_folder, write_atomically
from smallprint.training.evaluation.contest_result import Contest

REPORT, CANDIDATE = "report.json", "model"

Outcome = Literal["promoted", "better", "rejected", "failed"]


class RetrainingReport(msgspec.Struct, kw_only=True):
    """The result of one attempt.

    The outcome is "better" if the candidate won but promotion was turned off. `inputs` is a hash of
    the labels, the recipe, the supplement and Smallprint's version.
    """

    format: int = 1
    finished_at: datetime
    outcome: Outcome
    reasons: list[str]
    current: str
    candidate: str | None = None
    inputs: str
    contest: Contest | None = None


def attempts_folder() -> Path:
    return home_folder() / "retraining"


def write_report(attempt: Path, report: RetrainingReport) -> None:
    write_atomically(attempt / REPORT, msgspec.json.format(msgspec.json.encode(report)) + b"\n")


def read_reports() -> dict[Path, RetrainingReport]:
    """Return the reports, keyed by their attempts' folders, newest first."""
    reports = {}
    for path in sorted(attempts_folder().glob(f"*/{REPORT}"), reverse=True):
        try:
            reports[path.parent] = msgspec.json.decode(path.read_bytes(), type=RetrainingReport)
        except msgspec.DecodeError as error:
            raise ModelError(f"{path} is damaged: {error}. Move it away.") from error
    return reports
