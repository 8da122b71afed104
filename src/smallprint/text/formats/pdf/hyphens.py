"""Tell a hyphen that only breaks a word at a line's end from one that belongs to the word."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import pairwise

from smallprint.text.language import guess_language
from smallprint.text.languages import ENGLISH, word_set

_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_HEAD = re.compile(r"[^\W\d_]+(?=-$)")
_TAIL = re.compile(r"[^\W\d_]+")
# Polish and Portuguese repeat a real hyphen at the start of the next line.
_REPEATED_HYPHEN = re.compile(r"-[^\W\d_]")
_ADDRESS = re.compile(r"://|www\.|@")
_AFFIXES = frozenset("with for per able any some there where here under over out not can".split())


class Hyphens:
    """Judges by how the document spells the same words elsewhere."""

    def __init__(self, lines: Iterable[str]) -> None:
        lines = list(lines)
        self._language = guess_language(" ".join(lines))
        self._counts: Counter[str] = Counter()
        whole: list[str] = []
        breaks = []
        for above, line in pairwise(["", *lines]):
            words = _WORD.findall(line.lower())
            head = _HEAD.search(above[-40:]) if above.endswith("-") else None
            if head and (tail := _TAIL.match(line)):
                breaks.append((head[0].lower(), tail[0].lower()))
            whole += words[bool(head) : len(words) - line.endswith("-")]
        self._counts.update(whole)
        for word, count in list(self._counts.items()):
            if word.count("-") > 1:
                self._counts.update({"-".join(pair): count for pair in pairwise(word.split("-"))})
        # Most programs never hyphenate words, but all of them wrap after a real hyphen. So in a
        # long text with few such breaks, the hyphens are taken to be real.
        self._never_hyphenates = len(whole) > 1_000 and len(breaks) < len(whole) / 150
        self._never_hyphenates &= not any(
            self._counts[head + tail] > self._counts[f"{head}-{tail}"]
            and head not in self._listed("heads")
            for head, tail in breaks
        )

    def joint(self, above: str, below: str) -> tuple[str, str]:
        """Return the upper line as it should end, and what goes between it and the lower one."""
        word = above.rpartition(" ")[2][-200:]
        if word.endswith("\xad"):
            return above[:-1], ""
        if len(word) < 2 or word[-1] not in "-/—":
            return above, " "
        head, tail = _HEAD.search(word), _TAIL.match(below)
        if head and self._language != ENGLISH and _REPEATED_HYPHEN.match(below):
            return above[:-1], ""
        if not head or not tail or _ADDRESS.search(word):
            return above, ""
        if (
            tail[0] in self._listed("suspended_before")
            and not self._counts[head[0].lower() + tail[0]]
        ):
            return above, " "
        if tail[0] in ("and", "or") and not self._counts[(head[0] + tail[0]).lower()]:
            is_suspended = "-" in "".join(below.split()[1:2])  # "first- and third-party"
            if is_suspended:
                return above, " "
        in_chain = "-" in word[:-1] or below[tail.end() :].startswith("-")
        return (above if self._is_real(head[0], tail[0], in_chain) else above[:-1]), ""

    def _listed(self, key: str) -> frozenset[str]:
        return word_set(self._language, f"hyphens.{key}")

    def _is_real(self, head: str, tail: str, in_chain: bool) -> bool:
        changes_case = tail[0].isupper() != head[-1].isupper()
        changes_case |= self._language != ENGLISH and tail.istitle()  # "IP-Adresse"
        head, tail = head.lower(), tail.lower()
        closed, hyphenated = self._counts[head + tail], self._counts[f"{head}-{tail}"]
        if closed or hyphenated:
            return hyphenated >= closed
        if head + tail in self._listed("closed"):
            return False
        if changes_case or self._never_hyphenates or f"{head}-{tail}" in self._listed("compounds"):
            return True
        if head in self._listed("heads") or tail in self._listed("tails"):
            return True
        if self._language != ENGLISH:
            return False  # Only English joins any two words with a hyphen.
        both_words = bool(self._counts[head] and self._counts[tail])
        if in_chain:
            return both_words or bool({head, tail} & {"to", "of", "the", "and", "by"})
        return both_words and min(len(head), len(tail)) > 2 and not {head, tail} & _AFFIXES
