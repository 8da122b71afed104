"""Find the email addresses at which a service takes questions and requests about privacy."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from smallprint.analysis.facts.eligibility import is_for_ordinary_users
from smallprint.analysis.facts.practices.companies import Companies
from smallprint.analysis.facts.practices.english import contacting
from smallprint.analysis.facts.practices.phrases import Phrases
from smallprint.analysis.facts.statement import Statement
from smallprint.text.sentences import Sentence

_PURPOSES = Phrases(contacting.PURPOSES)
_ADDRESS = re.compile(
    r"(?<![\w.+-])([a-z0-9][\w.+-]{0,63}+)@((?:[a-z0-9-]{1,63}+\.){1,5})(?-i:[a-z]{2,24}|[A-Z]{2,24})\b",
    re.IGNORECASE | re.ASCII,
)
_SENTENCES_OF_A_POSTAL_BLOCK, _LONGEST_LINE_WORDS = 5, 12


def privacy_contacts(sentences: Sequence[Sentence]) -> Iterator[Statement]:
    """Yield the addresses, those whose own sentence says what they are for first."""
    addresses = [
        (index, address)
        for index, sentence in enumerate(sentences)
        if "@" in sentence.text and is_for_ordinary_users(sentence)
        for address in _ADDRESS.finditer(sentence.text)
    ]
    domains, companies = Counter(each[2].lower() for _, each in addresses), Companies(sentences)
    usual = max(domains.values(), default=0)
    found = []
    for index, address in addresses:
        domain, own = address[2].lower(), _purposes(sentences[index])
        seems_its_own = "another_company" not in own and (domains[domain] == usual or "us" in own)
        if not (seems_its_own or any(map(companies.is_own, domain.split(".")))):
            continue
        if plainness := _plainness(address[1].lower(), own, _purposes_above(sentences, index)):
            found.append(
                (plainness, Statement("privacy_contact", address[0].lower(), index, index))
            )
    return (statement for _, statement in sorted(found, key=lambda each: -each[0]))


def _purposes(sentence: Sentence) -> set[str]:
    return _PURPOSES.tags_in(_ADDRESS.sub("", f"{sentence.lead_in} {sentence.text}"))


def _purposes_above(sentences: Sequence[Sentence], index: int) -> set[str]:
    """A short line, such as "Email: …", takes its purpose from the last sentence above it too."""
    heading = sentences[index].context.heading
    purposes = _PURPOSES.tags_in(heading)
    if len(sentences[index].text.split()) <= _LONGEST_LINE_WORDS:
        for earlier in reversed(sentences[max(index - _SENTENCES_OF_A_POSTAL_BLOCK, 0) : index]):
            if earlier.context.heading != heading:
                break
            purposes |= _purposes(earlier)
            if len(earlier.text.split()) > _LONGEST_LINE_WORDS:
                break
    return purposes


def _plainness(mailbox: str, own: set[str], above: set[str]) -> int:
    """Return how plainly the address is given for privacy, or 0 if it is not."""
    letters = "".join(filter(str.isalpha, mailbox))
    if any(word in letters for word in contacting.PRIVACY_MAILBOXES):
        return 2 + 2 * ("privacy" in own) + ("us" in own)
    purposes = own if "privacy" in own else own | above
    if letters in contacting.OTHER_MAILBOXES or purposes & {"other", "authority"}:
        return 0
    if "privacy" not in purposes or "reach" not in own | above:
        return 0
    return 3 if "privacy" in own else 1
