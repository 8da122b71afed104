"""The dataset of the multilingual word model, which knows only the other languages' words."""

import random
from collections.abc import Iterable, Mapping

import numpy as np

from smallprint.corpus.reading import Corpus
from smallprint.text.sentences import span_text, split_sentences
from smallprint.training.data.spans import Kind, SpanDataset
from smallprint.training.multilingual.lessons import ENGLISH_SOURCES
from smallprint.training.multilingual.targets import Course

# Between these logits of the teacher's, a text is neither evidence nor a negative.
_DOUBTFUL_FROM, _PROVES_FROM = -2.0, 1.0


def word_dataset(course: Course, unread: Iterable[str], case_ids: list[int]) -> SpanDataset:
    dataset = SpanDataset(case_ids)
    dataset.labels.update((text, {}) for text in unread)
    taught = np.select(
        [course.weights == 0, course.logits >= _PROVES_FROM, course.logits >= _DOUBTFUL_FROM],
        [Kind.UNMARKED, Kind.SUPPORTS, Kind.UNKNOWN],
    )
    kinds = np.where(course.examples.kinds, course.examples.kinds, taught)
    for row in np.flatnonzero(~course.rows_from(*ENGLISH_SOURCES)):
        dataset.labels[course.examples.texts[row]] = {
            case_ids[column]: Kind(kinds[row, column]) for column in np.flatnonzero(kinds[row])
        }
    return dataset


def unread_sentences(corpora: Mapping[str, Corpus], count: int, seed: int) -> list[str]:
    texts = sorted(
        {
            span_text([sentence])
            for language, corpus in corpora.items()
            for document in corpus.documents.values()
            for sentence in split_sentences(document.text, language=language)
        }
    )
    return random.Random(seed).sample(texts, min(count, len(texts)))
