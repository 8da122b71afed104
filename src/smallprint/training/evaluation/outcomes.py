"""Score held-out documents through the inference path, and gather the results by Case."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass

from smallprint.analysis.engine import Engine
from smallprint.batching import Track, in_order
from smallprint.corpus.reading import Corpus
from smallprint.text.reading import read_text
from smallprint.text.screening import screen
from smallprint.training.data.documents import LabelledDocument


@dataclass(frozen=True, slots=True)
class Best:
    """A Case's best span in one document."""

    score: float
    start: int = 0
    end: int = 0


@dataclass(frozen=True, slots=True)
class Outcome:
    """The model's answer on one labelled example. `quotes` are the volunteers' offsets."""

    best: Best
    positive: bool
    quotes: tuple[tuple[int, int], ...] = ()
    document_id: int | None = None


ScoredDocuments = dict[int, dict[int, Best]]
Outcomes = dict[int, list[Outcome]]


def score_documents(
    engine: Engine,
    corpus: Corpus,
    documents: list[LabelledDocument],
    track: Track,
    cases: Callable[[LabelledDocument], Collection[int]] | None = None,
) -> ScoredDocuments:
    """A document that `scan` would refuse has no spans. `cases` narrows the work on each."""

    def score(labels: LabelledDocument) -> tuple[int, dict[int, Best]]:
        screened = screen(read_text(corpus.documents[labels.id].text, str(labels.id)))
        evidence = engine.search([screened], cases=cases(labels) if cases else None)
        best = {case_id: hits[0].passage for case_id, hits in evidence.hits.items()}
        return labels.id, {id: Best(p.score, p.start, p.end) for id, p in best.items()}

    scored = in_order(score, documents, engine.documents_at_once)
    return dict(track(scored, f"Scoring {corpus.split} documents", len(documents)))


def document_outcomes(documents: Iterable[LabelledDocument], scored: ScoredDocuments) -> Outcomes:
    outcomes = defaultdict(list)
    for labels in documents:
        for case_id in (*labels.positive, *sorted(labels.negative)):
            quotes = tuple(labels.positive.get(case_id, ()))
            best = scored[labels.id].get(case_id, Best(0))
            outcomes[case_id].append(Outcome(best, case_id in labels.positive, quotes, labels.id))
    return dict(sorted(outcomes.items()))
