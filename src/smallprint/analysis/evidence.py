"""The passages that the model scored in one service's documents, before Cases are weighed."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass

from smallprint.analysis.grade import WeighedCase
from smallprint.analysis.search import Span
from smallprint.report import Document, Finding, Passage
from smallprint.text.sentences import Sentence

_MORE_PASSAGES = 3


@dataclass(frozen=True, slots=True)
class Hit:
    """`core` is the passage's best sentence. It stays the same when its neighbours change."""

    passage: Passage
    core: Sentence


@dataclass(frozen=True)
class Evidence:
    """The scored passages of one service's documents.

    For each Case, `hits` has the best passage of each document and any others that reach the
    threshold, best first.
    """

    documents: list[Document]
    sentences: list[list[Sentence]]
    hits: dict[int, list[Hit]]

    @property
    def scores(self) -> dict[int, float]:
        return {case_id: ranked[0].passage.score for case_id, ranked in self.hits.items()}

    @property
    def complete(self) -> bool:
        return all(document.status == "ok" for document in self.documents)


def hit_at(index: int, document: Document, sentences: Sequence[Sentence], span: Span) -> Hit:
    first, last = sentences[span.first], sentences[span.last]
    passage = Passage(
        document=index,
        start=first.start,
        end=last.end,
        quote=(document.text or "")[first.start : last.end],
        lead_in=first.lead_in or None,
        score=span.score,
        page=bisect_right(document.page_starts, first.start) or None,
        heading=first.context.heading or None,
    )
    return Hit(passage, sentences[span.core])


def finding_for(weighed: WeighedCase, ranked: Sequence[Hit]) -> Finding:
    calibration, best = weighed.calibration, ranked[0].passage
    case = weighed.case
    others = {best.quote: best}
    for hit in ranked:
        if hit.passage.score >= calibration.threshold:
            others.setdefault(hit.passage.quote, hit.passage)
    return Finding(
        case_id=case.id,
        title=case.title,
        topic=case.topic,
        rating=case.rating,
        score=best.score,
        threshold=calibration.threshold,
        found=weighed.level is not None,
        level=calibration.level(best.score),
        counts_toward_grade=weighed.counts_toward_grade,
        experimental=calibration.experimental,
        conflicts_with=weighed.conflicts_with,
        document=best.document,
        start=best.start,
        end=best.end,
        quote=best.quote,
        lead_in=best.lead_in,
        more_passages=tuple(others.values())[1 : 1 + _MORE_PASSAGES],
        page=best.page,
        probability=calibration.probability(best.score),
        shown=calibration.is_shown(best.score),
        heading=best.heading,
        commonness=case.commonness,
        not_counted_because=weighed.not_counted_because,
    )
