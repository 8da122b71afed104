"""Tell a backend what the newest models have examined. A duplicate Record does no harm."""

from collections.abc import Iterator
from itertools import islice

from django.db.models import F, Max, Q, QuerySet

from smallprint.batching import batches
from smallprint.store.models import Examination, Point, Record, Status
from smallprint.store.models.records import FAILED
from smallprint.tosdr.api import RECORDS, Api, Item
from smallprint.tosdr.offers import tosdr_documents, unsent

_BATCH_SIZE = 50


def count_records(*, all_languages: bool = False) -> int:
    """Count the Records that could be sent, without asking which ones the backend already has."""
    return Record.objects.filter(examination__in=_examinations(all_languages)).count()


def push_records(api: Api, limit: int, *, all_languages: bool = False) -> Iterator[int]:
    """Yield the size of each batch once it is sent."""
    for batch in batches(islice(_news(api, all_languages), limit), _BATCH_SIZE):
        reply = api.connection.post(RECORDS, {"records": batch})
        if reply.status not in (200, 201):
            raise reply.error()
        yield len(batch)


def _examinations(all_languages: bool) -> QuerySet[Examination]:
    last = Examination.objects.values("version__language").annotate(last=Max("pk")).values("last")
    newest = Examination.objects.filter(pk__in=last).values_list("version__language", "model")
    by_newest = Q(pk__in=[])
    for language, model in newest:
        by_newest |= Q(version__language=language, model=model)
    documents = tosdr_documents(all_languages=all_languages)
    texts = documents.filter(current__sha256=F("imported_sha256")).values("current")
    return Examination.objects.filter(by_newest, version__in=texts).exclude(status=FAILED)


def _news(api: Api, all_languages: bool) -> Iterator[Item]:
    records = Record.objects.filter(examination__in=_examinations(all_languages))
    document = "examination__version__document"
    columns = (f"{document}__public_id", f"{document}__text_version", "start", "end", "score")
    cases = records.values_list("case_id", "examination__model").distinct().order_by("case_id")
    for case_id, model in list(cases):
        recorded, listed = api.recorded(case_id, model), api.document_ids
        # A Record marks its document and Case as done, so it must not arrive before its Point.
        waiting = unsent(api.connection.url, (Status.PENDING, Status.MACHINE_APPROVED))
        waiting = waiting.filter(case=case_id, document__isnull=False)
        # Docbot leaves a document alone if someone else's Point already covers the Case.
        theirs = Point.objects.filter(case=case_id, offer=None, document__isnull=False)
        theirs = theirs.exclude(status__in=(Status.DECLINED, Status.DRAFT))
        ready = records.filter(case_id=case_id, examination__model=model)
        for points in (waiting, theirs):
            ready = ready.exclude(examination__version__document__in=points.values("document"))
        # After a decline, a document has several Records for the Case. The latest one is sent.
        latest = {row[0]: row for row in ready.order_by("pk").values_list(*columns)}
        for id, version, start, end, score in latest.values():
            if (id, version) in recorded or (listed is not None and id not in listed):
                continue
            pair = {"case_id": case_id, "document_id": id, "text_version": version}
            span = {"char_start": start, "char_end": end, "ml_score": score}
            yield pair | {"docbot_version": model} | ({} if score is None else span)
