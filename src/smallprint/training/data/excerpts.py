"""The second stage's dataset: passages in their context, each labelled for one Case."""

import random
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from smallprint.corpus.reading import Corpus
from smallprint.corpus.tables import read_rows
from smallprint.model.second_stage.excerpts import Excerpt, excerpt_of, states_nothing
from smallprint.text.context.outline import sentences_in_context
from smallprint.text.sentences import Sentence, split_sentences, widen
from smallprint.training.data.annotated_spans import annotated_spans, marked_documents
from smallprint.training.data.denials import LABELS, training_pairs
from smallprint.training.data.spans import FIRST_POSITIVE, Kind

# "in_context" and "alone" are judgments, made with and without the surrounding text.
Source = Literal[
    "in_context", "alone", "approved", "declined", "written_context", "written_pair", "grafted"
]
_POINTS: dict[Kind, Source] = {Kind.APPROVED: "approved", Kind.DECLINED: "declined"}
_OPENS, _CLOSES = ">>>", "<<<"


@dataclass(frozen=True, slots=True)
class LabelledExcerpt:
    """`kind` is `DENIES` for any passage that is reversed, narrowed, or asserts nothing."""

    excerpt: Excerpt
    case_id: int
    kind: Kind
    source: Source
    span: Sequence[Sentence] = field(repr=False)

    @property
    def supports(self) -> bool:
        return self.kind >= FIRST_POSITIVE


@dataclass(frozen=True, slots=True)
class ContextPair:
    """One written passage, in a context where it holds and in one where it fails."""

    holds: LabelledExcerpt
    fails: LabelledExcerpt


def real_excerpts(corpus: Corpus, case_ids: Collection[int]) -> list[LabelledExcerpt]:
    """Return the corpus's judgments and decided Points, except those that state nothing."""
    excerpts = []
    for span in annotated_spans(corpus, marked_documents(corpus)):
        if (
            span.case_id in case_ids
            and span.kind != Kind.UNKNOWN
            and not states_nothing(span.sentences)
        ):
            kind = Kind.DENIES if span.annotation.reversed else span.kind
            source = _POINTS.get(kind, "in_context" if span.annotation.in_context else "alone")
            excerpts.append(_labelled(span.sentences, span.case_id, kind, source))
    # A declined Point whose very passage is also approved was a duplicate, and not wrong.
    approved = {(each.excerpt, each.case_id) for each in excerpts if each.kind is Kind.APPROVED}
    return [
        e for e in excerpts if e.kind is not Kind.DECLINED or (e.excerpt, e.case_id) not in approved
    ]


def written_pair_excerpts(case_ids: Collection[int]) -> list[LabelledExcerpt]:
    return [
        _labelled(span, pair.case_id, kind, "written_pair")
        for pair in training_pairs()
        if pair.case_id in case_ids
        for text, kind in ((pair.claim, Kind.WRITTEN_CLAIM), (pair.denial, Kind.WRITTEN_DENIAL))
        if (span := split_sentences(text))
    ]


def context_pairs(case_ids: Collection[int]) -> list[ContextPair]:
    pairs = []
    for path in sorted(LABELS.glob("contexts/*.jsonl")):
        for row in read_rows(path, dict):
            if row["case_id"] in case_ids:
                holds, fails = (
                    _labelled(marked_span(row[key]), row["case_id"], kind, "written_context")
                    for key, kind in (("holds", Kind.SUPPORTS), ("fails", Kind.DENIES))
                )
                pairs.append(ContextPair(holds, fails))
    return pairs


def written_context_excerpts(pairs: Sequence[ContextPair]) -> list[LabelledExcerpt]:
    return [e for pair in pairs for e in (pair.holds, pair.fails) if not states_nothing(e.span)]


def grafted_excerpts(
    pairs: Sequence[ContextPair], real: Sequence[LabelledExcerpt], count: int, seed: int
) -> Iterator[LabelledExcerpt]:
    """Put real evidence into the written contexts, `count` times for each pair.

    Without these, the model could learn that only passages in the written style are ever reversed.
    """
    draw, evidence = random.Random(seed), defaultdict(list)
    for each in real:
        if each.supports and len(each.span) == 1:
            evidence[each.case_id].append(each)
    for pair in pairs:
        holds, fails, own = pair.holds.excerpt, pair.fails.excerpt, evidence[pair.holds.case_id]
        if holds.quote != fails.quote or states_nothing(pair.fails.span):
            continue
        for host in draw.sample(own, min(count, len(own))):
            for written in (pair.holds, pair.fails):
                after = host.excerpt.after if holds.after == fails.after else written.excerpt.after
                above = host.excerpt.above if holds.above == fails.above else written.excerpt.above
                excerpt = Excerpt(host.excerpt.quote, after, above)
                yield replace(written, excerpt=excerpt, source="grafted")


def marked_span(marked: str) -> list[Sentence]:
    """Return the sentences between ">>>" and "<<<", in their context."""
    start, end = marked.index(_OPENS), marked.index(_CLOSES) - len(_OPENS)
    text = marked.replace(_OPENS, "", 1).replace(_CLOSES, "", 1)
    sentences = sentences_in_context(text)
    place = widen(sentences, start, end)
    return sentences[place.start : place.stop]


def _labelled(
    span: Sequence[Sentence], case_id: int, kind: Kind, source: Source
) -> LabelledExcerpt:
    return LabelledExcerpt(excerpt_of(span), case_id, kind, source, span)
