"""Turn a question and its answer into the statement that they make together."""

import re

from smallprint.text.context import english_questions
from smallprint.text.context.roles import opens_with_we
from smallprint.text.languages import ENGLISH, Words, language_file

_ASKS_FOR_DETAILS = Words(r"<questions.asks_for_details>\b")
_ENDS_CLAUSE = r"(?= ?(?:$|[.,;:!(]|-(?!one|logs?\b))| and (?!no\b))"
_NO = Words(f"<questions.answer_label>?<questions.no>{_ENDS_CLAUSE}")
_YES = Words(f"<questions.answer_label>?<questions.yes>{_ENDS_CLAUSE}")
_OPENS_A_STATEMENT = Words(r"<questions.statement>\b")
_DENIES = Words("<questions.denies>")
_HAS_A_SUBJECT = Words(r"\b<questions.subject>\b")
_LABEL = re.compile(r"^(?:#+ )?(?:\w{1,10}: )?¿?")
_LONGEST_SHORT_ANSWER_WORDS, _LONGEST_FRAGMENT_WORDS = 14, 8


def is_a_question(sentence: str, language: str = ENGLISH) -> bool:
    """A statement can end by naming a section, as in "We share it, see Who gets my data?"."""
    if not sentence.endswith("?"):
        return False
    is_long = len(sentence.split()) > _LONGEST_SHORT_ANSWER_WORDS
    return not (
        opens_with_we(sentence, language)
        or (is_long and _OPENS_A_STATEMENT[language].match(sentence))
    )


def is_yes_or_no(answer: str, language: str = ENGLISH) -> bool:
    return bool(_NO[language].match(answer) or _YES[language].match(answer))


def read_together(question: str, answer: str, language: str = ENGLISH) -> str | None:
    """Return what the two state, or None if the answer is better read by itself."""
    length = len(answer.split())
    if _asks_yes_or_no(question, language):
        short = length <= _LONGEST_SHORT_ANSWER_WORDS and not answer.endswith(":")
        together = f"{question} {answer}" if short else None
        denied = bool(_NO[language].match(answer))
        if language == ENGLISH and is_yes_or_no(answer):
            return english_questions.restate(question, denied=denied)
        return _denial(question, language) if denied else together
    # "How long do we keep logs? Thirty days." After "Nobody.", the question's words would mislead.
    is_fragment = length <= _LONGEST_FRAGMENT_WORDS and not _HAS_A_SUBJECT[language].search(answer)
    gives_details = is_fragment and answer.endswith(".") and not _DENIES[language].search(answer)
    return (
        f"{question} {answer}"
        if gives_details and _ASKS_FOR_DETAILS[language].match(question)
        else None
    )


def _asks_yes_or_no(question: str, language: str) -> bool:
    if language == ENGLISH:
        return english_questions.asks_yes_or_no(question)
    return not _ASKS_FOR_DETAILS[language].match(question)


def _denial(question: str, language: str) -> str | None:
    """Turn "Verkaufen wir Daten?" into "Wir verkaufen Daten nicht.", if the language can."""
    words = _LABEL.sub("", question)
    for pattern, statement in language_file(language).get("questions", {}).get("denials", []):
        if parts := re.fullmatch(pattern, words[:1].lower() + words[1:]):
            denial = parts.expand(statement)
            return denial[0].upper() + denial[1:]
    return None
