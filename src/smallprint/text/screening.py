"""Decide whether a text is one that the model can judge, and split it if so."""

from collections.abc import Collection
from dataclasses import replace
from typing import NamedTuple

from smallprint.report import Document
from smallprint.text import genre
from smallprint.text.content import RefusedError
from smallprint.text.context.outline import with_context
from smallprint.text.data_replies import refuse_data_replies
from smallprint.text.language import ENGLISH, detect_language, language_name
from smallprint.text.limits import MAX_SENTENCES, enforce
from smallprint.text.markup import clean
from smallprint.text.sentences import Sentence, span_text, split_sentences
from smallprint.text.signposts import LONGEST_SIGNPOST, refuse_signposts
from smallprint.text.walls import refuse_wordy_walls

# A text this short is taken to be a clause from a policy, without checking that it reads like one.
_CLAUSE_SENTENCES, _CLAUSE_CHARS = 2, 600
_LONGEST_STAND_IN = 20_000
_NO_LANGUAGE = "zxx"  # ISO 639 has this code for identifiers, numbers and the like.
_NO_WORDS = "There are no words in it. Check that the policy's text was saved or pasted."


class Screened(NamedTuple):
    """A document with its final status and language. A refused one has no sentences."""

    document: Document
    sentences: list[Sentence]


def screen(document: Document, languages: Collection[str] = (ENGLISH,)) -> Screened:
    """`languages` are the codes of those that the models in use can read."""
    text = document.text
    if text is None or document.status != "ok":
        return Screened(document, [])
    try:
        language = detect_language(text)
        sentences = split_sentences(text, MAX_SENTENCES + 1, language)
        enforce(len(sentences), MAX_SENTENCES, "sentences")
        if not sentences:
            raise RefusedError("empty", _NO_WORDS)
        if len(text) <= _LONGEST_STAND_IN:
            refuse_data_replies(text)
            genre.refuse_stand_ins(clean(text), language)
            refuse_wordy_walls(text, language)
        document = replace(document, language=language)
        _require_one_of(languages, language)
        if len(text) <= LONGEST_SIGNPOST:
            refuse_signposts(text, [sentence.text for sentence in sentences], language)
        _require_a_policy(sentences, language)
    except RefusedError as refusal:
        return Screened(replace(document, status=refusal.status, message=refusal.message), [])
    return Screened(document, with_context(text, sentences))


def _require_one_of(languages: Collection[str], language: str) -> None:
    if language in languages:
        return
    *others, last = sorted(map(language_name, languages))
    read = f"{', '.join(others)} and {last}" if others else last
    advice = "a version of the policy in one of those" if others else f"the policy's {last} version"
    found = "no language" if language == _NO_LANGUAGE else language_name(language)
    raise RefusedError(
        "unsupported_language",
        f"The text seems to be in {found}, and the model reads only {read}. Use {advice}.",
    )


def _require_a_policy(sentences: list[Sentence], language: str) -> None:
    # A list's items and their lead-in count as one clause.
    clauses = sum(not sentence.lead_in for sentence in sentences)
    if clauses <= _CLAUSE_SENTENCES and sum(len(s.text) for s in sentences) <= _CLAUSE_CHARS:
        return
    if not genre.reads_like_a_policy([span_text([sentence]) for sentence in sentences], language):
        raise RefusedError("not_a_policy", genre.OTHER_PROSE)
