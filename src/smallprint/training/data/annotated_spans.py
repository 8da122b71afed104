"""Widen marked passages to whole sentences, as the model will meet them at inference."""

from collections.abc import Iterator
from dataclasses import dataclass

from smallprint.corpus.reading import Annotation, Corpus
from smallprint.text.context.outline import sentences_in_context
from smallprint.text.language import ENGLISH, detect_language
from smallprint.text.sentences import Sentence, span_text, split_sentences, widen
from smallprint.training.data.spans import Kind

_KINDS = {
    "approved": Kind.APPROVED,
    "declined": Kind.DECLINED,
    "supports": Kind.SUPPORTS,
    "no_evidence": Kind.NO_EVIDENCE,
    "denies": Kind.DENIES,
}


@dataclass(frozen=True, slots=True)
class AnnotatedSpan:
    """`place` is a range of its document's sentences. A loose quote has no document."""

    case_id: int
    kind: Kind
    service_id: int | None
    document_id: int | None
    place: range
    sentences: list[Sentence]
    annotation: Annotation

    @property
    def text(self) -> str:
        return span_text(self.sentences)


def marked_documents(corpus: Corpus) -> dict[int, list[Sentence]]:
    """Return the sentences of each English document that has a Point or a judgment."""
    marked = {each.document_id for each in (*corpus.points, *corpus.judgments)}
    return {
        id: sentences_in_context(document.text)
        for id, document in corpus.documents.items()
        if id in marked and detect_language(document.text) == ENGLISH
    }


def annotated_spans(
    corpus: Corpus, documents: dict[int, list[Sentence]]
) -> Iterator[AnnotatedSpan]:
    for each in (*corpus.points, *corpus.judgments, *corpus.quotes):
        if each.case_id is None or each.case_id not in corpus.topics:
            continue
        kind, id = _KINDS.get(each.status, Kind.UNKNOWN), each.document_id
        if id is not None and id in documents and (at := each.locate(corpus.documents[id].text)):
            if place := widen(documents[id], *at):
                sentences = documents[id][place.start : place.stop]
                yield AnnotatedSpan(each.case_id, kind, each.service_id, id, place, sentences, each)
        elif (sentences := split_sentences(each.quote)) and detect_language(each.quote) == ENGLISH:
            yield AnnotatedSpan(
                each.case_id, kind, each.service_id, None, range(0), sentences, each
            )
