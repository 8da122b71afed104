"""One attempt, from export to promotion. One that is stopped goes on where it was."""

import logging
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from importlib import metadata
from pathlib import Path

import msgspec
from django.db import connection
from django.utils import timezone
from filelock import FileLock, Timeout

from smallprint.errors import CorpusError, SmallprintError
from smallprint.files import write_atomically
from smallprint.jobs.retraining.material import labels_hash, write_material
from smallprint.jobs.retraining.reports import (
    CANDIDATE,
    REPORT,
    Outcome,
    RetrainingReport,
    attempts_folder,
    read_reports,
    write_report,
)
from smallprint.model.folder import MANIFEST, Model, load_model
from smallprint.model.promotion import promote
from smallprint.training.contest import hold_contest, unseen_documents
from smallprint.training.corpus import VALIDATION, load_corpus
from smallprint.training.judgments import with_packaged_judgments
from smallprint.training.progress import Track
from smallprint.training.settings import Settings
from smallprint.training.standings import Contest
from smallprint.training.train import train_model

_CORPUS, _BEGUN = "corpus", "begun.json"
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Request:
    settings: Settings
    supplement: Path | None = None
    may_promote: bool = True
    force: bool = False


class _Begun(msgspec.Struct):
    """Written once the export is whole. `recipe` is all else that decides the candidate."""

    recipe: str
    labels: str


def retrain(request: Request, track: Track) -> tuple[Path, RetrainingReport] | None:
    """Return the attempt's folder and report, or None if there is nothing new to learn."""
    with _alone():
        labels = labels_hash()
        if not request.force and not _is_worth_trying(labels, request):
            return None
        attempt, labels = _resume_or_begin(request, labels)
        # Training takes longer than a database server keeps an idle connection.
        connection.close()
        current = load_model()
        try:
            candidate, contest = _train_and_compare(attempt, current, request.settings, track)
        except CorpusError as error:
            return _finish(attempt, "failed", [str(error)], current, labels)
        outcome: Outcome = "rejected" if contest.objections else "better"
        if outcome == "better" and request.may_promote:
            # First, so that a crash can leave a promotion unreported but never only reported.
            promote(attempt / CANDIDATE)
            outcome = "promoted"
        return _finish(attempt, outcome, contest.objections, current, labels, candidate, contest)


@contextmanager
def _alone() -> Iterator[None]:
    attempts_folder().mkdir(parents=True, exist_ok=True)
    lock = FileLock(attempts_folder() / "lock")
    try:
        lock.acquire(timeout=0)
    except Timeout:
        raise SmallprintError("Another `retrain` is under way. Let it finish.") from None
    try:
        yield
    finally:
        lock.release()


def _is_worth_trying(labels: str, request: Request) -> bool:
    """The same labels would give the same candidate, even one that was rolled back."""
    last = next(iter(read_reports().values()), None)
    if not last or last.labels != labels or last.outcome == "failed":
        return True
    return last.outcome == "better" and request.may_promote


def _resume_or_begin(request: Request, labels: str) -> tuple[Path, str]:
    supplement = request.supplement and str(request.supplement.resolve())
    recipe = ascii((asdict(request.settings), supplement, metadata.version("smallprint")))
    for unfinished in [*attempts_folder().glob(f"*/{_CORPUS}")]:
        attempt = unfinished.parent
        if (attempt / _BEGUN).exists() and not (attempt / REPORT).exists():
            begun = msgspec.json.decode((attempt / _BEGUN).read_bytes(), type=_Begun)
            if begun.recipe == recipe:
                _log.info("Resuming %s.", attempt)
                return attempt, begun.labels
        # A finished candidate may have been promoted.
        shutil.rmtree(unfinished if (attempt / CANDIDATE / MANIFEST).exists() else attempt)
    attempt = attempts_folder() / f"{timezone.now():%Y%m%d-%H%M%S-%f}"
    _log.info("Exporting the store to %s.", attempt)
    write_material(attempt / _CORPUS, request.supplement)
    write_atomically(attempt / _BEGUN, msgspec.json.encode(_Begun(recipe, labels)))
    return attempt, labels


def _train_and_compare(
    attempt: Path, current: Model, settings: Settings, track: Track
) -> tuple[Model, Contest]:
    validation = with_packaged_judgments(load_corpus(attempt / _CORPUS, VALIDATION))
    unseen_documents(validation, current.manifest)  # Refuses now what it would after training.
    if not (attempt / CANDIDATE / MANIFEST).exists():
        train_model(attempt / _CORPUS, attempt / CANDIDATE, settings, track)
    candidate = load_model(attempt / CANDIDATE)
    return candidate, hold_contest(validation, current, candidate, track)


def _finish(
    attempt: Path,
    outcome: Outcome,
    reasons: list[str],
    current: Model,
    labels: str,
    candidate: Model | None = None,
    contest: Contest | None = None,
) -> tuple[Path, RetrainingReport]:
    report = RetrainingReport(
        finished_at=timezone.now(),
        outcome=outcome,
        reasons=reasons,
        current=current.version,
        candidate=candidate.version if candidate else None,
        labels=labels,
        contest=contest,
    )
    write_report(attempt, report)
    shutil.rmtree(attempt / _CORPUS)
    (attempt / _BEGUN).unlink()
    return attempt, report
