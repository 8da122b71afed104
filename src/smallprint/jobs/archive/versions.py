"""Give a Document one archived version, dated by its commit."""

from collections import Counter
from dataclasses import dataclass

from smallprint.corpus.archive import ArchivedFile, Revision
from smallprint.jobs.archive.bookmarks import Bookmark, progress_of, revisions_left, set_bookmark
from smallprint.store.models import Document, TextVersion
from smallprint.store.texts import keep_version, make_current

VERSIONS, CHANGES, UNREADABLE, KEPT = "versions", "changes", "unreadable", "kept"


@dataclass(frozen=True)
class Step:
    """A revision, as read before the write lock is taken. `text` is None if it cannot be read."""

    file: ArchivedFile
    revision: Revision
    text: str | None
    changes_words: bool


def take_step(document: Document, step: Step) -> Counter[str]:
    """Call this inside `writing`. A step that another import has taken meanwhile is skipped."""
    file, revision, counts = step.file, step.revision, Counter[str]()
    bookmark = progress_of(document)
    if revision not in revisions_left(file, bookmark):
        return counts
    if bookmark and revision.recorded < bookmark.since:
        bookmark = None  # Start again from here. What is stored already will not be doubled.
    latest = document.versions.filter(sha256=bookmark.sha256).first() if bookmark else None
    if step.text is None:
        counts[UNREADABLE] += 1
    else:
        before, latest = latest, _dated_version(document, step, counts)
        if before and before != latest and step.changes_words and not revision.is_technical:
            counts[CHANGES] += document.text_changes.get_or_create(
                before=before, after=latest, created_at=revision.recorded
            )[1]
    # Passing through every old text would only take the Points' quotes away and give them back.
    if latest and (not document.current_id or revision == file.revisions[-1]):
        counts[KEPT] += not _make_present(document, latest, revision)
    since = bookmark.since if bookmark else file.revisions[0].recorded
    sha256 = latest.sha256 if latest else ""
    path, has_changes = file.paths[-1], document.text_changes.exists()
    set_bookmark(
        document, Bookmark(path, since, revision.commit, revision.recorded, sha256, has_changes)
    )
    document.save()
    return counts


def _dated_version(document: Document, step: Step, counts: Counter[str]) -> TextVersion:
    recorded, known = step.revision.recorded, document.versions.count()
    version = keep_version(document, step.text, created_at=recorded)
    counts[VERSIONS] += document.versions.count() - known
    document.versions.filter(pk=version.pk, created_at__gt=recorded).update(created_at=recorded)
    return version


def _make_present(document: Document, version: TextVersion, revision: Revision) -> bool:
    """Return False if the Document keeps another text."""
    if document.current_id == version.pk:
        return True
    if document.current:
        # If an import changed the text of a followed Document, `refresh` would miss the news.
        is_followed = document.pulled or (document.checked_at and (document.url or document.path))
        dates = list(filter(None, (document.updated_at, document.checked_at)))
        if is_followed or max(dates, default=document.current.created_at) > revision.recorded:
            return False
    archived = list(document.text_changes.values_list("pk", flat=True))
    make_current(document, version)
    # That has noted a change of today, but the archive's own are the history.
    document.text_changes.exclude(pk__in=archived).delete()
    document.updated_at = revision.recorded
    return True
