"""Score stored Points' own quotes, for `audit` and `triage`."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict
from typing import NamedTuple

from django.db.models import QuerySet

from smallprint.analysis.audit import QuoteAuditor, quoted_sentences
from smallprint.analysis.engine import Engine
from smallprint.batching import Track, batches, in_order
from smallprint.store.models import Audit, Point, TextVersion
from smallprint.store.review.audit import Quote, save_audits, unaudited_quotes
from smallprint.text.context.outline import sentences_in_context
from smallprint.text.limits import MAX_SENTENCES

_QUOTES_AT_ONCE = 500


class _Batch(NamedTuple):
    text: str
    quotes: list[Quote]


def audit_quotes(engine: Engine, points: QuerySet[Point], track: Track) -> int:
    """Audit the quotes that this model has not audited yet, and return how many there were.

    Each batch is saved as it finishes, so an interrupted run keeps its progress.
    """
    auditor, model = QuoteAuditor(engine), engine.model.version
    trained = set(engine.model.manifest.trained_on_services)

    def work(batch: _Batch) -> list[Audit]:
        sentences, audits = sentences_in_context(batch.text, MAX_SENTENCES), []
        for quote in batch.quotes:
            offsets = None if quote.end is None else (quote.start or 0, quote.end)
            audit = auditor.audit(quote.case, quoted_sentences(sentences, offsets, quote.text))
            audits.append(
                Audit(
                    point_id=quote.point,
                    stamp=quote.stamp,
                    model=model,
                    trained_on=quote.service in trained,
                    **(asdict(audit) if audit else {}),
                )
            )
        return audits

    waiting = [
        (version, quotes)
        for version, every in unaudited_quotes(points, model).items()
        for quotes in batches(every, _QUOTES_AT_ONCE)
    ]
    results = in_order(work, _with_texts(waiting), engine.documents_at_once)
    for audits in track(results, "Scoring documents", len(waiting)):
        save_audits(audits)
    return sum(len(quotes) for _, quotes in waiting)


def _with_texts(waiting: Iterable[tuple[int | None, list[Quote]]]) -> Iterator[_Batch]:
    for version, quotes in waiting:
        text = TextVersion.objects.filter(pk=version or 0).values_list("text", flat=True).first()
        yield _Batch(text or "", quotes)
