"""Read Documents again from their files and URLs."""

import logging
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import nullcontext

from django.db.models import Q
from django.utils import timezone

from smallprint.batching import in_order
from smallprint.errors import StoreError
from smallprint.fetching.sources import Reader, Reading
from smallprint.jobs.versions import take_reading
from smallprint.store.models import Document
from smallprint.store.naming import services_named
from smallprint.store.writing import writing
from smallprint.text.markup import clean

KEPT = "kept as they were"
_AT_ONCE = 4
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
        services = {name: services_named(name.strip()) for name in names}
        if unknown := [name for name, found in services.items() if not found]:
            raise StoreError(f'No service is named "{unknown[0]}". Check the name, or add it.')
        documents = documents.filter(service__in=[s for found in services.values() for s in found])
    return sorted(
        documents.order_by("pk"), key=lambda d: d.checked_at.timestamp() if d.checked_at else 0
    )


def refresh(documents: Sequence[Document], reader: Reader) -> Iterator[Counter[str]]:
    """Yield each Document's counts as it is saved."""

    def read(document: Document) -> tuple[int, Reading]:
        path, url = document.path, document.url or ""
        with Reader(public_only=True) if document.guarded else nullcontext(reader) as chosen:
            reading = chosen.read_file(path) if path else chosen.read_url(url)
        return document.pk, reading.screened()

    for key, reading in in_order(read, documents, _AT_ONCE):
        with writing():
            document = Document.objects.live().filter(pk=key).first()  # It may be removed by now.
            outcomes = _save(document, reading) if document else Counter()
        yield outcomes


def _save(document: Document, reading: Reading) -> Counter[str]:
    fresh, now = reading.document, timezone.now()
    document.checked_at, document.problem = now, fresh.message or ""
    if not document.problem and _is_stub(fresh.text or "", document):
        document.problem = _STUB
    outcomes = Counter([KEPT]) if document.problem else take_reading(document, reading)
    if document.problem:
        _log.warning("%s: %s The stored text is kept.", fresh.source, document.problem)
    elif outcomes["changed"]:
        document.updated_at = now
        _log.info("%s has changed.", fresh.source)
    document.save()
    return outcomes


def _is_stub(text: str, document: Document) -> bool:
    if len(text) >= _STUB_CHARS or not document.current:
        return False
    return len(text) < _STUB_SHARE * len(clean(document.current.text or ""))
