"""What `smallprint import` does with a clone of an Open Terms Archive versions repository."""

from collections import Counter
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from smallprint.cli.batch import give_way
from smallprint.cli.console import tell, track


def import_archive(
    folder: Path, only: Sequence[str], model: list[Path] | None, jobs: int | None
) -> None:
    """The store must be open."""
    from smallprint.corpus.archive import Archive
    from smallprint.jobs.archive.importing import by_service, import_services

    with closing(Archive(folder)) as archive:
        commits = archive.commits()
        services = by_service(archive.files(track(commits, "Reading commits", len(commits))), only)
        saved = import_services(archive, track(services, "Importing services", len(services)))
        _tell_counts(sum(saved, Counter[str]()))
        if deleted := sum(file.is_deleted for files in services for file in files):
            tell(f"Documents that the archive has dropped, and that keep their texts: {deleted:,}.")
        if archive.is_shallow:
            tell("The clone is shallow. For earlier versions, `git fetch --unshallow` and repeat.")
    _compare(model, jobs)
    tell(
        "Next, `smallprint run` examines the present texts, "
        "and `smallprint serve` shows the histories under Changes."
    )


def _tell_counts(counts: Counter[str]) -> None:
    from smallprint.jobs.archive.importing import DOCUMENTS, SERVICES
    from smallprint.jobs.archive.versions import CHANGES, KEPT, UNREADABLE, VERSIONS

    new = ", ".join(f"{kind} {counts[kind]:,}" for kind in (SERVICES, DOCUMENTS, VERSIONS, CHANGES))
    tell(f"New: {new}." if counts[VERSIONS] or counts[CHANGES] else "No version is new.")
    if counts[UNREADABLE]:
        tell(f"Versions left out as empty, too large or not text: {counts[UNREADABLE]:,}.")
    if counts[KEPT]:
        tell(f"Documents that keep their own present text: {counts[KEPT]:,}.")


def _compare(model: list[Path] | None, jobs: int | None) -> None:
    from smallprint.analysis.engine import Engine
    from smallprint.jobs.diff import compare_waiting
    from smallprint.store.changes import uncompared

    if not (waiting := uncompared().count()):
        return
    tell("The texts are saved. If you stop the comparing, `import` or `run` will finish it.")
    give_way()
    changes = compare_waiting(Engine(model, jobs, cache_scores=True))
    compared = (key for change in changes for key in change.text_changes.values_list("pk"))
    tell(f"Changes compared: {sum(1 for _ in track(compared, 'Comparing', waiting)):,}.")
