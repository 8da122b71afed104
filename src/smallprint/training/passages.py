"""Widen marked passages to whole sentences, as the model will meet them at inference."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass

from smallprint.text.language import ENGLISH, detect_language
from smallprint.text.sentences import Sentence, span_text, split_sentences
from smallprint.training.corpus import Corpus
from smallprint.training.spans import Kind

_KINDS = {
    "approved": Kind.APPROVED,
    "declined": Kind.DECLINED,
    "supports": Kind.SUPPORTS,
    "no_evidence": Kind.NO_EVIDENCE,
    "denies": Kind.DENIES,
}
# A selection often slips a character or two into the next sentence.
_SLIP_CHARS = 3


@dataclass(frozen=True, slots=True)
class Passage:
    """`place` is a range of its document's sentences. A loose quote has no document."""

    case_id: int
    kind: Kind
    service_id: int | None
    document_id: int | None
    place: range
    sentences: list[Sentence]

    @property
    def text(self) -> str:
        return span_text(self.sentences)


def marked_documents(corpus: Corpus) -> dict[int, list[Sentence]]:
    """Return the sentences of each English document that has a Point or a judgment."""
    marked = {mark.document_id for mark in (*corpus.points, *corpus.judgments)}
    return {
        id: split_sentences(document.text)
        for id, document in corpus.documents.items()
        if id in marked and detect_language(document.text) == ENGLISH
    }


def widen(sentences: list[Sentence], start: int, end: int) -> range:
    slip = min(_SLIP_CHARS, (end - start - 1) // 2)
    first = bisect_right(sentences, start + slip, key=lambda sentence: sentence.end)
    return range(first, bisect_left(sentences, end - slip, key=lambda sentence: sentence.start))


def find_passages(corpus: Corpus, documents: dict[int, list[Sentence]]) -> Iterator[Passage]:
    for mark in (*corpus.points, *corpus.judgments, *corpus.quotes):
        if mark.case_id is None or mark.case_id not in corpus.topics:
            continue
        kind, id = _KINDS.get(mark.verdict, Kind.UNKNOWN), mark.document_id
        if id is not None and id in documents and (at := mark.locate(corpus.documents[id].text)):
            if place := widen(documents[id], *at):
                sentences = documents[id][place.start : place.stop]
                yield Passage(mark.case_id, kind, mark.service_id, id, place, sentences)
        elif (sentences := split_sentences(mark.quote)) and detect_language(mark.quote) == ENGLISH:
            yield Passage(mark.case_id, kind, mark.service_id, None, range(0), sentences)
