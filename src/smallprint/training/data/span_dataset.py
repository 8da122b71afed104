"""Build the span dataset from the training services."""

from smallprint.corpus.reading import Corpus
from smallprint.errors import CorpusError
from smallprint.text.sentences import span_text
from smallprint.training.data.annotated_spans import annotated_spans, marked_documents
from smallprint.training.data.labelled_spans import labelled_spans
from smallprint.training.data.spans import FIRST_POSITIVE, Kind, SpanDataset
from smallprint.training.recipe import Recipe


def build_span_dataset(corpus: Corpus, recipe: Recipe) -> SpanDataset:
    documents = marked_documents(corpus)
    passages = list(annotated_spans(corpus, documents))
    if not any(passage.kind is Kind.APPROVED for passage in passages):
        raise CorpusError(
            f"{corpus.folder} has no approved English Point for a live Case "
            f'in a service whose split is "{corpus.split}".'
        )
    spans = labelled_spans(corpus, documents, passages, recipe)
    dataset = SpanDataset(sorted({span.case_id for span in spans}))
    for span in spans:
        dataset.add(span.text, span.case_id, span.kind)
        if span.kind >= FIRST_POSITIVE and len(span.sentences) > 1:
            dataset.sentences[span.text] = [span_text([sentence]) for sentence in span.sentences]
    return dataset
