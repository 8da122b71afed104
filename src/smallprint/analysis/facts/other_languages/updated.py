"""When a document says that it was last updated or took effect."""

import re
from collections.abc import Iterator, Sequence

from smallprint.analysis.facts.eligibility import is_for_ordinary_users
from smallprint.analysis.facts.other_languages.wording import cue, vocabulary, weekdays
from smallprint.analysis.facts.provisions.cues import fold
from smallprint.analysis.facts.provisions.dates import MAY_HAVE_A_DATE, Date, dates_in, local_order
from smallprint.analysis.facts.statement import Statement
from smallprint.text.sentences import Sentence

_LABEL = cue(
    r"<dates.changed>(?: \w+ <dates.this_document>[\w ]{0,30}?)?"
    r"(?:: \w+,)?(?:[ :.,(|-]|\b<dates.linking>|\bv?\d+(?:\.\d+)*\b){0,14}$"
)
# German and Dutch put the verb after the date.
_VERB_AFTER = cue(r"<dates.changed>\W*$")
_THIS_DOCUMENT, _EARLIER = cue("<dates.this_document>"), cue("<dates.earlier>")
_OTHER_MATTER = cue("<dates.other_matter>|©|http")
_TITLE = cue(r"(?:\S+ ){0,3}<genre.title_words>\S*(?: [^\W\d]+){0,4}\W*")
_ONLY_PUNCTUATION = re.compile(r"\W*(?:\w\.)?\W*")
_TOP_SENTENCES, _LONGEST_LABEL_WORDS, _REACH_CHARS = 3, 8, 80


def updated(sentences: Sequence[Sentence]) -> Iterator[Statement]:
    for index, sentence in enumerate(sentences):
        if not MAY_HAVE_A_DATE.search(sentence.text) or not is_for_ordinary_users(sentence):
            continue
        for date in dates_in(fold(sentence.text), vocabulary(sentence.language)):
            first = _start_of_its_label(sentences, index, date)
            if first is not None and (value := date.value(local_order(sentence.language))):
                yield Statement("updated", value, first, index)


def _start_of_its_label(sentences: Sequence[Sentence], index: int, date: Date) -> int | None:
    """Return the sentence that calls the date the document's own, if one does."""
    sentence = sentences[index]
    text, language = fold(sentence.text), sentence.language
    before, after = weekdays(language).sub("", text[: date.start]), text[date.end :]
    if _EARLIER[language].search(fold(f"{sentence.context.heading} {sentence.lead_in}")):
        return None
    if not _ONLY_PUNCTUATION.fullmatch(before + after):
        is_in_the_title = index < _TOP_SENTENCES and _TITLE[language].fullmatch(before + after)
        return index if is_in_the_title or _is_a_label(before, after, language) else None
    if index and _is_a_label(fold(sentences[index - 1].text), "", language):
        return index - 1
    return index if index < _TOP_SENTENCES else None


def _is_a_label(before: str, after: str, language: str) -> bool:
    near = before[-_REACH_CHARS:]
    if _EARLIER[language].search(near) or _OTHER_MATTER[language].search(near):
        return False
    is_short = all(len(each.split()) <= _LONGEST_LABEL_WORDS for each in (before, after))
    is_its_own = is_short or _THIS_DOCUMENT[language].search(before)
    is_labelled = _LABEL[language].search(near) or _VERB_AFTER[language].match(after.lstrip())
    return bool(is_its_own and is_labelled)
