"""Draw the four kinds of Docbot's negatives that nobody marked. Declined quotes are the fifth."""

import random
from collections import defaultdict
from collections.abc import Iterator

from smallprint.corpus.reading import Corpus
from smallprint.text.sentences import Sentence, span_text
from smallprint.training.data.annotated_spans import AnnotatedSpan
from smallprint.training.data.spans import Kind
from smallprint.training.recipe import Recipe

Window = tuple[Kind, int, range]


class NegativeSampler:
    def __init__(
        self,
        corpus: Corpus,
        documents: dict[int, list[Sentence]],
        passages: list[AnnotatedSpan],
        recipe: Recipe,
    ) -> None:
        self._topics = corpus.topics
        self._documents = documents
        self._random = random.Random(recipe.seed)
        self._recipe = recipe.negatives
        self._approved: defaultdict[int, list[tuple[int, range]]] = defaultdict(list)
        self._marked: defaultdict[tuple[int, int], set[int]] = defaultdict(set)
        for passage in passages:
            if passage.document_id is not None:
                self._marked[passage.case_id, passage.document_id].update(passage.place)
                if passage.kind is Kind.APPROVED:
                    self._approved[passage.case_id].append((passage.document_id, passage.place))
        self._reviewed = {
            id: corpus.documents[id].service_id
            for id in corpus.reviewed_documents()
            if documents.get(id)
        }
        self._claimed = {(p.service_id, p.case_id) for p in corpus.points if p.status != "declined"}

    def windows(self, case_id: int) -> Iterator[Window]:
        """Yield ranges of sentences that are clear of everything marked for the Case."""
        for kind, id, place in self._candidates(case_id):
            inside = place.start >= 0 and place.stop <= len(self._documents[id])
            if inside and self._marked.get((case_id, id), set()).isdisjoint(place):
                yield kind, id, place

    def text(self, document_id: int, place: range) -> str:
        return span_text(self._documents[document_id][place.start : place.stop])

    def _candidates(self, case_id: int) -> Iterator[Window]:
        positives = self._approved[case_id]

        def length() -> int:
            # From the Case's own positives, so that a span's length gives nothing away.
            return len(self._random.choice(positives)[1])

        def anywhere(id: int) -> range:
            size = length()
            start = self._random.randrange(max(len(self._documents[id]) - size, 0) + 1)
            return range(start, start + size)

        for id, place in positives:
            yield Kind.BESIDE, id, range(place.start - length(), place.start)
            yield Kind.BESIDE, id, range(place.stop, place.stop + length())
        siblings = [
            quote
            for other, topic in self._topics.items()
            if other != case_id and topic == self._topics[case_id]
            for quote in self._approved[other]
        ]
        wanted = min(len(siblings), self._recipe.same_topic_per_positive * len(positives))
        for id, place in self._random.sample(siblings, wanted):
            yield Kind.SAME_TOPIC, id, place
        for id in sorted({id for id, _ in positives}) * self._recipe.windows_per_positive_document:
            yield Kind.POSITIVE_DOCUMENT, id, anywhere(id)
        without = [
            id for id, service in self._reviewed.items() if (service, case_id) not in self._claimed
        ]
        for _ in range(
            self._recipe.reviewed_windows_per_positive * len(positives) if without else 0
        ):
            id = self._random.choice(without)
            yield Kind.REVIEWED_DOCUMENT, id, anywhere(id)
