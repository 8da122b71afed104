"""One split's spans for each Case, from the volunteers' Points alone."""

import random
from collections import Counter
from dataclasses import replace

from smallprint.corpus.reading import Corpus
from smallprint.text.sentences import Sentence, span_text, split_sentences
from smallprint.training.data.annotated_spans import (
    AnnotatedSpan,
    annotated_spans,
    marked_documents,
)
from smallprint.training.data.negatives import NegativeSampler
from smallprint.training.data.spans import Kind
from smallprint.training.recipe import Recipe

Labelled = dict[str, bool]


class CaseData:
    def __init__(self, corpus: Corpus, recipe: Recipe) -> None:
        self._corpus = replace(corpus, judgments=[], quotes=[])
        self._recipe = recipe
        self._sentences = marked_documents(self._corpus)
        found = annotated_spans(self._corpus, self._sentences)
        self._passages = [passage for passage in found if passage.document_id is not None]
        self.positives = Counter(p.case_id for p in self._passages if p.kind is Kind.APPROVED)

    def sentences_of(self, document_id: int) -> list[Sentence]:
        return self._sentences.get(document_id) or split_sentences(
            self._corpus.documents[document_id].text
        )

    def spans(self, case_id: int) -> Labelled:
        """Return the approved quotes and the five kinds of negatives."""
        sampler = NegativeSampler(self._corpus, self._sentences, self._passages, self._recipe)
        negatives = [passage.text for passage in self._marked(case_id, Kind.DECLINED)]
        negatives += [sampler.text(id, place) for _, id, place in sampler.windows(case_id)]
        return self._with_positives(case_id, negatives)

    def prefilter_spans(self, case_id: int) -> Labelled:
        """Return the approved quotes, and random sentences of well-reviewed documents."""
        draw, recipe = random.Random(self._recipe.seed), self._recipe.prefilter
        reviewed = self._corpus.reviewed_documents(recipe.min_points)
        # A small corpus may have no service that is marked as comprehensively reviewed.
        documents = [id for id in reviewed if id in self._sentences] or list(self._sentences)
        marked = {(p.document_id, at) for p in self._marked(case_id, *Kind) for at in p.place}
        negatives = []
        for id in draw.sample(documents, min(len(documents), recipe.documents)):
            count = len(self._sentences[id])
            for at in draw.sample(range(count), min(count, recipe.sentences_per_document)):
                if (id, at) not in marked:
                    negatives.append(span_text(self._sentences[id][at : at + 1]))
        return self._with_positives(case_id, negatives)

    def _with_positives(self, case_id: int, negatives: list[str]) -> Labelled:
        positives = (passage.text for passage in self._marked(case_id, Kind.APPROVED))
        return dict.fromkeys(negatives, False) | dict.fromkeys(positives, True)

    def _marked(self, case_id: int, *kinds: Kind) -> list[AnnotatedSpan]:
        return [p for p in self._passages if p.case_id == case_id and p.kind in kinds]
