"""What a reader must know about documents that are not in English."""

from collections.abc import Iterable, Iterator, Sequence

from smallprint.render.facts import FACT_LABELS
from smallprint.report import LanguageRead
from smallprint.text.language import language_name


def names_of(languages: Iterable[str]) -> str:
    *others, last = map(language_name, languages)
    return f"{', '.join(others)} and {last}" if others else last


def is_ungraded(languages: Sequence[LanguageRead]) -> bool:
    """Whether everything that was read is in an experimental language."""
    return bool(languages) and all(each.experimental for each in languages)


def language_notes(languages: Sequence[LanguageRead], *, questions: bool = False) -> list[str]:
    """Say what is less sure or was not checked. `questions` means that some were asked."""
    return list(_notes(languages, questions))


def experimental_words(languages: Sequence[LanguageRead]) -> str:
    if not (codes := [each.language for each in languages if each.experimental]):
        return ""
    return (
        f"The model has not been shown to read {names_of(codes)} reliably. Those findings are "
        "experimental, and do not count toward a grade."
    )


def _notes(languages: Sequence[LanguageRead], questions: bool) -> Iterator[str]:
    if warning := experimental_words(languages):
        yield warning
    for kinds in dict.fromkeys(each.facts_not_checked for each in languages):
        where = (each.language for each in languages if each.facts_not_checked == kinds)
        if len(kinds) == len(FACT_LABELS):
            yield f"Facts were not checked in {names_of(where)}."
        elif kinds:
            labels = "; ".join(FACT_LABELS[kind] for kind in kinds)
            yield f"These facts were not checked in {names_of(where)}: {labels}."
    if questions and (codes := [e.language for e in languages if not e.answers_questions]):
        yield f"Questions cannot be answered in {names_of(codes)}, so only English was searched."
