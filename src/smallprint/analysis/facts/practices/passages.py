"""What the extractors read of a sentence, and which sentences they read."""

from collections.abc import Sequence

from smallprint.analysis.facts.eligibility import is_for_ordinary_users
from smallprint.text.context.narrow_groups import is_for_a_narrow_group
from smallprint.text.sentences import Sentence, span_text

_LONGEST_LIST_SENTENCES = 40


def is_about_everyone(sentence: Sentence) -> bool:
    """What a service does with children's data says nothing of its other users'."""
    return is_for_ordinary_users(sentence) and not is_for_a_narrow_group(sentence.context)


def whole_lead_in(sentences: Sequence[Sentence], index: int) -> str:
    """Return a sentence's lead-in with the words, perhaps a "not", that were cut from it."""
    lead_in = sentences[index].lead_in
    _, was_cut, ending = lead_in.rpartition(" … ")
    if was_cut:
        ending = ending.rstrip(":.")
        for earlier in reversed(sentences[max(index - _LONGEST_LIST_SENTENCES, 0) : index]):
            if earlier.lead_in != lead_in and ending in (text := span_text([earlier])):
                return f"{text[: text.rindex(ending)]}{ending}:"
    return lead_in
