"""Find listed phrases among a sentence's words, in time that is linear in its length."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import compress, count, product
from typing import Generic, NamedTuple, TypeVar

Tag = TypeVar("Tag")

_WORD_OR_PUNCTUATION = re.compile(r"\w+|[,;:|().?]")
_SHORTEST_TO_INFLECT = 4


def words_of(text: str) -> list[str]:
    """Return the words in lower case, with punctuation as words and "n't" as "not"."""
    plain = text.lower().replace("n't", " not").replace("'s ", " ").replace("cannot", "can not")
    return _WORD_OR_PUNCTUATION.findall(plain.replace("/", ","))


class Mark(NamedTuple, Generic[Tag]):
    """A phrase, which is `words[start:end]`."""

    tag: Tag
    start: int
    end: int


@dataclass(slots=True)
class _Node(Generic[Tag]):
    tag: Tag | None = None
    following: dict[str, "_Node[Tag]"] = field(default_factory=dict)


class Phrases(Generic[Tag]):
    """Each tag has phrases between commas, such as "home/postal address, date of? birth".

    A slash offers a choice of words, and a question mark makes a word optional. The last word also
    matches with an "s". Where phrases overlap, the first to start wins, and then the longest, so
    that "company name" under one tag hides "name" under another.
    """

    def __init__(self, phrases: Mapping[Tag, str]) -> None:
        self._phrases = phrases

    def find(self, words: Sequence[str]) -> list[Mark[Tag]]:
        marks: list[Mark[Tag]] = []
        first_words, taken = self._first_words, 0
        for start in compress(count(), map(first_words.__contains__, words)):
            if start < taken:
                continue
            node: _Node[Tag] | None = first_words[words[start]]
            end, tag = start, None
            while node:
                end += 1
                if node.tag is not None:
                    tag, taken = node.tag, end
                node = node.following.get(words[end]) if end < len(words) else None
            if tag is not None:
                marks.append(Mark(tag, start, taken))
        return marks

    def tags_in(self, text: str) -> set[Tag]:
        return {mark.tag for mark in self.find(words_of(text))}

    @cached_property
    def _first_words(self) -> dict[str, _Node[Tag]]:
        root: _Node[Tag] = _Node()
        for tag, phrases in self._phrases.items():
            for phrase in phrases.split(","):
                *opening, last = map(_choices, phrase.split())
                for words in product(*opening):
                    node = root
                    for word in filter(None, words):
                        node = _child(node, word)
                    for word in last:
                        (_child(node, word) if word else node).tag = tag
                        if len(word) >= _SHORTEST_TO_INFLECT and not word.endswith("s"):
                            plural = _child(node, f"{word}s")
                            plural.tag = tag if plural.tag is None else plural.tag
        return root.following


def _child(node: _Node[Tag], word: str) -> _Node[Tag]:
    if word not in node.following:
        node.following[word] = _Node()
    return node.following[word]


def _choices(word: str) -> list[str]:
    return word.replace("?", "/").split("/")
