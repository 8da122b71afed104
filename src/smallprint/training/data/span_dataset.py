"""Build the span dataset from the training services."""

from smallprint.corpus.reading import Corpus
from smallprint.errors import CorpusError
from smallprint.text.sentences import passage_text, span_text
from smallprint.training.data.annotated_spans import (
    AnnotatedSpan,
    annotated_spans,
    marked_documents,
)
from smallprint.training.data.denials import flip, training_pairs
from smallprint.training.data.negatives import NegativeSampler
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
    pairs = [pair for pair in training_pairs() if pair.case_id in corpus.topics]
    shown = {passage.case_id for passage in passages if passage.kind >= FIRST_POSITIVE}
    dataset = SpanDataset(sorted(shown | {pair.case_id for pair in pairs}))

    _add_passages(dataset, passages, recipe.spans.max_flip_chars)
    for pair in pairs:
        dataset.add(passage_text(pair.claim), pair.case_id, Kind.WRITTEN_CLAIM)
        dataset.add(passage_text(pair.denial), pair.case_id, Kind.WRITTEN_DENIAL)
    for case_id in dataset.case_ids:
        dataset.add(corpus.catalogue[case_id].explanation, case_id, Kind.WRITTEN_CLAIM)
    for text, case_id, _ in dataset.positives():
        for opposite in sorted(corpus.catalogue[case_id].opposites.intersection(dataset.case_ids)):
            dataset.add(text, opposite, Kind.OPPOSITE)
    sampler = NegativeSampler(corpus, documents, passages, recipe)
    for case_id in dataset.case_ids:
        for kind, document_id, place in sampler.windows(case_id):
            dataset.add(sampler.text(document_id, place), case_id, kind)
    return dataset


def _add_passages(dataset: SpanDataset, passages: list[AnnotatedSpan], max_flip_chars: int) -> None:
    approved = {(p.service_id, p.case_id) for p in passages if p.kind is Kind.APPROVED}
    for passage in passages:
        kind, text = passage.kind, passage.text
        if passage.case_id not in dataset.case_ids:
            continue
        if kind is Kind.DECLINED and (passage.service_id, passage.case_id) in approved:
            kind = Kind.UNKNOWN  # Most likely declined as a duplicate, not as wrong.
        if kind is Kind.DENIES and passage.annotation.in_context:
            kind = Kind.UNKNOWN  # The denial is often in the context, which this stage never sees.
        dataset.add(text, passage.case_id, kind)
        if kind < FIRST_POSITIVE:
            continue
        if len(passage.sentences) > 1:
            dataset.sentences[text] = [span_text([sentence]) for sentence in passage.sentences]
        elif len(text) <= max_flip_chars and (flipped := flip(text)):
            dataset.add(flipped, passage.case_id, Kind.FLIPPED)
