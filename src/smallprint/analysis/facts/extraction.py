"""Run every extractor over a service's documents, and give each Fact its quote."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import get_args

from smallprint.analysis.facts import practices, provisions
from smallprint.analysis.facts.provisions.date_lines import with_date_lines
from smallprint.analysis.facts.reconciling import reconciled
from smallprint.analysis.facts.statement import Statement
from smallprint.report import Document, Fact, FactKind
from smallprint.text.language import ENGLISH
from smallprint.text.sentences import Sentence

_KINDS: tuple[FactKind, ...] = get_args(FactKind)


@dataclass(frozen=True)
class _Extraction:
    """A language's extractors, and the kinds of Fact that they look for."""

    extractors: Sequence[Callable[[Sequence[Sentence]], Iterable[Statement]]] = ()
    kinds: Sequence[FactKind] = ()


_BY_LANGUAGE = {ENGLISH: _Extraction((*practices.EXTRACTORS, *provisions.EXTRACTORS), _KINDS)}


def _extraction(language: str | None) -> _Extraction:
    return _BY_LANGUAGE.get(language or ENGLISH, _Extraction())


def kinds_not_checked(language: str) -> tuple[FactKind, ...]:
    return tuple(kind for kind in _KINDS if kind not in _extraction(language).kinds)


def facts_in(
    documents: Sequence[Document], sentences: Sequence[Sequence[Sentence]]
) -> tuple[Fact, ...]:
    """Return each document's distinct Facts, by kind."""
    facts: dict[object, Fact] = {}
    for index, (document, split) in enumerate(zip(documents, sentences, strict=True)):
        if not (extractors := _extraction(document.language).extractors):
            continue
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
