"""Read Documents again from their files and URLs."""

import logging
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Literal

from django.db.models import Q
from django.utils import timezone

from smallprint import report
from smallprint.analysis.engine import Engine
from smallprint.batching import usable_cores
from smallprint.errors import StoreError
from smallprint.fetching.overlapping import read_in_order
from smallprint.fetching.sources import Reader, Reading
from smallprint.fetching.validators import NotModifiedError
from smallprint.jobs.diff import compare_waiting
from smallprint.jobs.versions import take_reading
from smallprint.store.alerts import note_problem
from smallprint.store.changes import mark_reported, uncompared, watched_changes
from smallprint.store.locks import Lock, holding
from smallprint.store.models import Change, Document, Service
from smallprint.store.naming import services_named
from smallprint.store.validators import validators_of
from smallprint.store.writing import writing
from smallprint.text.language import ENGLISH, guess_language, language_name
from smallprint.text.markup import clean
from smallprint.text.reading import read_text

Outcome = Literal["unchanged", "changed", "unreadable"]

KEPT = "kept as they were"
# A stub page can pass for a short policy, so it is recognised by being far shorter than the text
# that it would replace.
_STUB_CHARS, _STUB_SHARE = 600, 0.2
_STUB = "Nearly all of the text is gone. If that is right, `smallprint add` it again."
_log = logging.getLogger(__name__)


def refreshable(names: Sequence[str]) -> list[Document]:
    """Return the Documents of the named Services, or of all, least recently checked first."""
    documents = Document.objects.live().filter(
        Q(path__isnull=False) | Q(url__istartswith="http"), pulled=False
    )
    if names:
        documents = documents.filter(service__in=_services(names))
    return sorted(
        documents.order_by("pk"), key=lambda d: d.checked_at.timestamp() if d.checked_at else 0
    )


def _services(names: Sequence[str]) -> list[Service]:
    services = {name: services_named(name.strip()) for name in names}
    if unknown := [name for name, found in services.items() if not found]:
        raise StoreError(f'No service is named "{unknown[0]}". Check the name, or add it.')
    return [service for found in services.values() for service in found]


def refresh(documents: Sequence[Document], reader: Reader) -> Iterator[Counter[str]]:
    """Yield each Document's counts as it is saved."""
    guarded, validators = Reader(public_only=True), validators_of(documents)

    def read(document: Document) -> Reading | None:
        """Return None if the server says that the page has not changed."""
        if document.path:
            return reader.read_file(document.path)
        try:
            chosen = guarded if document.guarded else reader
            return chosen.read_url(document.url or "", validators.get(document.pk))
        except NotModifiedError:
            return None

    readings = read_in_order(
        documents,
        lambda document: None if document.path else document.url,
        read,
        lambda document, reading: (document.pk, reading and reading.screened()),
        fetches_at_once=reader.fetches_at_once,
        uses_at_once=usable_cores(),
    )
    for key, reading in readings:
        with writing():
            document = Document.objects.live().filter(pk=key).first()  # It may be removed by now.
            counts = _save(document, reading) if document else Counter()
        yield counts


def outcomes(
    documents: Sequence[Document], results: Sequence[Counter[str]]
) -> dict[Document, Outcome]:
    """Return what `refresh` found, for the Documents as they are now, in order of their ids."""
    stored = Document.objects.select_related("service").in_bulk([d.pk for d in documents])
    pairs = sorted(zip(documents, results, strict=True), key=lambda pair: pair[0].public_id)
    return {stored[document.pk]: _outcome(counts) for document, counts in pairs if counts}


def _outcome(counts: Counter[str]) -> Outcome:
    return "unreadable" if counts[KEPT] else "changed" if counts["changed"] else "unchanged"


def compare_changed(engine: Callable[[], Engine]) -> None:
    """Load the model only if a text has changed."""
    imported = uncompared().filter(watched=False).count()
    if uncompared().exists():
        for _ in compare_waiting(engine()):
            pass
    if imported:
        _log.info("Imported changes, which are only added to the history: %d.", imported)


@contextmanager
def reporting(names: Sequence[str]) -> Iterator[list[Change]]:
    """Yield the changes that no refresh has reported, of the named Services or of all.

    They count as reported only if the block ends well, so a refresh that is killed loses none. One
    process is in the block at a time, so two refreshes never tell of the same change.
    """
    with holding(Lock.REPORT):
        unreported = watched_changes().filter(reported=False)
        changes = list(unreported.filter(service__in=_services(names)) if names else unreported)
        yield changes
        mark_reported(changes)


def _save(document: Document, reading: Reading | None) -> Counter[str]:
    document.checked_at = now = timezone.now()
    if reading is None:
        note_problem(document, "")
        document.save()
        return Counter(unchanged=1)
    fresh = reading.document
    note_problem(document, _problem(fresh, document))
    counts = Counter([KEPT]) if document.problem else take_reading(document, reading)
    if document.problem:
        _log.warning("%s: %s The stored text is kept.", fresh.source, document.problem)
    elif counts["changed"]:
        document.updated_at = now
        _log.info("%s has changed.", fresh.source)
    document.save()
    return counts


def _problem(fresh: report.Document, document: Document) -> str:
    if fresh.message:
        return fresh.message
    if _is_stub(fresh.text or "", document):
        return _STUB
    if not document.path and (was := _other_language(fresh, document)):
        return (
            f"It is now in {language_name(fresh.language or ENGLISH)}, and was in "
            f"{language_name(was)}. To follow the new language, add it as a new document."
        )
    return ""


def _other_language(fresh: report.Document, document: Document) -> str | None:
    """Return the stored policy's language if it differs, as when a site goes by the address."""
    text = (document.current.text if document.current else None) or ""
    if guess_language(text) == fresh.language:
        return None
    stored = Reading(read_text(text, "")).screened().document
    return stored.language if stored.status == "ok" and stored.language != fresh.language else None


def _is_stub(text: str, document: Document) -> bool:
    if len(text) >= _STUB_CHARS or not document.current:
        return False
    return len(text) < _STUB_SHARE * len(clean(document.current.text or ""))
