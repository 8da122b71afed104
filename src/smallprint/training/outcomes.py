"""Score held-out documents through the inference path, and gather the results by Case."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from smallprint.analysis.search import find_spans
from smallprint.model.scorer import Scorer
from smallprint.text.sentences import split_sentences
from smallprint.training.corpus import Corpus
from smallprint.training.documents import LabelledDocument
from smallprint.training.progress import Track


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


ScoredDocuments = dict[int, dict[int, Best]]
Outcomes = dict[int, list[Outcome]]


def score_documents(
    scorer: Scorer, corpus: Corpus, documents: list[LabelledDocument], track: Track
) -> ScoredDocuments:
    scored = {}
    for labels in track(documents, f"Scoring {corpus.split} documents", len(documents)):
        sentences = split_sentences(corpus.documents[labels.id].text)
        scored[labels.id] = {
            case_id: Best(span.score, sentences[span.first].start, sentences[span.last].end)
            for case_id, (span, *_) in find_spans(scorer, sentences).items()
        }
    return scored


def document_outcomes(documents: Iterable[LabelledDocument], scored: ScoredDocuments) -> Outcomes:
    outcomes = defaultdict(list)
    for labels in documents:
        for case_id in (*labels.positive, *sorted(labels.negative)):
            quotes = tuple(labels.positive.get(case_id, ()))
            best = scored[labels.id].get(case_id, Best(0))
            outcomes[case_id].append(Outcome(best, case_id in labels.positive, quotes))
    return dict(sorted(outcomes.items()))
