"""A stored Service's Cases: its approved Points, and the findings behind its estimate."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from django.db.models import F

from smallprint.analysis.engine import Engine
from smallprint.analysis.side_by_side.column import Cell, Quote, State
from smallprint.model.manifest import CaseCalibration
from smallprint.store.models import Document, Point, Service, Status, TextChange
from smallprint.store.models.records import ScoredSpan
from smallprint.store.off_limits import Pair, off_limits_spans, overlaps
from smallprint.store.review.confidence import SHOWN_LEVELS
from smallprint.store.review.evidence import StoredEvidence, present_records, spans_in
from smallprint.store.review.grades import WITH_MACHINE, live_points
from smallprint.text.quote_contexts import QuoteContext, QuotedText

_Spans = dict[Pair, list[ScoredSpan]]


class _Claim(NamedTuple):
    case: CaseCalibration
    document: int
    span: ScoredSpan


def case_cells(
    service: Service,
    documents: Sequence[Document],
    evidence: Mapping[int, StoredEvidence],
    engine: Engine,
) -> dict[int, Cell]:
    """An approved Point comes before a finding, and that before another model's Point."""
    listed = live_points().filter(service=service, status__in=(*WITH_MACHINE, Status.PENDING))
    points = list(listed.filter(case__in=engine.catalogue).order_by("position", "pk"))
    quoter, cells = _Quoter(documents, points), {}
    best = _best_spans(
        [each for each in documents if each.pk in evidence], evidence, points, engine
    )
    scores = {id: claim.span[2] for id, claim in best.items()}
    for id, each in engine.weigh(scores, {id: claim.case for id, claim in best.items()}).items():
        if each.level and id in engine.calibration(evidence[best[id].document].language).reliable:
            quotes = (quoter.at(best[id].document, *best[id].span[:2]),)
            outweighed = bool(each.conflicts_with)
            cells[id] = Cell(_state(each.shown), quotes, each.probability, outweighed=outweighed)
    # The estimate counts a Point by its level where this model has no Record of the Case.
    by_level = {(key, *claim) for key, each in evidence.items() for claim in each.levels}
    for point in points:
        id = point.case_id or 0
        if point.status == Status.APPROVED:
            cell = Cell("found", quoter.of(point), reviewed=True)
        elif (point.document_id, id, point.level) in by_level:
            cell = Cell(_state(point.level in SHOWN_LEVELS), quoter.of(point))
        else:
            continue
        cells[id] = max(cells.get(id, cell), cell, key=_standing)
    return cells


def text_of(document: Document) -> str:
    return (document.current.text if document.current else None) or ""


def _state(shown: bool) -> State:
    return "found" if shown else "unsure"


def _standing(cell: Cell) -> tuple[bool, bool, bool]:
    return cell.reviewed, cell.state == "found", bool(cell.quotes)


def _best_spans(
    documents: Sequence[Document],
    evidence: Mapping[int, StoredEvidence],
    points: Sequence[Point],
    engine: Engine,
) -> dict[int, _Claim]:
    """Return each Case's best span that no curator has declined."""
    barred = {each.pk: off_limits_spans(each.pk, text_of(each)) for each in documents}
    allowed: list[_Claim] = []
    for language in {each.language for each in evidence.values()}:
        own = {key: each for key, each in evidence.items() if each.language == language}
        known = _known_spans(own, points, engine.models[language].version)
        cases = engine.calibration(language).cases
        allowed += (
            _Claim(cases[id], document, span)
            for (document, id), spans in known.items()
            for span in spans
            if id in cases and not overlaps(span[0], span[1], barred[document].get(id, ()))
        )
    allowed.sort(key=lambda each: (each.case.strength(each.span[2]), -each.document), reverse=True)
    best: dict[int, _Claim] = {}
    for claim in allowed:
        best.setdefault(claim.case.id, claim)
    return best


def _known_spans(
    documents: Mapping[int, StoredEvidence], points: Sequence[Point], model: str
) -> _Spans:
    """Gather this model's spans from the three places that `stored_evidence` takes scores from.

    They are the Records, a changed text's comparison, and Points that stand in for Records.
    """
    known = defaultdict[Pair, list[ScoredSpan]](list)
    for pair, _, spans in spans_in(present_records(documents, model)):
        known[pair] += spans
    unrecorded = set(documents) - {document for document, _ in known}
    changes = TextChange.objects.filter(
        document__in=unrecorded, after=F("document__current"), model=model
    )
    for document, by_case in changes.values_list("document", "spans"):
        known |= {(document, int(case)): spans for case, spans in by_case.items()}
    for point in points:
        document, case, score = point.document_id or 0, point.case_id or 0, point.ml_score or 0
        is_counted = document in documents and (case, score) in documents[document].scores
        if is_counted and point.start is not None and point.end is not None:
            known.setdefault((document, case), [(point.start, point.end, score)])
    return known


class _Quoter:
    """Points keep their quotes' contexts, so a text must seldom be split to find one."""

    def __init__(self, documents: Sequence[Document], points: Sequence[Point]) -> None:
        self._indexes = {document.pk: index for index, document in enumerate(documents)}
        self._texts = {document.pk: QuotedText(text_of(document)) for document in documents}
        self._contexts = {
            (point.document_id, point.start): QuoteContext(point.lead_in, point.heading)
            for point in points
            if point.context_start == point.start
        }

    def at(self, document: int, start: int, end: int) -> Quote:
        text = self._texts[document]
        context = self._contexts.get((document, start)) or text.context_at(start, end)
        return Quote(
            document=self._indexes[document],
            start=start,
            end=end,
            quote=text.text[start:end],
            lead_in=context.lead_in or None,
            heading=context.heading or None,
        )

    def of(self, point: Point) -> tuple[Quote, ...]:
        """An imported Point can lack a quote, or have one that was never located."""
        if point.document_id not in self._texts or point.start is None or point.end is None:
            return ()
        return (self.at(point.document_id, point.start, point.end),)
