"""Score stored Points' own quotes, for `audit` and `triage`."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict
from typing import NamedTuple

from django.db.models import QuerySet

from smallprint.analysis.engine import Engine
from smallprint.analysis.opinions import QuoteJudge
from smallprint.analysis.pipeline import in_order
from smallprint.store.assessing import Quote, save_assessments, unassessed
from smallprint.store.models import Assessment, Point, TextVersion
from smallprint.store.transfer.rows import batches
from smallprint.text.limits import MAX_SENTENCES
from smallprint.text.sentences import split_sentences
from smallprint.training.passages import widen
from smallprint.training.progress import Track

_QUOTES_AT_ONCE = 500


class _Batch(NamedTuple):
    text: str
    quotes: list[Quote]


def assess(engine: Engine, points: QuerySet[Point], track: Track) -> int:
    """Return how many were new to this model. A run that is stopped keeps what it has done."""
    judge, model = QuoteJudge(engine), engine.model.version
    trained = set(engine.model.manifest.trained_on_services)

    def work(batch: _Batch) -> list[Assessment]:
        sentences, assessments = split_sentences(batch.text, MAX_SENTENCES), []
        for quote in batch.quotes:
            # In its document, a quote has its whole sentences and their lead-in.
            place = range(0) if quote.end is None else widen(sentences, quote.start or 0, quote.end)
            own = sentences[place.start : place.stop] or split_sentences(quote.text, MAX_SENTENCES)
            opinion = judge.opinion(quote.case, own)
            assessments.append(
                Assessment(
                    point_id=quote.point,
                    stamp=quote.stamp,
                    model=model,
                    trained_on=quote.service in trained,
                    **(asdict(opinion) if opinion else {}),
                )
            )
        return assessments

    waiting = [
        (version, quotes)
        for version, every in unassessed(points, model).items()
        for quotes in batches(every, _QUOTES_AT_ONCE)
    ]
    results = in_order(work, _with_texts(waiting), engine.documents_at_once)
    for assessments in track(results, "Scoring documents", len(waiting)):
        save_assessments(assessments)
    return sum(len(quotes) for _, quotes in waiting)


def _with_texts(waiting: Iterable[tuple[int | None, list[Quote]]]) -> Iterator[_Batch]:
    for version, quotes in waiting:
        text = TextVersion.objects.filter(pk=version or 0).values_list("text", flat=True).first()
        yield _Batch(text or "", quotes)
