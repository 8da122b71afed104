"""Score real evidence among its look-alikes, for Cases that too few documents show."""

from collections import defaultdict
from collections.abc import Iterable, Set
from dataclasses import dataclass, field

from smallprint.analysis.engine import Engine
from smallprint.corpus.reading import Corpus
from smallprint.model.manifest import CaseCalibration
from smallprint.model.scorer import to_score
from smallprint.text.sentences import Sentence
from smallprint.training.data.annotated_spans import annotated_spans, marked_documents
from smallprint.training.data.spans import FIRST_POSITIVE, Kind
from smallprint.training.evaluation.outcomes import Best, Outcome, Outcomes


@dataclass
class JudgedSpan:
    sentences: list[Sentence]
    kinds: dict[int, Kind] = field(default_factory=dict)


def judged_sentences(corpus: Corpus, case_ids: list[int], seen: Set[str]) -> dict[str, JudgedSpan]:
    """Return the judged spans by their text, without the texts in `seen`.

    Policies copy one another, so a span of another service may still have been trained on.
    """
    judged: dict[str, JudgedSpan] = {}
    for span in annotated_spans(corpus, marked_documents(corpus)):
        if span.kind >= Kind.NO_EVIDENCE and span.case_id in case_ids and span.text not in seen:
            kinds = judged.setdefault(span.text, JudgedSpan(span.sentences)).kinds
            kinds[span.case_id] = max(span.kind, kinds.get(span.case_id, span.kind))
    return judged


def sentence_outcomes(engine: Engine, judged: dict[str, JudgedSpan]) -> Outcomes:
    columns = {case.id: column for column, case in enumerate(engine.model.manifest.cases)}
    outcomes = defaultdict(list)
    rows = engine.score_spans([span.sentences for span in judged.values()])
    for span, logits in zip(judged.values(), rows, strict=True):
        for id, kind in span.kinds.items():
            outcomes[id].append(
                Outcome(Best(to_score(logits[columns[id]])), kind >= FIRST_POSITIVE)
            )
    return dict(outcomes)


def shares_found(outcomes: Outcomes, cases: Iterable[CaseCalibration]) -> dict[str, float]:
    """Count these Cases' evidence and look-alikes, and the share of each that is found."""
    rows = [(o, case.threshold) for case in cases for o in outcomes.get(case.id, ())]
    figures: dict[str, float] = {}
    for name, positive in (("evidence", True), ("look_alikes", False)):
        if found := [o.best.score >= cut for o, cut in rows if o.positive == positive]:
            figures |= {name: len(found), f"{name}_found": round(sum(found) / len(found), 3)}
    return figures
