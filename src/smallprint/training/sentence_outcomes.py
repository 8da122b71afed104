"""Score real evidence among its look-alikes, for Cases that too few documents show."""

from collections import defaultdict
from collections.abc import Iterable, Set

from smallprint.model.manifest import CaseCalibration
from smallprint.model.scorer import Scorer, to_score
from smallprint.training.corpus import Corpus
from smallprint.training.outcomes import Best, Outcome, Outcomes
from smallprint.training.passages import find_passages, marked_documents
from smallprint.training.spans import FIRST_POSITIVE, Kind, SpanDataset


def judged_sentences(corpus: Corpus, case_ids: list[int], seen: Set[str]) -> SpanDataset:
    """Leave out `seen` texts: policies copy one another, so another service is not enough."""
    spans = SpanDataset(case_ids)
    for passage in find_passages(corpus, marked_documents(corpus)):
        judged = passage.kind >= Kind.NO_EVIDENCE and passage.case_id in case_ids
        if judged and passage.text not in seen:
            spans.add(passage.text, passage.case_id, passage.kind)
    return spans


def sentence_outcomes(scorer: Scorer, spans: SpanDataset) -> Outcomes:
    outcomes = defaultdict(list)
    for labels, logits in zip(
        spans.labels.values(), scorer.logits(list(spans.labels)), strict=True
    ):
        for id, kind in labels.items():
            score = to_score(logits[spans.case_ids.index(id)])
            outcomes[id].append(Outcome(Best(score), kind >= FIRST_POSITIVE))
    return dict(outcomes)


def shares_found(outcomes: Outcomes, cases: Iterable[CaseCalibration]) -> dict[str, float]:
    """Count these Cases' evidence and look-alikes, and the share of each that is found."""
    rows = [(o, case.threshold) for case in cases for o in outcomes.get(case.id, ())]
    figures: dict[str, float] = {}
    for name, positive in (("evidence", True), ("look_alikes", False)):
        if found := [o.best.score >= cut for o, cut in rows if o.positive == positive]:
            figures |= {name: len(found), f"{name}_found": round(sum(found) / len(found), 3)}
    return figures
