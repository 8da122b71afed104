"""A corpus's decided Points, each with the sentences that `audit` and `triage` would read."""

from collections.abc import Iterator
from functools import cache

from smallprint.text.sentences import Sentence, split_sentences
from smallprint.training.corpus import Corpus, Mark
from smallprint.training.passages import widen


def quoted_points(corpus: Corpus, *statuses: str) -> Iterator[tuple[Mark, list[Sentence]]]:
    @cache
    def sentences_of(id: int) -> list[Sentence]:
        return split_sentences(corpus.documents[id].text)

    for point in corpus.points:
        if point.verdict in statuses and point.case_id in corpus.topics:
            document, quote = corpus.documents.get(point.document_id or 0), []
            if document and (span := point.locate(document.text)):
                place = widen(sentences_of(document.id), *span)
                quote = sentences_of(document.id)[place.start : place.stop]
            yield point, quote or split_sentences(point.quote)
