"""Find the email addresses at which a service takes questions and requests about privacy."""

import re
from collections.abc import Iterator, Sequence

from smallprint.analysis.facts.eligibility import is_for_ordinary_users
from smallprint.analysis.facts.practices.english import contacting
from smallprint.analysis.facts.practices.phrases import Phrases
from smallprint.analysis.facts.statement import Statement
from smallprint.text.sentences import Sentence

_PURPOSES = Phrases(contacting.PURPOSES)
_ADDRESS = re.compile(
    r"(?<![\w.+-])([a-z0-9][\w.+-]{0,63}+)@(?:[a-z0-9-]{1,63}+\.){1,5}[a-z]{2,24}\b",
    re.IGNORECASE | re.ASCII,
)
_SENTENCES_OF_A_POSTAL_BLOCK = 5


def privacy_contacts(sentences: Sequence[Sentence]) -> Iterator[Statement]:
    """Yield the addresses, those whose own sentence says what they are for first."""
    found = []
    for index, sentence in enumerate(sentences):
        if "@" in sentence.text and is_for_ordinary_users(sentence):
            for address in _ADDRESS.finditer(sentence.text):
                if plainness := _plainness(sentences, index, mailbox=address[1].lower()):
                    statement = Statement("privacy_contact", address[0].lower(), index, index)
                    found.append((plainness, statement))
    return (statement for _, statement in sorted(found, key=lambda each: -each[0]))


def _plainness(sentences: Sequence[Sentence], index: int, mailbox: str) -> int:
    """Return how plainly the address is given for privacy, or 0 if it is not."""
    sentence, context = sentences[index], sentences[index].context
    own = _PURPOSES.tags_in(f"{sentence.lead_in} {sentence.text}")
    above = _PURPOSES.tags_in(context.heading)
    if "privacy" not in own:
        for earlier in sentences[max(index - _SENTENCES_OF_A_POSTAL_BLOCK, 0) : index][::-1]:
            if earlier.context.heading != context.heading:
                break
            above |= _PURPOSES.tags_in(earlier.text)
            if earlier.text.endswith((".", ":")) and above - {"reach"}:
                break
    letters = re.sub(r"[^a-z]", "", mailbox)
    if any(word in letters for word in contacting.PRIVACY_MAILBOXES):
        return 2 + 2 * ("privacy" in own) + ("reach" in own)
    if letters in contacting.OTHER_MAILBOXES or (own | above) & {"other", "authority"}:
        return 0
    if "reach" not in own | above:
        return 0
    return 3 if "privacy" in own else "privacy" in above
