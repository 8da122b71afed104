"""Remember how much of an archived file a Document has, so that an import can carry on."""

from datetime import datetime

import msgspec

from smallprint.corpus.archive import ArchivedFile, Revision
from smallprint.store.models import Document, Service

_KEY = "open_terms_archive"


class Bookmark(msgspec.Struct, frozen=True):
    """`since` dates the first revision that was taken, and `commit` and `until` are the last's.

    `sha256` is the hash of the last text that could be read. `has_changes` is whether the
    Document had a history by then.
    """

    path: str
    since: datetime
    commit: str
    until: datetime
    sha256: str
    has_changes: bool = False


def bookmark_of(document: Document) -> Bookmark | None:
    try:
        return msgspec.convert(msgspec.json.decode(document.extra or "{}").get(_KEY), Bookmark)
    except msgspec.ValidationError:
        return None


def progress_of(document: Document) -> Bookmark | None:
    """An export keeps the bookmark but not the history, which must then be taken again."""
    bookmark = bookmark_of(document)
    is_lost = bookmark and bookmark.has_changes and not document.text_changes.exists()
    return None if is_lost else bookmark


def set_bookmark(document: Document, bookmark: Bookmark) -> None:
    extra = msgspec.json.decode(document.extra or "{}") | {_KEY: bookmark}
    document.extra = msgspec.json.encode(extra).decode()


def bookmarked_documents(service: Service | None = None) -> dict[str, Document]:
    """Return the Documents by their paths in an archive, even those renamed or removed since."""
    documents = Document.objects.filter(extra__contains=_KEY).select_related("service")
    documents = documents.filter(service=service) if service else documents
    return {mark.path: each for each in documents.order_by("pk") if (mark := bookmark_of(each))}


def revisions_left(file: ArchivedFile, bookmark: Bookmark | None) -> list[Revision]:
    """Return them all if the clone reaches further back than before, as when it is deepened."""
    if not bookmark or file.revisions[0].recorded < bookmark.since:
        return file.revisions
    commits = [revision.commit for revision in file.revisions]
    if bookmark.commit in commits:
        return file.revisions[commits.index(bookmark.commit) + 1 :]
    # This clone is older or shallower than the last, or its history was rewritten.
    return [revision for revision in file.revisions if revision.recorded > bookmark.until]
