"""Run every extractor over a service's documents, and give each Fact its quote."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import get_args

from smallprint.analysis.facts import practices, provisions
from smallprint.analysis.facts.provisions.date_lines import with_date_lines
from smallprint.analysis.facts.reconciling import reconciled
from smallprint.analysis.facts.statement import Extractor, Statement
from smallprint.report import Document, Fact, FactKind
from smallprint.text.languages import ENGLISH, word_list
from smallprint.text.sentences import Sentence

_KINDS: tuple[FactKind, ...] = get_args(FactKind)


def kinds_not_checked(language: str) -> tuple[FactKind, ...]:
    checked = _KINDS if language == ENGLISH else word_list(language, "facts.kinds")
    return tuple(kind for kind in _KINDS if kind not in checked)


def extractors_for(language: str) -> Sequence[Extractor]:
    if language == ENGLISH:
        return (*practices.EXTRACTORS, *provisions.EXTRACTORS)
    from smallprint.analysis.facts.other_languages import EXTRACTORS

    unchecked = kinds_not_checked(language)
    return [extract for kind, extract in EXTRACTORS.items() if kind not in unchecked]


def facts_in(
    documents: Sequence[Document], sentences: Sequence[Sequence[Sentence]]
) -> tuple[Fact, ...]:
    """Return each document's distinct Facts, by kind."""
    facts: dict[object, Fact] = {}
    for index, (document, split) in enumerate(zip(documents, sentences, strict=True)):
        extractors = extractors_for(document.language or ENGLISH)
        own = with_date_lines(document.text or "", split)
        for statement in (each for extract in extractors for each in extract(own)):
            key = (index, statement.kind, statement.value, statement.subject)
            if key not in facts:
                facts[key] = _fact(statement, index, document, own)
    return tuple(sorted(reconciled([*facts.values()]), key=lambda fact: _KINDS.index(fact.kind)))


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
