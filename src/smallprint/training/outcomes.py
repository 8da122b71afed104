"""Score held-out documents through the inference path, and gather the results by Case."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass

from smallprint.analysis.pipeline import in_order
from smallprint.analysis.search import find_spans
from smallprint.model.scorer import Scorer
from smallprint.text.reading import read_text
from smallprint.text.screening import screen
from smallprint.text.sentences import Sentence
from smallprint.training.corpus import Corpus
from smallprint.training.documents import LabelledDocument
from smallprint.training.progress import Track

_DOCUMENTS_AT_ONCE = 3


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
    scorer: Scorer,
    corpus: Corpus,
    documents: list[LabelledDocument],
    track: Track,
    cases: Callable[[LabelledDocument], Collection[int]] | None = None,
) -> ScoredDocuments:
    """A document that `scan` would refuse has no spans. `cases` narrows the work on each."""

    def score(labels: LabelledDocument) -> tuple[int, dict[int, Best]]:
        _, sentences = screen(read_text(corpus.documents[labels.id].text, str(labels.id)))
        return labels.id, best_spans(scorer, sentences, cases(labels) if cases else None)

    scored = in_order(score, documents, _DOCUMENTS_AT_ONCE)
    return dict(track(scored, f"Scoring {corpus.split} documents", len(documents)))


def best_spans(
    scorer: Scorer, sentences: Sequence[Sentence], cases: Collection[int] | None = None
) -> dict[int, Best]:
    return {
        case_id: Best(span.score, sentences[span.first].start, sentences[span.last].end)
        for case_id, (span, *_) in find_spans(scorer, sentences, cases=cases).items()
    }


def document_outcomes(documents: Iterable[LabelledDocument], scored: ScoredDocuments) -> Outcomes:
    outcomes = defaultdict(list)
    for labels in documents:
        for case_id in (*labels.positive, *sorted(labels.negative)):
            quotes = tuple(labels.positive.get(case_id, ()))
            best = scored[labels.id].get(case_id, Best(0))
            outcomes[case_id].append(Outcome(best, case_id in labels.positive, quotes, labels.id))
    return dict(sorted(outcomes.items()))
