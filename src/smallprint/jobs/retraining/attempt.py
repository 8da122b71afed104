"""One attempt at retraining, from export to promotion. An interrupted attempt is resumed."""

import hashlib
import logging
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from importlib import metadata
from pathlib import Path

from django.db import connection
from django.utils import timezone
from filelock import FileLock, Timeout

from smallprint.batching import Track
from smallprint.cases import Catalogue
from smallprint.corpus.present_day import load_corpora, sort_folders
from smallprint.corpus.reading import VALIDATION
from smallprint.errors import SmallprintError
from smallprint.files import write_atomically
from smallprint.jobs.retraining.material import labels_hash, supplement_hash, write_material
from smallprint.jobs.retraining.reports import (
    CANDIDATE,
    REPORT,
    RetrainingReport,
    attempts_folder,
    read_reports,
    write_report,
)
from smallprint.model.folder import MANIFEST, Model, load_model
from smallprint.model.promotion import promote
from smallprint.training.data.judgments import with_packaged_judgments
from smallprint.training.evaluation.contest import (
    hold_contest,
    lack_of_present_day,
    unseen_documents,
)
from smallprint.training.recipe import Recipe
from smallprint.training.train import train_model

_CORPUS, _BEGUN = "corpus", "inputs.txt"
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Request:
    recipe: Recipe
    catalogue: Catalogue
    supplements: Sequence[Path] = ()
    may_promote: bool = True
    force: bool = False


def retrain(request: Request, track: Track) -> tuple[Path, RetrainingReport] | None:
    """Return the attempt's folder and report, or None if there is nothing new to learn."""
    with _alone():
        inputs, current = _inputs_hash(request), load_model()
        if not request.force and not _is_worth_trying(inputs, request):
            return None
        attempt = _resume_or_begin(request, inputs)
        # Training takes longer than a database server keeps an idle connection.
        connection.close()
        report = _train_and_compare(attempt, current, request, inputs, track)
        write_report(attempt, report)
        if report.outcome == "better" and request.may_promote:
            promote(attempt / CANDIDATE)
            report.outcome = "promoted"
            write_report(attempt, report)
        _tidy(attempt)
        return attempt, report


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


def _inputs_hash(request: Request) -> str:
    supplements = sorted(map(supplement_hash, request.supplements))
    inputs = (labels_hash(), request.recipe, supplements, metadata.version("smallprint"))
    return hashlib.sha256(ascii(inputs).encode()).hexdigest()[:16]


def _is_worth_trying(inputs: str, request: Request) -> bool:
    """Whether training could give anything new.

    The same inputs would give the same candidate, so they are not tried again, even if that
    candidate was rolled back.
    """
    last = next(iter(read_reports().values()), None)
    if not last or last.inputs != inputs or last.outcome == "failed":
        return True
    return last.outcome == "better" and request.may_promote


def _resume_or_begin(request: Request, inputs: str) -> Path:
    for attempt in [corpus.parent for corpus in attempts_folder().glob(f"*/{_CORPUS}")]:
        if (attempt / REPORT).exists():
            _tidy(attempt)
        elif (attempt / _BEGUN).exists() and (attempt / _BEGUN).read_text() == inputs:
            _log.info("Resuming %s.", attempt)
            return attempt
        else:
            shutil.rmtree(attempt)
    attempt = attempts_folder() / f"{timezone.now():%Y%m%d-%H%M%S-%f}"
    _log.info("Exporting the store to %s.", attempt)
    with_points, _ = sort_folders(request.supplements)
    write_material(attempt / _CORPUS, with_points)
    write_atomically(attempt / _BEGUN, inputs.encode())
    return attempt


def _train_and_compare(
    attempt: Path, current: Model, request: Request, inputs: str, track: Track
) -> RetrainingReport:
    report = partial(RetrainingReport, current=current.version, inputs=inputs)
    try:
        folders = [attempt / _CORPUS, *sort_folders(request.supplements)[1]]
        validation = with_packaged_judgments(load_corpora(folders, VALIDATION, request.catalogue))
        # This raises now if the comparison after training would be impossible.
        unseen_documents(validation, current.manifest)
        if request.may_promote and (lack := lack_of_present_day(validation, current.manifest)):
            _log.warning("The candidate will be trained, but cannot be promoted. %s", lack)
        if not (attempt / CANDIDATE / MANIFEST).exists():
            train_model(folders, attempt / CANDIDATE, request.recipe, request.catalogue, track)
        candidate = load_model(attempt / CANDIDATE)
        contest = hold_contest(validation, current, candidate, track)
    except SmallprintError as error:
        return report(finished_at=timezone.now(), outcome="failed", reasons=[str(error)])
    return report(
        finished_at=timezone.now(),
        outcome="rejected" if contest.objections else "better",
        reasons=contest.objections,
        candidate=candidate.version,
        contest=contest,
    )


def _tidy(attempt: Path) -> None:
    """Delete the working files. The report is kept, and so is the candidate if it is complete."""
    if not (attempt / CANDIDATE / MANIFEST).exists():
        shutil.rmtree(attempt / CANDIDATE, ignore_errors=True)
    (attempt / _BEGUN).unlink(missing_ok=True)
    shutil.rmtree(attempt / _CORPUS)
