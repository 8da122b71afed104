"""Put a Service in the store, with Documents that have been read."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import urlsplit

from django.db.models import Q
from django.utils import timezone
from django.utils.text import slugify

from smallprint.fetching.sources import KIND_TITLES, Reading
from smallprint.jobs.versions import take_reading
from smallprint.store.models import Document, Service
from smallprint.store.models.services import DELETED
from smallprint.store.writing import local_ids, writing


def services_named(name: str) -> list[Service]:
    # Names are compared in Python, because SQLite ignores the case of ASCII letters only.
    services = Service.objects.exclude(status=DELETED).order_by("-public_id")
    names = services.values_list("pk", "name")
    keys = [key for key, known in names if (known or "").strip().casefold() == name.casefold()]
    return list(services.filter(pk__in=keys))


def add_service(
    name: str, readings: Sequence[Reading], domains: Sequence[str] = (), *, guarded: bool = False
) -> tuple[Service, Counter[str]]:
    """Add readings to the Service of this name, creating it if need be.

    A source that was added before is refreshed.
    """
    outcomes: Counter[str] = Counter()
    with writing():
        service = next(iter(services_named(name)), None) or Service(
            public_id=next(local_ids(Service)),
            name=name,
            slug=slugify(name),
            created_at=timezone.now(),
        )
        known = filter(None, (service.url or "").split(","))
        service.url = ",".join(dict.fromkeys((*known, *domains)))
        service.save()
        for reading in readings:
            outcomes += take_reading(_document(service, reading, guarded), reading)
    return service, outcomes


def _document(service: Service, reading: Reading, guarded: bool) -> Document:
    read, now = reading.document, timezone.now()
    url = (read.source if "://" in read.source else read.url) if read.url else None
    path = reading.path
    same_place = Q(url=url) if url else Q(path=path) if path else Q(pk=None)
    # The text of a pulled Document must stay ToS;DR's, or its Points could not be pushed.
    ours = service.documents.live().filter(pulled=False)
    document = ours.filter(same_place).first() or ours.filter(current__sha256=read.sha256).first()
    if not document:
        name = Path(urlsplit(url).path if url else read.source).name
        document = Document(
            public_id=next(local_ids(Document)),
            service=service,
            name=KIND_TITLES.get(reading.kind or "", name or "Policy"),
            created_at=now,
            updated_at=now,
        )
    if url or path:
        document.url, document.path = url or document.url, path
    document.checked_at, document.problem, document.guarded = now, "", guarded
    document.save()
    return document
