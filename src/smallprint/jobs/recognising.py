"""Find the stored Document that a reading is, or is another edition of."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from urllib.parse import urlsplit

from smallprint.fetching.sources import KIND_TITLES, Reading
from smallprint.store.models import Document, Service
from smallprint.text.likeness import Likeness, undated_words

# Shares of phrases. docs/store.md says how real editions and different documents compare.
_EDITION, _EDITION_IF_NAMED_ALIKE, _RESEMBLES = 0.7, 0.4, 0.3


@dataclass(frozen=True)
class Resemblance:
    """`is_edition` is False if the reading may as well be a different document."""

    document: Document
    share: float
    is_edition: bool


class Recogniser:
    """Compares readings with one Service's Documents, as they are at each call."""

    def __init__(self, service: Service) -> None:
        self.documents = service.documents.live().select_related("current").order_by("pk")
        self._likeness = cache(Likeness)

    def at_same_place(self, reading: Reading) -> Document | None:
        ours, url = self.documents.filter(pulled=False), url_of(reading)
        if url:
            return ours.filter(url=url).first()
        return ours.filter(path=reading.path).first() if reading.path else None

    def with_same_words(self, reading: Reading) -> Document | None:
        fresh = self._likeness(reading.document.text or "")
        return self.documents.filter(current__sha256=reading.document.sha256).first() or next(
            (document for document in self.documents.all() if fresh.is_same(self._of(document))),
            None,
        )

    def closest(self, reading: Reading, taken: Collection[Document]) -> Resemblance | None:
        """`taken` has the Documents that other readings go to, which this one must not replace."""
        fresh = self._likeness(reading.document.text or "")
        found = []
        for document in self.documents.all():
            stored = self._of(document)
            share = fresh.share(stored)
            named_alike = _is_named_alike(reading, document) or fresh.has_title_of(stored)
            is_edition = (
                share >= (_EDITION_IF_NAMED_ALIKE if named_alike else _EDITION)
                and not (document.pulled or document in taken)
                and not (fresh.is_titled_otherwise(stored) or _is_sibling(reading, document))
            )
            if share >= _RESEMBLES or (named_alike and document not in taken):
                found.append(Resemblance(document, share, is_edition))
        editions = [each for each in found if each.is_edition]
        best = max(editions or found, key=lambda each: each.share, default=None)
        return Resemblance(best.document, best.share, False) if best and editions[1:] else best

    def _of(self, document: Document) -> Likeness:
        return self._likeness((document.current and document.current.text) or "")


def url_of(reading: Reading) -> str | None:
    read = reading.document
    return (read.source if "://" in read.source else read.url) if read.url else None


def name_of(reading: Reading) -> str:
    url = url_of(reading)
    name = Path(urlsplit(url).path if url else reading.document.source).name
    return KIND_TITLES.get(reading.kind or "", name or "Policy")


def _is_named_alike(reading: Reading, document: Document) -> bool:
    # Every pasted text has the same name.
    is_named = reading.kind or url_of(reading) or Path(reading.document.source).suffix
    words = _stem_words(name_of(reading))
    return bool(is_named and words) and words == _stem_words(document.name or "")


def _is_sibling(reading: Reading, document: Document) -> bool:
    """Whether they are kept side by side, as /us/terms and /uk/terms, or terms-us and terms-uk."""
    if reading.kind and name_of(reading) == document.name:
        return False  # The site now links to this one in its place.
    if (url := url_of(reading)) and document.url:
        return _address_words(url) != _address_words(document.url)
    ours, theirs = _stem_words(name_of(reading)), _stem_words(document.path or document.name or "")
    return bool(ours & theirs and ours - theirs and theirs - ours)


def _stem_words(name: str) -> set[str]:
    return undated_words(Path(name).stem)


def _address_words(url: str) -> set[str]:
    return undated_words(url) - {"http", "https", "www", "htm", "html", "pdf"}
