"""A corpus's decided Points, each with the sentences that `audit` and `triage` would read."""

from collections.abc import Iterator
from functools import cache

from smallprint.analysis.audit import quoted_sentences
from smallprint.corpus.reading import Annotation, Corpus
from smallprint.text.context.outline import sentences_in_context
from smallprint.text.sentences import Sentence


def quoted_points(corpus: Corpus, *statuses: str) -> Iterator[tuple[Annotation, list[Sentence]]]:
    @cache
    def sentences_of(id: int) -> list[Sentence]:
        return sentences_in_context(corpus.documents[id].text)

    for point in corpus.points:
        if point.status in statuses and point.case_id in corpus.topics:
            document = corpus.documents.get(point.document_id or 0)
            sentences = sentences_of(document.id) if document else []
            offsets = point.locate(document.text) if document else None
            yield point, list(quoted_sentences(sentences, offsets, point.quote))
