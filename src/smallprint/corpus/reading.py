"""A corpus folder in memory, divided by service."""

import hashlib
import math
from collections import Counter
from collections.abc import Set
from dataclasses import dataclass, replace
from pathlib import Path

from smallprint.cases import UNQUOTABLE, Catalogue
from smallprint.corpus.tables import (
    JsonRow,
    optional_int,
    optional_text,
    read_table,
    require_known_format,
)

TRAIN, VALIDATION, TEST = "train", "validation", "test"
_TEST_SHARE, _VALIDATION_SHARE = 0.3, 0.07
_POINTS_ON_A_REVIEWED_DOCUMENT = 10
# The statuses of a model's Points that no curator has decided.
SUGGESTED, WEAKLY_SUGGESTED = "suggested", "weakly suggested"
_UNDECIDED = ("pending", "pending-not-found", "machine-approved")


@dataclass(frozen=True, slots=True)
class Service:
    id: int
    name: str
    split: str
    comprehensively_reviewed: bool


@dataclass(frozen=True, slots=True)
class CorpusDocument:
    id: int
    service_id: int | None
    text: str
    present_day: bool = False


@dataclass(frozen=True, slots=True)
class Annotation:
    """A Point, a judgment or a further quote: someone's decision on one passage and one Case."""

    case_id: int | None
    status: str
    service_id: int | None = None
    document_id: int | None = None
    start: int | None = None
    end: int | None = None
    quote: str = ""
    # The judgment was made with the heading and the text on both sides, which may have decided it.
    in_context: bool = False
    # It fails although it is on the subject: it is denied, narrowed, or asserts nothing.
    reversed: bool = False

    @property
    def suggests_its_case(self) -> bool:
        return self.status not in ("declined", "no_evidence", "denies")

    def locate(self, text: str) -> tuple[int, int] | None:
        """Return the passage's offsets. Stored ones are often stale, so the quote decides."""
        if self.start is not None and self.end is not None:
            passage = text[self.start : self.end]
            if passage and self.quote in ("", passage):
                return self.start, self.start + len(passage)
        start = text.find(self.quote) if self.quote else -1
        return (start, start + len(self.quote)) if start >= 0 else None


@dataclass(frozen=True)
class Corpus:
    """The rows of one split. Rows that belong to another split's services are left out."""

    folder: Path
    split: str
    catalogue: Catalogue
    topics: dict[int, int | None]
    services: dict[int, Service]
    documents: dict[int, CorpusDocument]
    points: list[Annotation]
    judgments: list[Annotation]
    quotes: list[Annotation]

    def only(self, services: Set[int]) -> "Corpus":
        return replace(
            self,
            services={id: service for id, service in self.services.items() if id in services},
            documents={id: d for id, d in self.documents.items() if d.service_id in services},
            points=[each for each in self.points if each.service_id in services],
            judgments=[each for each in self.judgments if each.service_id in services],
            quotes=[each for each in self.quotes if each.service_id in services],
        )

    def without(self, services: Set[int]) -> "Corpus":
        # A quote that has no document may have no service either, and is kept.
        quotes = [each for each in self.quotes if each.service_id not in services]
        return replace(self.only(self.services.keys() - services), quotes=quotes)

    def reviewed_documents(self, min_points: int = _POINTS_ON_A_REVIEWED_DOCUMENT) -> list[int]:
        """Return the documents reviewed so closely that a Case with no Point is probably absent."""
        counts = Counter(
            p.document_id for p in self.points if p.status not in (SUGGESTED, WEAKLY_SUGGESTED)
        )
        closely_read = {id for id, s in self.services.items() if s.comprehensively_reviewed}
        return [
            id
            for id, document in self.documents.items()
            if document.service_id in closely_read and counts[id] >= min_points
        ]


def load_corpus(folder: Path, split: str, catalogue: Catalogue) -> Corpus:
    """Read one split. `topics` maps each live Case that a quote can show to its Topic."""
    require_known_format(folder)
    every_service = read_services(folder)
    services = {service.id: service for service in every_service if service.split == split}
    cases = read_table(folder, "cases", lambda row: (int(row["id"]), optional_int(row, "topic_id")))
    owners = {document.id: document for document in read_table(folder, "documents", _document)}

    def of_split(annotations: list[Annotation]) -> list[Annotation]:
        # A Point's service occasionally differs from its document's. The document's service decides
        # the split, because it is the text that must not leak between splits.
        owned = (
            replace(annotation, service_id=owners[annotation.document_id].service_id)
            if annotation.document_id in owners
            else annotation
            for annotation in annotations
        )
        return [annotation for annotation in owned if annotation.service_id in services]

    quotable = catalogue.keys() - UNQUOTABLE
    named = {service.name: service for service in every_service}
    quotes = read_table(folder, "quotes", lambda row: _quote(row, named), required=False)
    return Corpus(
        folder=folder,
        split=split,
        catalogue=catalogue,
        topics={id: topic for id, topic in sorted(cases) if id in quotable},
        services=services,
        documents={id: d for id, d in sorted(owners.items()) if d.service_id in services},
        points=of_split(read_table(folder, "points", _point)),
        judgments=of_split(read_table(folder, "judgments", judgment, required=False)),
        quotes=[quote for quote_split, quote in quotes if quote_split == split],
    )


def read_services(folder: Path) -> list[Service]:
    return _with_validation(read_table(folder, "services", _service))


def judgment(row: JsonRow, document_id: int | None = None) -> Annotation:
    """Judgments that were made in context have the key `why`, which is null unless they fail."""
    return Annotation(
        case_id=int(row["case_id"]),
        status=row["label"],
        document_id=int(row["document_id"]) if document_id is None else document_id,
        start=int(row["start"]),
        end=int(row["end"]),
        in_context="why" in row,
        reversed=row["label"] == "denies" or row.get("why") not in (None, "other matter"),
    )


def derive_split(service_id: int) -> str:
    """Give the same test services as Docbot does, and a tenth of the rest to validation."""
    place = _place(service_id)
    if place < _TEST_SHARE:
        return TEST
    return VALIDATION if place < _TEST_SHARE + _VALIDATION_SHARE else TRAIN


def _place(service_id: int) -> float:
    digest = hashlib.sha256(f"docbot-test-split:{service_id}".encode()).digest()
    return int.from_bytes(digest[:8], "big") / 2**64


def _with_validation(services: list[Service]) -> list[Service]:
    """If no service is in the validation split, move a tenth of the training services there."""
    if any(service.split == VALIDATION for service in services):
        return services
    training = sorted((service.id for service in services if service.split == TRAIN), key=_place)
    chosen = set(training[: math.ceil(len(training) / 10)])
    return [replace(s, split=VALIDATION) if s.id in chosen else s for s in services]


def _service(row: JsonRow) -> Service:
    id = int(row["id"])
    split = optional_text(row, "split") or derive_split(id)
    return Service(
        id, optional_text(row, "name"), split, bool(row.get("is_comprehensively_reviewed"))
    )


def _document(row: JsonRow) -> CorpusDocument:
    return CorpusDocument(
        int(row["id"]), optional_int(row, "service_id"), optional_text(row, "text")
    )


def _status(point: JsonRow) -> str:
    if point["status"] in _UNDECIDED and point.get("ml_score") is not None:
        return SUGGESTED if point.get("level") == "strong" else WEAKLY_SUGGESTED
    # A duplicate, or a Point with a better quote elsewhere, was declined without being wrong.
    return str(point["status"]) if point.get("decline_reason") in (None, "wrong") else "set aside"


def _point(row: JsonRow) -> Annotation:
    return Annotation(
        case_id=optional_int(row, "case_id"),
        status=_status(row),
        service_id=optional_int(row, "service_id"),
        document_id=optional_int(row, "document_id"),
        start=optional_int(row, "quote_start"),
        end=optional_int(row, "quote_end"),
        quote=optional_text(row, "quote_text"),
    )


def _quote(row: JsonRow, services: dict[str, Service]) -> tuple[str, Annotation]:
    annotation = Annotation(int(row["case_id"]), "approved", quote=optional_text(row, "text"))
    if service := services.get(row.get("service", "")):
        return service.split, replace(annotation, service_id=service.id)
    return optional_text(row, "split"), annotation
