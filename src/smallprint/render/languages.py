"""What a reader must know about documents that are not in English."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence

from smallprint.render.facts import FACT_LABELS
from smallprint.report import FactKind, LanguageRead
from smallprint.text.language import language_name


def names_of(languages: Iterable[str]) -> str:
    *others, last = map(language_name, languages)
    return f"{', '.join(others)} and {last}" if others else last


def mismatch_words(old: Collection[str], new: Collection[str]) -> str:
    """Say why versions in different languages are not compared, or nothing if they agree."""
    if set(old) == set(new):
        return ""
    return (
        f"The old version is in {names_of(old)}, and the new one in {names_of(new)}. "
        "Give two versions in the same language."
    )


def is_ungraded(languages: Sequence[LanguageRead]) -> bool:
    """Whether everything that was read is in an experimental language."""
    return bool(languages) and all(each.experimental for each in languages)


def language_notes(languages: Sequence[LanguageRead], *, questions: bool = False) -> list[str]:
    """Say what is less sure or was not checked. `questions` means that some were asked."""
    notes = [experimental_words(languages)]
    notes += facts_not_checked_words({each.language: each.facts_not_checked for each in languages})
    if questions and (codes := [e.language for e in languages if not e.answers_questions]):
        notes.append(f"Questions were not checked in {names_of(codes)}. They work only in English.")
    return list(filter(None, notes))


def experimental_words(languages: Sequence[LanguageRead]) -> str:
    if not (codes := [each.language for each in languages if each.experimental]):
        return ""
    return (
        f"The model has not been shown to read {names_of(codes)} reliably. Those findings are "
        "experimental, and do not count toward a grade."
    )


def facts_not_checked_words(by_language: Mapping[str, tuple[FactKind, ...]]) -> Iterator[str]:
    for kinds in dict.fromkeys(filter(None, by_language.values())):
        where = names_of(language for language, own in by_language.items() if own == kinds)
        if len(kinds) == len(FACT_LABELS):
            yield f"Facts were not checked in {where}."
        else:
            labels = "; ".join(FACT_LABELS[kind] for kind in kinds)
            yield f"These facts were not checked in {where}: {labels}."
