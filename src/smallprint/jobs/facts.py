"""Extract a stored text's Facts, which needs no model."""

from smallprint.analysis.facts.extraction import facts_in
from smallprint.report import Fact
from smallprint.store.facts import lacking_facts, save_facts
from smallprint.text.languages import known_languages
from smallprint.text.reading import read_text
from smallprint.text.screening import screen


def facts_of(text: str) -> tuple[Fact, ...]:
    document, sentences = screen(read_text(text, ""), known_languages())
    return facts_in([document], [sentences])


def update_facts(document: int) -> None:
    """Give a Document's present text its Facts, unless it has them."""
    due = lacking_facts().filter(pk=document).values_list("current", "current__text")
    for version, text in due:
        save_facts(version, facts_of(text or ""))
