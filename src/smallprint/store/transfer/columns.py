"""The columns of the five tables that are imported and exported."""

from dataclasses import dataclass

from smallprint.corpus.rows import Parser, boolean, integer, moment, number, one_of, text
from smallprint.store.models import Reason, Status


@dataclass(frozen=True)
class Table:
    """An export always has the `core` keys, and the others where they are not null."""

    core: dict[str, Parser]
    optional: dict[str, Parser]

    @property
    def columns(self) -> dict[str, Parser]:
        return {"created_at": moment, "updated_at": moment} | self.core | self.optional


# Each table comes after the tables that it refers to.
TABLES = {
    "topics": Table({"id": integer, "title": text}, {}),
    "cases": Table(
        {
            "id": integer,
            "title": text,
            "description": text,
            "classification": text,
            "score": integer,
            "topic_id": integer,
        },
        {},
    ),
    "services": Table(
        {
            "id": integer,
            "name": text,
            "slug": text,
            "url": text,
            "rating": text,
            "is_comprehensively_reviewed": boolean,
        },
        {"split": text, "status": text},
    ),
    "documents": Table(
        {
            "id": integer,
            "service_id": integer,
            "name": text,
            "url": text,
            "text": text,
            "text_version": text,
            "updated_at": moment,
        },
        {"status": text, "extractor": text},
    ),
    "points": Table(
        {
            "id": integer,
            "service_id": integer,
            "document_id": integer,
            "case_id": integer,
            "status": one_of(*Status.values),
            "quote_text": text,
            "quote_start": integer,
            "quote_end": integer,
            "created_at": moment,
        },
        {
            "ml_score": number,
            "docbot_version": text,
            "level": one_of("possible", "likely", "strong"),
            "decline_reason": one_of(*Reason.values),
        },
    ),
}
