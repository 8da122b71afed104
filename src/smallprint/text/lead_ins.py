"""Give each list item the words that introduce it: "We will never:" changes what follows."""

import re
from dataclasses import dataclass

_HEAD_WORDS, _TAIL_WORDS = 10, 8
_MAX_NESTING = 8
_INLINE_LIST = re.compile(r":(?= )| (?=\(?(?:a|i|1|A|I)\) )")
_DANGLING = re.compile(r"\b(?:not|never|to|will|may|shall|must|include|includes)$", re.IGNORECASE)
_NEGATIVE_HEADING = re.compile(r"(?:\b(?:not|never)|n't)\b[^.]*$", re.IGNORECASE)


def shorten(lead_in: str) -> str:
    """Keep the opening, where a negation usually is, and the words that run into the item."""
    words = lead_in.split()
    if len(words) <= _HEAD_WORDS + _TAIL_WORDS:
        return lead_in
    return " ".join([*words[:_HEAD_WORDS], "…", *words[-_TAIL_WORDS:]])


def opening(sentence: str) -> str:
    """Return the first words of a sentence that had to be cut for length."""
    return " ".join(sentence.split()[:_HEAD_WORDS])


def inline_lead_in(sentence: str) -> str:
    """Return the words before a list that starts inside the sentence, if one does."""
    match = _INLINE_LIST.search(sentence)
    return shorten(sentence[: match.end()].rstrip()) if match else ""


@dataclass(slots=True)
class _List:
    lead_in: str
    needs_bullets: bool
    level: tuple[int, str] | None = None
    started: bool = False


class OpenLists:
    """Follows the lists that are open as blocks go by, innermost last."""

    def __init__(self) -> None:
        self._lists: list[_List] = []

    def enter_block(self, level: tuple[int, str] | None, first_sentence: str) -> str:
        """Return the lead-in of the block that comes next, or "" if it is in no list."""
        # Lists pasted from a browser lose their bullets, but their items are still fragments.
        continues = first_sentence[:1].islower()
        fragment = continues or not first_sentence.endswith((".", "?", "!", ":"))
        while self._lists:
            current = self._lists[-1]
            if not current.started:
                current.level, current.started = level, True
                if not current.needs_bullets or _is_bulleted(level):
                    return current.lead_in
            elif (current.level == level and (level or fragment)) or (continues and not level):
                return current.lead_in
            self._lists.pop()
        return ""

    def leave_block(self, level: tuple[int, str] | None, last_sentence: str) -> None:
        """Open a list if the block that just ended introduces one."""
        if last_sentence.endswith(":") or _DANGLING.search(last_sentence[-10:]):
            self._lists.append(_List(shorten(last_sentence), needs_bullets=False))
        elif (
            not self._lists and not _is_bulleted(level) and _NEGATIVE_HEADING.search(last_sentence)
        ):
            self._lists.append(_List(shorten(last_sentence) + ":", needs_bullets=True))
        del self._lists[:-_MAX_NESTING]


def _is_bulleted(level: tuple[int, str] | None) -> bool:
    return level is not None and level[1] in ("bullet", "item")
