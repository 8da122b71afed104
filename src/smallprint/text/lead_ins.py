"""Give each list item the words that introduce it: "We will never:" changes what follows."""

import re
from dataclasses import dataclass

from smallprint.text.blocks import BULLET, Block
from smallprint.text.languages import Words

_HEAD_WORDS, _TAIL_WORDS = 10, 8
_MAX_NESTING, _DANGLING_CHARS = 8, 24
_INLINE_LIST = re.compile(r":(?= )| (?=\(?(?:a|i|1|A|I)\) )")
_DANGLING = Words(r"\b<lists.dangling>$")
# "What we never do" and "We avoid the following." lead in without a colon.
_MAY_LEAD_IN = Words(r"<lists.never>\b[^.]*$|\b<lists.following>\b[^.]{0,30}\.$")
_OWN_SUBJECT = Words(r"<lists.own_subject>\b")
_NEXT_HEADING = Words(r"<lists.next_heading>\b", re.NOFLAG)
_BARE_VERB = Words("<lists.bare_verb>")


def shorten(lead_in: str) -> str:
    """Keep the opening, where a negation usually is, and the words that run into the item."""
    words = lead_in.split()
    if len(words) <= _HEAD_WORDS + _TAIL_WORDS:
        return lead_in
    return " ".join([*words[:_HEAD_WORDS], "…", *words[-_TAIL_WORDS:]])


def opening(sentence: str) -> str:
    """Return the first words of a sentence that had to be cut for length."""
    return " ".join(sentence.split()[:_HEAD_WORDS])


def inline_lead_in(sentence: str, outer_lead_in: str) -> str:
    """Return the words before a list that starts inside the sentence, if one does."""
    match = _INLINE_LIST.search(sentence)
    return shorten(f"{outer_lead_in} {sentence[: match.end()]}".strip()) if match else ""


def lacks_subject(sentence: str, language: str) -> bool:
    """Lists pasted from a browser lose their bullets, but their items still start with a verb."""
    return _BARE_VERB[language].match(sentence) is not None


@dataclass(slots=True)
class _List:
    """`certain` is false when no colon announced the list. `first` is its first item."""

    lead_in: str
    certain: bool
    first: Block | None = None


class OpenLists:
    """Follows the lists that are open as blocks go by, innermost last."""

    def __init__(self, language: str) -> None:
        self._language = language
        self._lists: list[_List] = []

    def enter_block(self, block: Block, first_sentence: str) -> str:
        """Return the lead-in of the block that comes next, or "" if it needs none."""
        own_subject = _OWN_SUBJECT[self._language]
        while self._lists:
            current = self._lists[-1]
            if _belongs(block, first_sentence, current, self._language):
                current.first = current.first or block
                stands_alone = not current.certain and own_subject.match(first_sentence)
                return "" if stands_alone else current.lead_in
            if current.first and current.first.marker and block.depth > current.first.depth:
                return ""  # A further paragraph of an item.
            self._lists.pop()
        return ""

    def leave_block(self, block: Block, last_sentence: str) -> None:
        """Open a list if the block that just ended introduces one."""
        dangling, may_lead_in = _DANGLING[self._language], _MAY_LEAD_IN[self._language]
        if last_sentence.endswith(":") or dangling.search(last_sentence[-_DANGLING_CHARS:]):
            self._lists.append(_List(shorten(last_sentence), certain=True))
        elif not self._lists and block.marker != BULLET and may_lead_in.search(last_sentence):
            self._lists.append(_List(shorten(last_sentence).rstrip(".") + ":", certain=False))
        del self._lists[:-_MAX_NESTING]


def _belongs(block: Block, sentence: str, current: _List, language: str) -> bool:
    if not block.marker and sentence[0].islower():
        return True
    commands = lacks_subject(sentence, language)
    first = current.first
    if first is None:
        return current.certain or commands or block.marker in (BULLET, "letter")
    if block.marker:
        return block.depth > first.depth or (block.depth, block.marker) == (
            first.depth,
            first.marker,
        )
    if not current.certain and _NEXT_HEADING[language].match(sentence):
        return False
    return not first.marker and (commands or not sentence.endswith((".", "?", "!", ":")))
