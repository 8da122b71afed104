"""Stored Facts as pages show them, each with a link to its quote."""

from dataclasses import dataclass

from django.urls import reverse

from smallprint.analysis.facts.extraction import kinds_not_checked
from smallprint.render.facts import FACT_LABELS, distinct_by_kind, fact_in_words
from smallprint.render.languages import facts_not_checked_words
from smallprint.report import Fact
from smallprint.store.facts import StoredFacts
from smallprint.store.texts import current_languages
from smallprint.text.languages import known_languages
from smallprint.web.quote_links import Anchor


@dataclass(frozen=True)
class LinkedFact:
    words: str
    fact: Fact
    link: str


def not_checked_notes(stored: StoredFacts) -> list[str]:
    languages = sorted(set(current_languages(stored.documents).values()) & set(known_languages()))
    return list(facts_not_checked_words({code: kinds_not_checked(code) for code in languages}))


def facts_by_label(stored: StoredFacts) -> dict[str, list[LinkedFact]]:
    return {
        FACT_LABELS[kind]: [_linked(fact, stored) for fact in facts]
        for kind, facts in distinct_by_kind(stored.facts).items()
        if facts
    }


def _linked(fact: Fact, stored: StoredFacts) -> LinkedFact:
    page = reverse("document", args=[stored.documents[fact.document].public_id])
    return LinkedFact(fact_in_words(fact), fact, f"{page}#quote-{Anchor(fact.start, fact.end).key}")
