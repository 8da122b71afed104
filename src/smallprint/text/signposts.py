"""Tell a signpost by its words: a short text that only announces a policy, or points to it."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

from smallprint.text import genre
from smallprint.text.content import RefusedError
from smallprint.text.genre import SAVE_FROM_BROWSER, plain
from smallprint.text.languages import Words, phrases
from smallprint.text.markup import clean
from smallprint.text.substance import announces_contents, substance

Way = Literal["frame", "file", "chapters"]

LONGEST_SIGNPOST = 6_000
MESSAGES: dict[Way, str] = {
    "frame": "The page shows the policy in a frame. Give the address of the page or the frame, or "
    "copy the policy's text and give that.",
    "file": "This only points to a PDF or another file. Download the policy, and give that file.",
    "chapters": "This is only an index of chapters or documents. Give the address of the policy "
    "itself, or save each of its chapters and give those.",
}
EMPTY_SECTIONS = (
    "The policy's sections have titles but no text. Open every section in your browser, copy the "
    "text, and give that."
)
INTRODUCTION = f"This only introduces a policy, or says where it is. {SAVE_FROM_BROWSER}"
FEWEST_SECTIONS = 3
# How many more clauses a signpost may have for each further sign that the policy is elsewhere.
_CLAUSES_PER_SIGN = 2

_POINTERS = {way: phrases(f"signposts.{way}") for way in MESSAGES}
_ELSEWHERE = phrases("signposts.elsewhere")
# These offer something beside the policy, such as a copy to print or an earlier version.
_AN_EXTRA = phrases("signposts.extra")
_TOPIC = phrases("signposts.topic")
_PLACEHOLDER = phrases("signposts.placeholder", r"\W*{}?\W*")
_ITEM = re.compile(r"\s*(?:[-*+•]|\d+[.)]) |.*<li\b")
_HEADING = re.compile(r"#{1,6} |.*<(?:h[1-6]|summary)\b")
# The questions of a help centre's menu are in the reader's voice.
_SECTION_QUESTION = re.compile(r"(?!.*\b(?:I|my)\b).*\?\W*$")
_NUMBERING = re.compile(r"^[\W\d]+|\W+$")
_LONGEST_TITLE, _LONGEST_POINTER = 90, 160
_MARKDOWN_FRAME = re.compile(r"<(?:iframe|embed|object)\b[^>]{0,500}>", re.IGNORECASE)
_MARKDOWN_CHAPTER = re.compile(r"^\W{0,8}\d*\W{0,5}\[([^\]\n]+)\]\((?!#|mailto:)", re.MULTILINE)
_NAMES_A_POLICY = Words("<signposts.policy_in_markup>", with_english=True)
_WIDGET = re.compile(
    r"youtu\.?be|vimeo|wistia|loom\.com|dailymotion|video|player|spotify|soundcloud|\bmaps?\b"
    r"|streetmap|captcha|turnstile|incapsula|tagmanager|doubleclick|analytics|pixel|facebook"
    r"|twitter|\bads?\b|chat|(?<!plat)forms?\b|opt.?out|request|newsletter|subscribe|contact"
    r"|consent|banner|preferences|settings|badge|\bseal",
    re.IGNORECASE,
)


class Lead(NamedTuple):
    """An address as the page wrote it, and the words that it has there."""

    href: str
    label: str


class SignpostError(RefusedError):
    """A page whose policy may be at its `leads`.

    `base` is what the page says that they are relative to. `clauses` is its own text, if that has
    any.
    """

    def __init__(
        self, way: Way, leads: list[Lead], base: str, title: str, clauses: str, language: str
    ) -> None:
        super().__init__("not_a_policy", MESSAGES[way])
        self.way: Way = way
        self.language = language
        self.leads, self.base, self.title, self.clauses = leads, base, title, clauses


class Wording:
    """What a short text, plain or in Markdown, says itself and what it leaves to another place."""

    def __init__(self, text: str, sentences: Sequence[str], language: str) -> None:
        self.language = language
        self.text, self.substance = text, substance(sentences, language)
        self._sentences = sentences
        self._pointers = [
            words for words in map(plain, sentences) if not _AN_EXTRA[self.language].search(words)
        ]

    def points(self, way: Way) -> bool:
        return any(map(_POINTERS[way][self.language].search, self._pointers))

    def ends_above_the_policy(self) -> bool:
        """Whether its last words are like "Read the full policy below"."""
        last = plain("".join(self._sentences[-1:]))
        return last in self._pointers and bool(
            _POINTERS["frame"][self.language].search(last) and not is_a_widget(last)
        )

    def is_slight(self, signs: int = 0) -> bool:
        """Whether it says too little to be the policy, given so many signs that it is not."""
        return self.substance < 1 + _CLAUSES_PER_SIGN * signs

    def speaks_of_the_policy(self) -> bool:
        return genre.names_itself(plain(self.text), self.language) or self._announces_contents()

    def leaves_to_chapters(self, labels: Sequence[str]) -> bool:
        """An index may sum up each chapter in a sentence."""
        chapters = sum(
            names_a_topic(each, self.language) and not genre.is_a_policy_title(each, self.language)
            for each in labels
        )
        if self.points("chapters") and chapters > 1:
            return self.substance <= chapters + 1
        return self.is_slight(chapters >= FEWEST_SECTIONS)

    def only_introduces(self) -> bool:
        if not self.is_slight():
            return False
        titled = any(genre.is_a_policy_title(each, self.language) for each in self._sentences[:3])
        if any(map(self.points, _POINTERS)) or any(
            map(_ELSEWHERE[self.language].search, self._pointers)
        ):
            # Without a title, a long sentence is more likely a clause that was quoted alone.
            brief = all(len(sentence) <= _LONGEST_POINTER for sentence in self._sentences)
            return titled or (brief and not self.substance)
        return titled and not self.substance and self._announces_contents()

    def has_empty_sections(self, *, collapsible: bool = False) -> bool:
        titles = _titles_without_text(self.text, self.language)
        if len(titles) < FEWEST_SECTIONS:
            return False
        # A menu that was saved with a short policy is also a run of titles.
        marked = [each for each in titles if _HEADING.match(each) or _SECTION_QUESTION.match(each)]
        if collapsible or len(marked) >= FEWEST_SECTIONS or self.points("chapters"):
            return self.substance <= len(titles) + 1
        return self.is_slight()

    def _announces_contents(self) -> bool:
        return any(announces_contents(sentence, self.language) for sentence in self._sentences)


def refuse_signposts(text: str, sentences: Sequence[str], language: str) -> None:
    wording = Wording(text, sentences, language)
    frames = [tag for tag in _MARKDOWN_FRAME.findall(text) if not is_a_widget(tag)]
    if frames and wording.is_slight(any(is_named_as_a_policy(tag, language) for tag in frames)):
        raise RefusedError("not_a_policy", MESSAGES["frame"])
    labels = _MARKDOWN_CHAPTER.findall(text)
    if sum(names_a_topic(label, language) for label in labels) > 1 and wording.leaves_to_chapters(
        labels
    ):
        raise RefusedError("not_a_policy", MESSAGES["chapters"])
    if wording.has_empty_sections():
        raise RefusedError("not_a_policy", EMPTY_SECTIONS)
    if wording.only_introduces():
        ways: tuple[Way, ...] = ("file", "chapters")
        way = next(filter(wording.points, ways), None)
        raise RefusedError("not_a_policy", MESSAGES[way] if way else INTRODUCTION)


def names_a_topic(label: str, language: str) -> bool:
    """Whether this could be the title of a policy's chapter."""
    return len(label) <= _LONGEST_TITLE and _TOPIC[language].search(plain(label)) is not None


def is_named_as_a_policy(markup: str, language: str) -> bool:
    return _NAMES_A_POLICY[language].search(markup) is not None


def is_a_widget(markup: str) -> bool:
    """Whether an embedded thing is a video, a map, a form or the like."""
    return _WIDGET.search(markup) is not None


def _titles_without_text(text: str, language: str) -> list[str]:
    """Return the lines of those titles that nothing follows, if they are most of the titles."""
    lines: list[tuple[str, str | None]] = []
    listing = False
    for line in text.splitlines():
        words = plain(clean(line))
        if _PLACEHOLDER[language].fullmatch(words) or "](#" in line:
            continue
        is_item = bool(_ITEM.match(line)) and not words.endswith("?")
        is_title = _is_a_title(line, words, language) and not (listing and is_item)
        lines.append((line, _NUMBERING.sub("", words) if is_title else None))
        if not is_item:
            # The items under a title or a clause are its text, however much they look like titles.
            listing = (is_title and "contents" not in words) or substance([words], language) >= 1
    pairs = list(pairwise([*lines, ("", "")]))
    filled = {title for (_, title), (_, following) in pairs if title and following is None}
    empty = {title: line for line, title in lines if title and title not in filled}
    return list(empty.values()) if len(empty) > len(filled) else []


def _is_a_title(line: str, words: str, language: str) -> bool:
    if (
        words.endswith((".", ",", ";", "!"))
        or re.search(r"\D: \w|://", words)
        or substance([words], language)
    ):
        return False
    if genre.is_a_policy_title(words, language):
        return False
    return bool(_HEADING.match(line)) or words.endswith("?") or names_a_topic(words, language)
