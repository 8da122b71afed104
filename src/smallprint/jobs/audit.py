"""Score stored Points' own quotes, for `audit` and `triage`."""

import logging
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from functools import cache
from typing import NamedTuple

from django.db.models import QuerySet

from smallprint.analysis.audit import QuoteAuditor, quoted_sentences
from smallprint.analysis.engine import Engine
from smallprint.batching import Track, batches, in_order
from smallprint.errors import ModelError
from smallprint.model.folder import Model
from smallprint.store.models import Audit, Point, TextVersion
from smallprint.store.review.audit import Quote, save_audits, unaudited_quotes
from smallprint.text.context.outline import sentences_in_context
from smallprint.text.language import ENGLISH, language_name
from smallprint.text.limits import MAX_SENTENCES

_QUOTES_AT_ONCE = 500
_log = logging.getLogger(__name__)


class _Batch(NamedTuple):
    text: str
    quotes: list[Quote]


def audit_quotes(engine: Engine, points: QuerySet[Point], track: Track) -> int:
    """Audit the quotes that their language's model has not audited yet, and return their number.

    Each batch is saved as it finishes, so an interrupted run keeps its progress.
    """

    def model_for(language: str) -> Model:
        return engine.models.get(language, engine.model)

    @cache
    def auditor_for(language: str) -> QuoteAuditor | None:
        return QuoteAuditor(engine, language) if language in engine.models else None

    def work(batch: _Batch) -> list[Audit]:
        language = batch.quotes[0].language
        auditor, model = auditor_for(language), model_for(language)
        sentences, audits = sentences_in_context(batch.text, MAX_SENTENCES), []
        for quote in batch.quotes:
            offsets = None if quote.end is None else (quote.start or 0, quote.end)
            quoted = quoted_sentences(sentences, offsets, quote.text)
            audit = auditor.audit(quote.case, quoted) if auditor else None
            audits.append(
                Audit(
                    point_id=quote.point,
                    stamp=quote.stamp,
                    model=model.version,
                    trained_on=quote.service in model.manifest.trained_on_services,
                    **(asdict(audit) if audit else {}),
                )
            )
        return audits

    unaudited = unaudited_quotes(points, lambda language: model_for(language).version)
    languages = {quotes[0].language for quotes in unaudited.values()} - {ENGLISH}
    unavailable = {language for language in languages if _lacks_encoder(engine, language)}
    waiting = [
        (version, quotes)
        for version, every in unaudited.items()
        if every[0].language not in unavailable
        for quotes in batches(every, _QUOTES_AT_ONCE)
    ]
    results = in_order(work, _with_texts(waiting), engine.documents_at_once)
    for audits in track(results, "Scoring documents", len(waiting)):
        save_audits(audits)
    return sum(len(quotes) for _, quotes in waiting)


def _lacks_encoder(engine: Engine, language: str) -> bool:
    try:
        if language in engine.models:
            engine.load(language)
    except ModelError as error:
        _log.warning("Quotes in %s must wait. %s", language_name(language), error)
        return True
    return False


def _with_texts(waiting: Iterable[tuple[int | None, list[Quote]]]) -> Iterator[_Batch]:
    for version, quotes in waiting:
        text = TextVersion.objects.filter(pk=version or 0).values_list("text", flat=True).first()
        yield _Batch(text or "", quotes)
