"""Export and import the history tables: earlier texts, reviews and Records."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any

from django.db.models import F
from django.utils import timezone

from smallprint.batching import batches
from smallprint.corpus.rows import Row, integer, moment, number, short_text, text
from smallprint.store.models import (
    Document,
    Examination,
    Point,
    Record,
    Review,
    Status,
    TextVersion,
)
from smallprint.store.texts import keep_version
from smallprint.store.transfer.merger import keys_by_id
from smallprint.text.language import ENGLISH

_VERSION = {"document_id": integer, "text": text, "extractor": text, "created_at": moment}
_REVIEW = {
    "point_id": integer,
    **dict.fromkeys(("action", "status_before", "status_after"), short_text(20)),
    "reason": short_text(30),
    "reviewer": text,
    "detail": text,
    "created_at": moment,
}
_EXAMINATION = {
    "document_id": integer,
    "text_sha256": short_text(64),
    "model_version": short_text(100),
    "status": short_text(30),
}
_LANGUAGE = {"language": short_text(8)}
_RECORD = {
    **dict.fromkeys(("case_id", "char_start", "char_end"), integer),
    "off_limits": short_text(16),
    "ml_score": number,
}


def earlier_versions() -> Iterator[dict[str, Any]]:
    versions = TextVersion.objects.exclude(pk=F("document__current"))
    for version in (
        versions.order_by("document__public_id", "pk")
        .values("document__public_id", "sha256", "extractor", "created_at", "text")
        .iterator(20)
    ):
        yield {"document_id": version.pop("document__public_id"), **version}  # type: ignore[misc]


def reviews() -> Iterator[dict[str, Any]]:
    pseudonyms: dict[str, str] = {}
    for point, *cells in (
        Review.objects.order_by("pk").values_list("point__public_id", *list(_REVIEW)[1:]).iterator()
    ):
        row = dict(zip(_REVIEW, (point, *cells), strict=True))
        if name := row["reviewer"]:
            row["reviewer"] = pseudonyms.setdefault(name, f"reviewer-{len(pseudonyms) + 1}")
        yield row


def records() -> Iterator[dict[str, Any]]:
    shared = ("version__document__public_id", "version__sha256", "model", "status")
    examinations = Examination.objects.order_by(*shared)
    for key, language, *cells in list(examinations.values_list("pk", "version__language", *shared)):
        examination = dict(zip(_EXAMINATION, cells, strict=True))
        if language != ENGLISH:
            examination["language"] = language
        own = Record.objects.filter(examination=key).order_by("case_id", "pk")
        for record in own.values_list("case_id", "start", "end", "off_limits", "score"):
            yield examination | dict(zip(_RECORD, record, strict=True))


def merge_versions(rows: Iterable[Row]) -> Counter[str]:
    before, total = TextVersion.objects.count(), 0
    for total, row in enumerate(rows, 1):  # noqa: B007 (the count is returned)
        values = row.parse(_VERSION, ("document_id", "created_at"))
        document = Document.objects.filter(public_id=values.pop("document_id")).first()
        if not document:
            raise row.error("documents has no such document_id")
        keep_version(document, values.pop("text", None), **values)
    return _outcomes(total, TextVersion.objects.count() - before)


def merge_reviews(rows: Iterable[Row]) -> Counter[str]:
    required = ("point_id", "action", "status_before", "status_after", "created_at")
    outcomes: Counter[str] = Counter()
    for batch in batches(rows, 2_000):
        parsed = [(row, row.parse(_REVIEW, required)) for row in batch]
        ids = [values["point_id"] for _, values in parsed]
        former = Point.objects.filter(former_id__in=ids).values_list("former_id", "pk")
        keys = keys_by_id("points", ids) | dict(former)
        stored = Review.objects.filter(point__in=keys.values())
        seen = set(stored.values_list("point", "action", "created_at"))
        new = []
        for row, values in parsed:
            if (key := keys.get(values["point_id"])) is None:
                raise row.error("points has no such point_id")
            if (key, values["action"], values["created_at"]) not in seen:
                new.append(Review(**values | {"point_id": key}))
        outcomes += _outcomes(len(batch), len(Review.objects.bulk_create(new)))
        _protect(new)
    return outcomes


def _protect(reviews: list[Review]) -> None:
    """Protect curators' work from the exporting store, so that later imports do not undo it."""
    by_curators = [review for review in reviews if review.reviewer]
    decided = (Status.APPROVED, Status.APPROVED_NOT_FOUND, Status.DECLINED)
    last = {review.point_id: review.status_after for review in by_curators}
    settled = [key for key, status in last.items() if status in decided]
    # A reopened Point ignores an imported "approved" status, but must accept a curator's later
    # approval.
    for point in Point.objects.filter(pk__in=settled, status=Status.PENDING):
        latest = point.reviews.exclude(reviewer=None).latest("created_at")
        if latest.status_after == Status.APPROVED:
            Point.objects.filter(pk=point.pk).update(status=Status.APPROVED)
    Point.objects.filter(pk__in=settled, status__in=decided).update(decided_here=True)
    edited = [review.point_id for review in by_curators if review.action == Review.Action.EDIT]
    Point.objects.filter(pk__in=edited).update(revision=F("revision") + 1)


def merge_records(rows: Iterable[Row]) -> Counter[str]:
    outcomes: Counter[str] = Counter()
    for _, group in groupby(rows, lambda row: [row.cells.get(key) for key in _EXAMINATION]):
        batch = list(group)
        shared = batch[0].parse(_EXAMINATION, _EXAMINATION)
        version = TextVersion.objects.only("pk").filter(
            document__public_id=shared["document_id"], sha256=shared["text_sha256"]
        )
        if not (examined := version.first()):
            raise batch[0].error("no version of that document_id has that text_sha256")
        if language := batch[0].parse(_LANGUAGE, ()).get("language"):
            version.update(language=language)
        examination, _ = examined.examinations.get_or_create(
            model=shared["model_version"],
            defaults={"status": shared["status"], "created_at": timezone.now()},
        )
        seen = set(examination.records.values_list("case_id", "off_limits"))
        new = {
            key: Record(
                examination=examination,
                case_id=key[0],
                off_limits=key[1],
                start=values.get("char_start"),
                end=values.get("char_end"),
                score=values.get("ml_score"),
            )
            for values in (row.parse(_RECORD, ("case_id",)) for row in batch)
            if (key := (values["case_id"], values.get("off_limits") or "")) not in seen
        }
        outcomes += _outcomes(len(batch), len(Record.objects.bulk_create(new.values())))
    return outcomes


def _outcomes(total: int, new: int) -> Counter[str]:
    return Counter(new=new, unchanged=total - new)
