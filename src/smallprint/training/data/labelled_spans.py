"""Every label of the span dataset, with the place that its span came from."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from smallprint.corpus.reading import Corpus
from smallprint.text.sentences import Sentence, passage_text
from smallprint.training.data.annotated_spans import AnnotatedSpan
from smallprint.training.data.denials import flip, training_pairs
from smallprint.training.data.negatives import NegativeSampler
from smallprint.training.data.spans import FIRST_POSITIVE, Kind
from smallprint.training.recipe import Recipe


@dataclass(frozen=True, slots=True)
class LabelledSpan:
    """`sentences` are the publisher's words behind `text`, so a written text has none.

    A label that a rule made from a positive has that positive's kind as `derived_from`.
    """

    text: str
    case_id: int
    kind: Kind
    service_id: int | None = None
    document_id: int | None = None
    sentences: Sequence[Sentence] = ()
    derived_from: Kind | None = None


def labelled_spans(
    corpus: Corpus,
    documents: dict[int, list[Sentence]],
    passages: list[AnnotatedSpan],
    recipe: Recipe,
    *,
    written: bool = True,
) -> list[LabelledSpan]:
    """Return the labels of each Case that has a positive. A text and a Case may have several.

    `written` adds the written pairs and the Cases' explanations, which belong to no service.
    """
    pairs = [pair for pair in training_pairs() if pair.case_id in corpus.topics] if written else []
    shown = {passage.case_id for passage in passages if passage.kind >= FIRST_POSITIVE}
    case_ids = sorted(shown | {pair.case_id for pair in pairs})

    spans = [s for s in _marked(passages, recipe.spans.max_flip_chars) if s.case_id in case_ids]
    for pair in pairs:
        spans.append(LabelledSpan(passage_text(pair.claim), pair.case_id, Kind.WRITTEN_CLAIM))
        spans.append(LabelledSpan(passage_text(pair.denial), pair.case_id, Kind.WRITTEN_DENIAL))
    if written:
        spans += [
            LabelledSpan(corpus.catalogue[id].explanation, id, Kind.WRITTEN_CLAIM)
            for id in case_ids
        ]
    spans += [
        replace(span, case_id=opposite, kind=Kind.OPPOSITE, derived_from=span.kind)
        for span in strongest(spans)
        if span.kind >= FIRST_POSITIVE
        for opposite in sorted(corpus.catalogue[span.case_id].opposites.intersection(case_ids))
    ]
    sampler = NegativeSampler(corpus, documents, passages, recipe)
    for case_id in case_ids:
        for kind, id, place in sampler.windows(case_id):
            text, service_id = sampler.text(id, place), corpus.documents[id].service_id
            sentences = documents[id][place.start : place.stop]
            spans.append(LabelledSpan(text, case_id, kind, service_id, id, sentences))
    return [span for span in spans if span.text]


def strongest(spans: Sequence[LabelledSpan]) -> list[LabelledSpan]:
    """Keep one label for each text and Case: the first of the highest kind."""
    kept: dict[tuple[str, int], LabelledSpan] = {}
    for span in spans:
        key = span.text, span.case_id
        if key not in kept or span.kind > kept[key].kind:
            kept[key] = span
    return list(kept.values())


def _marked(passages: list[AnnotatedSpan], max_flip_chars: int) -> Iterator[LabelledSpan]:
    approved = {(p.service_id, p.case_id) for p in passages if p.kind is Kind.APPROVED}
    for passage in passages:
        kind, text = passage.kind, passage.text
        if kind is Kind.DECLINED and (passage.service_id, passage.case_id) in approved:
            kind = Kind.UNKNOWN  # Most likely declined as a duplicate, not as wrong.
        if kind is Kind.DENIES and passage.annotation.in_context:
            kind = Kind.UNKNOWN  # The denial is often in the context, which this stage never sees.
        origin = (passage.service_id, passage.document_id, passage.sentences)
        yield (span := LabelledSpan(text, passage.case_id, kind, *origin))
        is_short = len(passage.sentences) == 1 and len(text) <= max_flip_chars
        if kind >= FIRST_POSITIVE and is_short and (flipped := flip(text)):
            yield replace(span, text=flipped, kind=Kind.FLIPPED, derived_from=kind)
