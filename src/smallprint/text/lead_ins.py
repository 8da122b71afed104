"""Give each list item the words that introduce it: "We will never:" changes what follows."""

import re
from dataclasses import dataclass

from smallprint.text.blocks import BULLET, Block

_HEAD_WORDS, _TAIL_WORDS = 10, 8
_MAX_NESTING = 8
_INLINE_LIST = re.compile(r":(?= )| (?=\(?(?:a|i|1|A|I)\) )")
_DANGLING = re.compile(r"\b(?:not|never|to|will|may|shall|must|include|includes)$", re.IGNORECASE)
# "What we never do" and "We avoid the following." lead in without a colon.
_MAY_LEAD_IN = re.compile(
    r"(?:\b(?:not|never)|n't)\b[^.]*$|\bfollowing\b[^.]{0,30}\.$", re.IGNORECASE
)
_OWN_SUBJECT = re.compile(r"(?:we|you|our|it|they|this|these|if|when|to|in|as|by)\b", re.IGNORECASE)
_NEXT_HEADING = re.compile(r"(?:What|How|Why|Who|When|Where)\b")
_BARE_VERB = re.compile(
    r"(?:access|advertise|allow|ask|attempt|buy|change|charge|claim|collect|combine|copy|create"
    r"|delete|disclose|display|distribute|edit|engage|fingerprint|follow|force|give|harass|hold"
    r"|impersonate|interfere|keep|let|log|make|modify|monitor|pass|post|profile|provide|publish"
    r"|read|record|remove|rent|require|retain|run|scan|scrape|sell|send|serve|set|share|show|spam"
    r"|store|target|track|trade|train|transfer|transmit|upload|use|violate) (?!of\b)",
    re.IGNORECASE,
)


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


def lacks_subject(sentence: str) -> bool:
    """Lists pasted from a browser lose their bullets, but their items still start with a verb."""
    return _BARE_VERB.match(sentence) is not None


@dataclass(slots=True)
class _List:
    """`certain` is false when no colon announced the list. `first` is its first item."""

    lead_in: str
    certain: bool
    first: Block | None = None


class OpenLists:
    """Follows the lists that are open as blocks go by, innermost last."""

    def __init__(self) -> None:
        self._lists: list[_List] = []

    def enter_block(self, block: Block, first_sentence: str) -> str:
        """Return the lead-in of the block that comes next, or "" if it needs none."""
        while self._lists:
            current = self._lists[-1]
            if _belongs(block, first_sentence, current):
                current.first = current.first or block
                stands_alone = not current.certain and _OWN_SUBJECT.match(first_sentence)
                return "" if stands_alone else current.lead_in
            if current.first and current.first.marker and block.depth > current.first.depth:
                return ""  # A further paragraph of an item.
            self._lists.pop()
        return ""

    def leave_block(self, block: Block, last_sentence: str) -> None:
        """Open a list if the block that just ended introduces one."""
        if last_sentence.endswith(":") or _DANGLING.search(last_sentence[-10:]):
            self._lists.append(_List(shorten(last_sentence), certain=True))
        elif not self._lists and block.marker != BULLET and _MAY_LEAD_IN.search(last_sentence):
            self._lists.append(_List(shorten(last_sentence).rstrip(".") + ":", certain=False))
        del self._lists[:-_MAX_NESTING]


def _belongs(block: Block, sentence: str, current: _List) -> bool:
    if not block.marker and sentence[0].islower():
        return True
    commands = lacks_subject(sentence)
    first = current.first
    if first is None:
        return current.certain or commands or block.marker in (BULLET, "letter")
    if block.marker:
        return block.depth > first.depth or (block.depth, block.marker) == (
            first.depth,
            first.marker,
        )
    if not current.certain and _NEXT_HEADING.match(sentence):
        return False
    return not first.marker and (commands or not sentence.endswith((".", "?", "!", ":")))
