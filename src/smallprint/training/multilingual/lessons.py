"""The texts that the multilingual model learns from, and what is known about each."""

import random
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

from smallprint.corpus.editions import Edition
from smallprint.corpus.reading import Corpus
from smallprint.text.context.outline import sentences_in_context
from smallprint.text.language import ENGLISH
from smallprint.text.sentences import Sentence, span_text
from smallprint.training.data.annotated_spans import (
    AnnotatedSpan,
    annotated_spans,
    marked_documents,
)
from smallprint.training.data.denials import training_pairs
from smallprint.training.data.spans import FIRST_POSITIVE, Kind
from smallprint.training.multilingual.written import Clause
from smallprint.training.recipe import MultilingualRecipe

ENGLISH_SOURCES = ("english", "english_written")


@dataclass(frozen=True, slots=True)
class Lesson:
    """The teacher reads `english`, which says the same as `text`. Without it, the label teaches.

    The recipe explains each `source`.
    """

    text: str
    source: str
    english: str | None = None
    case_id: int | None = None
    kind: Kind = Kind.UNMARKED


def english_lessons(corpus: Corpus, recipe: MultilingualRecipe, seed: int) -> list[Lesson]:
    """Take an even share of each Case's labelled passages, and some ordinary sentences."""
    documents, chance = marked_documents(corpus), random.Random(seed)
    passages = defaultdict(list)
    for span in annotated_spans(corpus, documents):
        if span.kind >= Kind.NO_EVIDENCE and len(text := span.text) <= recipe.max_chars:
            passages[span.case_id, span.kind >= FIRST_POSITIVE].append(text)
    texts = [
        text
        for (_, proves), own in sorted(passages.items())
        for text in _sample(own, recipe.positives if proves else recipe.negatives, chance)
    ]
    ordinary = [span_text([each]) for each in chain(*documents.values())]
    texts += _sample([t for t in ordinary if len(t) <= recipe.max_chars], recipe.ordinary, chance)
    return [Lesson(text, "english", text) for text in dict.fromkeys(texts)] + [
        Lesson(text, "english_written", text, pair.case_id, kind)
        for pair in training_pairs()
        if pair.case_id in corpus.topics
        for text, kind in ((pair.claim, Kind.WRITTEN_CLAIM), (pair.denial, Kind.WRITTEN_DENIAL))
    ]


def translated_lessons(clauses: Iterable[Clause], languages: Sequence[str]) -> list[Lesson]:
    return [
        Lesson(text, "translated", clause.english, clause.case_id, clause.kind)
        for clause in clauses
        for language, text in clause.translations.items()
        if language in languages
    ]


def parallel_lessons(editions: Iterable[Edition]) -> list[Lesson]:
    return [
        Lesson(span_text([translated]), "parallel", span_text([english]))
        for edition in editions
        for translated, english in aligned_sentences(edition)
    ]


def aligned_sentences(edition: Edition) -> Iterator[tuple[Sentence, Sentence]]:
    """Pair the sentences of corresponding lines, where both have the same number of them."""
    english = _by_line(edition.english, ENGLISH)
    for line, translated in _by_line(edition.text, edition.language).items():
        if len(translated) == len(english.get(line, ())):
            yield from zip(translated, english[line], strict=True)


def judged_lessons(corpus: Corpus) -> list[Lesson]:
    return [Lesson(s.text, "judged", None, s.case_id, s.kind) for s in judged_spans(corpus)]


def judged_spans(corpus: Corpus) -> list[AnnotatedSpan]:
    """Return the decided Points and judgments on the corpus's documents, in any language."""
    marked = {each.document_id for each in (*corpus.points, *corpus.judgments)}
    documents = {
        id: sentences_in_context(document.text)
        for id, document in corpus.documents.items()
        if id in marked
    }
    spans = annotated_spans(corpus, documents)
    return [s for s in spans if s.document_id is not None and s.kind >= Kind.NO_EVIDENCE]


def _by_line(text: str, language: str) -> dict[int, list[Sentence]]:
    lines, line_of = defaultdict(list), Edition.line_finder(text)
    for sentence in sentences_in_context(text, language=language):
        lines[line_of(sentence.start)].append(sentence)
    return lines


def _sample(texts: Sequence[str], count: int, chance: random.Random) -> list[str]:
    distinct = list(dict.fromkeys(texts))
    return chance.sample(distinct, min(count, len(distinct)))
