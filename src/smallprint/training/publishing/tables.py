"""The published tables' columns, and the rows that one split gives them."""

import hashlib
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property

import pyarrow as pa

from smallprint.corpus.reading import Corpus
from smallprint.corpus.tables import JsonRow
from smallprint.text.sentences import Sentence, widen
from smallprint.training.data.documents import label_documents
from smallprint.training.data.labelled_spans import LabelledSpan
from smallprint.training.data.spans import FIRST_POSITIVE, WRITTEN, Kind
from smallprint.training.publishing.quoting import Allowance

SPANS, DOCUMENTS, TEXTS = "spans", "documents", "texts"
VOLUNTEERS, MODEL_LABELLED, RULE = "volunteers", "model-labelled", "rule"
TOSDR, PRESENT_DAY, SMALLPRINT = "tosdr", "present-day", "smallprint"

_BY_VOLUNTEERS = (Kind.APPROVED, Kind.DECLINED)
_BY_A_MODEL = (Kind.SUPPORTS, Kind.NO_EVIDENCE, Kind.DENIES, *WRITTEN)

_LABEL = {
    "case_id": pa.int64(),
    "case": pa.string(),
    "label": pa.bool_(),
    "labelled_by": pa.string(),
}
_ORIGIN = {
    "source": pa.string(),
    "service_id": pa.int64(),
    "service": pa.string(),
    "document_id": pa.int64(),
    "document_sha256": pa.string(),
}
_QUOTE = {"start": pa.int64(), "end": pa.int64(), "quote": pa.string()}
SCHEMAS = {
    SPANS: pa.schema({"text": pa.string(), **_LABEL, "kind": pa.string(), **_ORIGIN, **_QUOTE}),
    DOCUMENTS: pa.schema({**_ORIGIN, **_LABEL, "evidence": pa.list_(pa.struct(_QUOTE))}),
    TEXTS: pa.schema({**_ORIGIN, "text": pa.string()}),
}


class Rows:
    """Each column is named here, so nothing else in a corpus, such as a curator, can get out."""

    def __init__(self, corpus: Corpus, documents: Mapping[int, Sequence[Sentence]]) -> None:
        self._corpus, self._documents = corpus, documents

    def span(self, span: LabelledSpan) -> JsonRow:
        row = {"text": span.text, "kind": span.kind.name.lower()}
        row |= self._label(span.case_id, span.kind >= FIRST_POSITIVE, _labelled_by(span))
        row |= self._origin(span.service_id, span.document_id)
        if (span.derived_from or span.kind) in WRITTEN:
            return row | {"source": SMALLPRINT}
        if span.document_id is None:
            return row
        return row | self._quote(span.document_id, span.sentences[0].start, span.sentences[-1].end)

    def documents(self, allowance: Allowance | None) -> Iterator[JsonRow]:
        corpus = self._corpus
        declined = {(p.document_id, p.case_id) for p in corpus.points if p.status == "declined"}
        for labels in label_documents(corpus):
            origin = self._origin(corpus.documents[labels.id].service_id, labels.id)
            for case_id in sorted({*labels.positive, *labels.negative} & corpus.catalogue.keys()):
                proves = case_id in labels.positive
                by = VOLUNTEERS if proves or (labels.id, case_id) in declined else RULE
                evidence = [
                    self._quote(labels.id, start, end)
                    for start, end in sorted(set(labels.positive.get(case_id, ())))
                    if not allowance or self._may_quote(allowance, labels.id, start, end)
                ]
                yield origin | self._label(case_id, proves, by) | {"evidence": evidence}

    def text(self, document_id: int) -> JsonRow:
        document = self._corpus.documents[document_id]
        return self._origin(document.service_id, document_id) | {"text": document.text}

    def _may_quote(self, allowance: Allowance, document_id: int, start: int, end: int) -> bool:
        sentences = self._documents.get(document_id, ())
        place = widen(sentences, start, end)
        return bool(place) and allowance.take(sentences[place.start : place.stop])

    def _label(self, case_id: int, label: bool, by: str) -> JsonRow:
        title = self._corpus.catalogue[case_id].title
        return {"case_id": case_id, "case": title, "label": label, "labelled_by": by}

    def _origin(self, service_id: int | None, document_id: int | None) -> JsonRow:
        service = None if service_id is None else self._corpus.services[service_id]
        document = None if document_id is None else self._corpus.documents[document_id]
        return {
            "source": PRESENT_DAY if document and document.present_day else TOSDR,
            "service_id": service_id,
            "service": service and service.name,
            "document_id": document_id,
            "document_sha256": document and self._hashes[document.id],
        }

    def _quote(self, document_id: int, start: int, end: int) -> JsonRow:
        quote = self._corpus.documents[document_id].text[start:end]
        return {"start": start, "end": end, "quote": quote}

    @cached_property
    def _hashes(self) -> dict[int, str]:
        documents = self._corpus.documents.values()
        return {each.id: hashlib.sha256(each.text.encode()).hexdigest() for each in documents}


def _labelled_by(span: LabelledSpan) -> str:
    if (span.derived_from or span.kind) in _BY_A_MODEL:
        return MODEL_LABELLED
    return VOLUNTEERS if span.kind in _BY_VOLUNTEERS else RULE
