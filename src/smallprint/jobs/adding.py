"""Put a Service in the store, with Documents that have been read."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path
from typing import Literal

from django.utils import timezone
from django.utils.text import slugify

from smallprint.errors import StoreError
from smallprint.fetching.sources import Reading
from smallprint.jobs.recognising import Recogniser, Resemblance, name_of, url_of
from smallprint.jobs.versions import take_reading
from smallprint.store.domains import add_domains, services_at
from smallprint.store.models import Document, Outcome, Service
from smallprint.store.models.services import DELETED
from smallprint.store.naming import services_named
from smallprint.store.review.sites import sites_in
from smallprint.store.writing import local_ids, writing

# The public id of the Document that a reading replaces, or "new". None leaves it to `Recogniser`.
Choice = int | Literal["new"] | None


@dataclass(frozen=True)
class Added:
    """What became of a reading. `counts` are those of `take_reading`.

    `resembles` is set if it became a new Document, but may be an edition of another.
    """

    source: str
    document: Document
    counts: Counter[str]
    resembles: Resemblance | None = None

    def __str__(self) -> str:
        if self.counts["changed"]:
            return f"{self.source} is now the text of {_called(self.document)}."
        if self.counts["unchanged"]:
            return f"{self.source} is in the store already, as {_called(self.document)}."
        said = f"{self.source} is a new document, {self.document.public_id}."
        return (
            f"{said} It resembles {_called(self.resembles.document)}." if self.resembles else said
        )


class UnsureError(StoreError):
    """Some readings may or may not be editions of stored Documents. Nothing was changed."""


def add_service(
    name: str,
    readings: Sequence[Reading],
    domains: Sequence[str] = (),
    *,
    choices: Sequence[Choice] = (),
    guarded: bool = False,
    ask: bool = False,
) -> tuple[Service, list[Added]]:
    """Add readings to the Service of this name, creating it if need be.

    A reading that only resembles a stored Document becomes a new one or, with `ask`, raises
    `UnsureError`.
    """
    with writing():
        service = _service(name, domains)
        recogniser, added = Recogniser(service), []
        stored = set(recogniser.documents.all())
        chosen = [_chosen(recogniser, choice) for choice in choices]
        # Readings that are given together are different documents, unless their words are the same.
        known = (recogniser.at_same_place(r) or recogniser.with_same_words(r) for r in readings)
        taken = {document for document in (*known, *chosen) if document}
        for reading, choice in zip_longest(readings, choices):
            document, resembles = _place(recogniser, reading, choice, taken)
            if ask and resembles and resembles.document in stored - taken:
                raise UnsureError(
                    f"{reading.document.source} may be an edition of {_called(resembles.document)},"
                    f" with which it shares {resembles.share:.0%} of its wording."
                )
            document = document or _new_document(service, reading)
            counts = _take(recogniser, document, reading, guarded, isinstance(choice, int))
            added.append(Added(reading.document.source, document, counts, resembles))
            taken.add(document)
    return service, added


def _service(name: str, domains: Sequence[str]) -> Service:
    stored = next(iter(services_named(name)), None) or _name_crawled(name, domains)
    service = stored or Service(
        public_id=next(local_ids(Service)),
        name=name,
        slug=slugify(name),
        created_at=timezone.now(),
    )
    add_domains(service, domains)
    return service


def _name_crawled(name: str, domains: Sequence[str]) -> Service | None:
    """Name the Service that a crawl made of one of these domains, if nobody has named it yet."""
    hosts = [site.host for site in sites_in(",".join(domains)) if not site.path]
    for service in services_at(hosts).values():
        is_unnamed = service.domains.filter(host=service.name) and service.crawled_sites.filter(
            outcome__in=(Outcome.ADDED, Outcome.INCOMPLETE)
        )
        if is_unnamed and service.status != DELETED:
            service.name, service.slug = name, slugify(name)
            return service
    return None


def _chosen(recogniser: Recogniser, choice: Choice) -> Document | None:
    if not isinstance(choice, int):
        return None
    if not (document := recogniser.documents.filter(public_id=choice).first()):
        raise StoreError(f"This service has no document {choice}.")
    # The text of a pulled Document must stay ToS;DR's, or its Points could not be pushed.
    if document.pulled:
        raise StoreError(f"ToS;DR keeps {_called(document)} up to date, so it cannot be replaced.")
    return document


def _place(
    recogniser: Recogniser, reading: Reading, choice: Choice, taken: Collection[Document]
) -> tuple[Document | None, Resemblance | None]:
    """Return the Document that the reading belongs to, or else the one that it resembles."""
    same = recogniser.with_same_words(reading)
    if chosen := _chosen(recogniser, choice):
        if same and same != chosen:
            raise StoreError(
                f"{reading.document.source} is in the store already, as {_called(same)}. "
                "Remove that document first, or its Points would be doubled."
            )
        return chosen, None
    if choice == "new":
        return same, None
    if known := recogniser.at_same_place(reading) or same:
        return known, None
    closest = recogniser.closest(reading, taken)
    return (closest.document, None) if closest and closest.is_edition else (None, closest)


def _new_document(service: Service, reading: Reading) -> Document:
    now = timezone.now()
    return Document.objects.create(
        public_id=next(local_ids(Document)),
        service=service,
        name=name_of(reading),
        created_at=now,
        updated_at=now,
    )


def _take(
    recogniser: Recogniser, document: Document, reading: Reading, guarded: bool, is_chosen: bool
) -> Counter[str]:
    if document.pulled:
        return Counter(unchanged=1)
    here, url, now = recogniser.at_same_place(reading), url_of(reading), timezone.now()
    # Another form of the same words would only risk the Points' quotes.
    is_other_form = document != here and document == recogniser.with_same_words(reading)
    if is_other_form:
        counts = Counter(unchanged=1)
    else:
        counts = take_reading(document, reading, as_read=is_chosen)
    has_source = document.url or (document.path and Path(document.path).exists())
    if (url or reading.path) and not (is_other_form and has_source):
        document.url, document.path = url or document.url, reading.path
        document.guarded = guarded if url else document.guarded
        if here and here != document:
            # Otherwise `refresh` would give both Documents the same text.
            recogniser.documents.filter(pk=here.pk).update(path=None, url=None if url else here.url)
    elif counts["changed"]:
        document.path = None  # The file has the earlier edition, which `refresh` would bring back.
    if counts["changed"]:
        document.updated_at = now
    document.checked_at, document.problem = now, ""
    document.save()
    return counts


def _called(document: Document) -> str:
    return f"“{(document.name or '').strip()}” (document {document.public_id})"
