"""Decide whether a Document that was read again is unchanged, has reverted, or has a new text."""

import zlib
from collections import Counter

from django.db import transaction

from smallprint.fetching.sources import Reading
from smallprint.jobs.facts import update_facts
from smallprint.store.changes import watch_latest_change
from smallprint.store.models import Document, TextVersion
from smallprint.store.texts import keep_version, make_current
from smallprint.store.validators import keep_validators
from smallprint.text.content import Content
from smallprint.text.diff import wording
from smallprint.text.reading import read_content

# Only recent versions are compared, or a page that changes at every visit would get ever slower.
_VERSIONS_COMPARED = 20


def take_reading(
    document: Document, reading: Reading, *, as_read: bool = False, watched: bool = True
) -> Counter[str]:
    """Make the reading the Document's current text. Call this inside `writing`.

    Return counts: the Document as "new", "changed" or "unchanged", and the Points that lost or
    regained their quotes. With `as_read`, the text is taken even if only the extractor has changed.
    Without `watched`, a change is only history, and alerts nobody.
    """
    version = _known_version(document, reading, as_read) or _new_version(document, reading)
    if reading.document.url:
        keep_validators(version, reading.validators)
    before = document.current_id
    outcome = "new" if before is None else "unchanged" if before == version.pk else "changed"
    # This waits until the database is free for other writers. If it fails, `run` makes up for it.
    transaction.on_commit(lambda: update_facts(document.pk), robust=True)
    points = make_current(document, version)
    if watched and outcome == "changed":
        watch_latest_change(document)
    return points + Counter([outcome])


def _known_version(document: Document, reading: Reading, as_read: bool) -> TextVersion | None:
    fresh = reading.document
    if document.current and document.current.sha256 == fresh.sha256:
        return document.current
    words = wording(fresh.text or "")
    recent = document.versions.order_by("-pk").values_list("pk", flat=True)[:_VERSIONS_COMPARED]
    for key in dict.fromkeys(filter(None, (document.current_id, *recent))):
        version = document.versions.get(pk=key)
        if words == wording(version.text or ""):
            return version
        may_be_same_page = not as_read and version.extractor != fresh.extractor
        if may_be_same_page and words == wording(_extracted_again(version)):
            return version
    return None


def _extracted_again(version: TextVersion) -> str:
    """Return what today's extractor makes of the bytes that an earlier one read."""
    if not version.original:
        return ""
    content = Content(data=zlib.decompress(version.original), name="", media_type="text/html")
    return read_content(content, "").text or ""


def _new_version(document: Document, reading: Reading) -> TextVersion:
    fresh, original = reading.document, reading.original()
    return keep_version(
        document, fresh.text, extractor=fresh.extractor, url=fresh.url, original=original
    )
