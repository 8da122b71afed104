"""Run every extractor over a service's documents, and give each Fact its quote."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import get_args

from smallprint.analysis.facts import practices, provisions
from smallprint.analysis.facts.provisions.date_lines import with_date_lines
from smallprint.analysis.facts.statement import Statement
from smallprint.report import Document, Fact, FactKind
from smallprint.text.sentences import Sentence

_EXTRACTORS = (*practices.EXTRACTORS, *provisions.EXTRACTORS)
_KINDS = get_args(FactKind)


def facts_in(
    documents: Sequence[Document], sentences: Sequence[Sequence[Sentence]]
) -> tuple[Fact, ...]:
    """Return each document's distinct Facts, by kind."""
    facts: dict[object, Fact] = {}
    for index, (document, split) in enumerate(zip(documents, sentences, strict=True)):
        own = with_date_lines(document.text or "", split)
        for statement in (each for extract in _EXTRACTORS for each in extract(own)):
            key = (index, statement.kind, statement.value, statement.subject)
            if key not in facts:
                facts[key] = _fact(statement, index, document, own)
    return tuple(sorted(facts.values(), key=lambda fact: _KINDS.index(fact.kind)))


def _fact(
    statement: Statement, index: int, document: Document, sentences: Sequence[Sentence]
) -> Fact:
    first, last = sentences[statement.first], sentences[statement.last]
    return Fact(
        kind=statement.kind,
        value=statement.value,
        subject=statement.subject,
        document=index,
        start=first.start,
        end=last.end,
        quote=(document.text or "")[first.start : last.end],
        lead_in=first.lead_in or None,
        page=bisect_right(document.page_starts, first.start) or None,
        heading=first.context.heading or None,
        dpv=statement.dpv,
    )
