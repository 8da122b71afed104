"""The passages that the model scored in one service's documents, before Cases are weighed."""

from bisect import bisect_right
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from smallprint.analysis.grade import WeighedCase
from smallprint.analysis.search import Span
from smallprint.model.manifest import CaseCalibration
from smallprint.report import Document, Finding, Passage
from smallprint.text.language import ENGLISH
from smallprint.text.sentences import Sentence

_MORE_PASSAGES = 3


@dataclass(frozen=True, slots=True)
class Hit:
    """`core` is the passage's best sentence. It stays the same when its neighbours change."""

    passage: Passage
    core: Sentence


@dataclass(frozen=True, slots=True)
class CaseHit(Hit):
    """A passage for a Case, with the Case's calibration in the passage's language."""

    calibration: CaseCalibration

    @property
    def found(self) -> bool:
        return self.passage.score >= self.calibration.threshold

    @property
    def shown(self) -> bool:
        return self.calibration.is_shown(self.passage.score)

    @property
    def strength(self) -> tuple[float, ...]:
        return self.calibration.strength(self.passage.score)


@dataclass(frozen=True)
class Evidence:
    """The scored passages of one service's documents.

    For each Case, `hits` has the best passage of each document and any others that reach the
    threshold, best first.
    """

    documents: list[Document]
    sentences: list[list[Sentence]]
    hits: dict[int, list[CaseHit]]

    @property
    def scores(self) -> dict[int, float]:
        return {case_id: ranked[0].passage.score for case_id, ranked in self.hits.items()}

    @property
    def calibrations(self) -> dict[int, CaseCalibration]:
        """The calibration that each of `scores` is to be judged by."""
        return {case_id: ranked[0].calibration for case_id, ranked in self.hits.items()}

    @property
    def languages(self) -> list[str]:
        """The languages of the documents that were read. English comes first."""
        return english_first(language_of(each) for each in self.documents if each.status == "ok")

    @property
    def main_language(self) -> str:
        return next(iter(self.languages), ENGLISH)

    def hits_for(self, cases: Mapping[str, Collection[int]]) -> dict[int, list[CaseHit]]:
        """Return the hits of the Cases that are listed for their document's language."""
        wanted = [cases.get(language_of(document), ()) for document in self.documents]
        return {
            id: kept
            for id, ranked in self.hits.items()
            if (kept := [hit for hit in ranked if id in wanted[hit.passage.document]])
        }

    def in_english(self) -> "Evidence":
        """Return the same documents, without the sentences of those in other languages."""
        pairs = zip(self.documents, self.sentences, strict=True)
        kept = [own if language_of(document) == ENGLISH else [] for document, own in pairs]
        return replace(self, sentences=kept)

    @property
    def complete(self) -> bool:
        return all(document.status == "ok" for document in self.documents)


def english_first(languages: Iterable[str]) -> list[str]:
    return sorted(dict.fromkeys(languages), key=lambda language: language != ENGLISH)


def language_of(document: Document) -> str:
    return document.language or ENGLISH


def case_hit_at(
    index: int,
    document: Document,
    sentences: Sequence[Sentence],
    span: Span,
    calibration: CaseCalibration,
) -> CaseHit:
    hit = hit_at(index, document, sentences, span)
    return CaseHit(hit.passage, hit.core, calibration)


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


def finding_for(weighed: WeighedCase, ranked: Sequence[CaseHit]) -> Finding:
    calibration, best = ranked[0].calibration, ranked[0].passage
    case = weighed.case
    others = {best.quote: best}
    for hit in ranked:
        if hit.found:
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
