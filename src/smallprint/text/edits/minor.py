"""Recognise the edits that leave the meaning alone: dates, contact details, names and spelling.

These are folded away, so a doubtful edit must not count as one.
"""

import re
from collections.abc import Sequence
from typing import Literal

from smallprint.text.edits.differences import Difference, Swap
from smallprint.text.edits.units import Unit, Word
from smallprint.text.edits.vocabulary import NUMBER_WORDS, WEIGHTY

Triviality = Literal["date", "contact", "link", "name", "spelling"]

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
_DAY, _YEAR = r"\d{1,2}(?:st|nd|rd|th)?", r"(?:19|20)\d\d"
_SPANS: dict[Triviality, re.Pattern[str]] = {
    "date": re.compile(
        rf"\b(?:{_DAY}\W{{1,3}}(?:of )?)?{_MONTH}\W{{1,3}}(?:{_DAY}\W{{1,3}})?{_YEAR}\b"
        rf"|\b{_YEAR}[-/.]\d\d?[-/.]\d\d?(?:T[\d:+.Z-]{{5,20}})?|\b\d\d?[-/.]\d\d?[-/.]{_YEAR}\b"
        rf"|\b\d\d?/\d\d?/\d\d\b|(?:©|\bcopyright) ?{_YEAR}(?:[-–]{_YEAR})?"
        r"|\bversion:? [\d.]{{1,9}}",
        re.IGNORECASE,
    ),
    "contact": re.compile(
        r"(?<![\w.+-])[\w.+\\-]{1,64}@[\w.-]{1,100}|\[email\sprotected\\?\]"
        r"|\b(?:https?://|www\.)[^\s)\]>]{1,500}"
        # A phone number, but not an amount such as "1 000 000".
        r"|(?<![\d.,$€£])(?<!\d )(?!\d{1,3}(?:[ .]\d{3}){2,4}\b(?![ .-]\d))"
        r"\+?\(?\d{1,4}\)?(?:[ .-]\(?\d{2,4}\)?){2,4}\b"
    ),
}
_POSTAL = re.compile(
    r"\b\d{1,5},? (?:[A-Z][\w.]{0,20} ){0,3}"
    r"(?:Street|St|Avenue|Ave|Road|Rd|Boulevard|Blvd|Rue|Drive|Lane|Highway|Way|Square)\b"
    r"|\b(?:Suite|P\.?O\.? Box) \d|\b[A-Z]{2},? \d{5}\b|\b[A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2}\b"
)
_LABELS = {
    "date": "last updated update effective date dated modified revised published as of on policy",
    "contact": "email e mail address phone tel telephone fax website contact at or",
}
_SMALL_WORDS = frozenset({"a", "an", "the", "that"})
_BRITISH = re.compile(r"(?<=[iy])z|(?<=o)u(?=r)|(?<=en)[cs](?=e|ab)|(?<=[iy])s|(?<=l)l|(?<=m)me")
# In such a sentence, another name is another court, country or recipient.
_NAMES_MATTER = re.compile(
    r"\b(?:laws?|courts?|jurisdiction|venue|arbitrat|transfer|stor(?:e|ed)\b|shar(?:e|ed|ing)\b"
    r"|disclos|sell|sold|hosted|processed)",
    re.IGNORECASE,
)
_PAGE_WORDS = frozenset(
    "policy notice statement terms agreement guidelines page settings center centre form here link "
    "list help privacy more".split()
)
_LONGEST_NAME, _ADDRESS_CHARS = 8, 40


class _Side:
    """One side of a difference, and which of its words are dates or contact details."""

    def __init__(self, units: Sequence[Unit]) -> None:
        text, start, end = (units[0].text, units[0].start, units[-1].end) if units else ("", 0, 0)
        self.text, self.quote = text, text[start:end]
        self._bounds = start, end
        self.labels = {word.key for unit in units for word in unit.words if word.linked}
        self._openings = {unit.words[0] for unit in units}
        self._spans = {
            kind: [match.span() for match in pattern.finditer(text, start, end)]
            for kind, pattern in _SPANS.items()
        }

    def outside(self, kind: Triviality, words: Sequence[Word]) -> list[Word]:
        spans = self._spans[kind]
        return [w for w in words if not any(start <= w.start < end for start, end in spans)]

    def are_names(self, words: Sequence[Word]) -> bool:
        # A capital proves nothing at the start of a sentence, or where most words have one.
        if len(words) == 1 and words[0] in self._openings:
            return False
        return all(self.text[word.start].isupper() for word in words) and self._has_lower_case()

    def _has_lower_case(self) -> bool:
        return any(word.islower() and len(word) > 3 for word in self.quote.split())

    def is_address(self, words: Sequence[Word]) -> bool:
        """Tell whether these words are a postal address, or name whom an address reaches."""
        if not words:
            return True
        rest = self.outside("contact", words)
        start, end = self._bounds
        near = max(words[0].start - _ADDRESS_CHARS, start), min(words[-1].end + _ADDRESS_CHARS, end)
        has_address = len(rest) < len(words) or _POSTAL.search(self.text, *near) is not None
        return has_address and not any(
            self.text[word.start].islower() and len(word.key) > 2 for word in rest
        )


def trivialities(difference: Difference) -> list[Triviality | None]:
    """Return why each swap is minor, or None for one that is not."""
    old, new = map(_Side, difference.sides)
    return [_triviality(swap, old, new) for swap in difference.swaps]


def _triviality(swap: Swap, old: _Side, new: _Side) -> Triviality | None:
    words = [*swap.old, *swap.new]
    for kind in _SPANS:
        rest = [*old.outside(kind, swap.old), *new.outside(kind, swap.new)]
        labels_only = all(word.key in _LABELS[kind].split() for word in rest)
        if labels_only and len(rest) < len(words):
            return kind
    if _spelled_alike(swap):
        return "spelling"
    if any(word.key in WEIGHTY for word in words):
        return None
    if old.is_address(swap.old) and new.is_address(swap.new):
        return "contact"
    if max(map(len, swap)) > _LONGEST_NAME or any(word.key[0].isdigit() for word in words):
        return None
    names_matter = _NAMES_MATTER.search(new.quote or old.quote)
    if all(word.linked or word.key in _SMALL_WORDS for word in words):
        # A link that is put into a sentence, or that names a company there, says something.
        relabelled = (old.labels and new.labels) or not (old.quote and new.quote)
        if relabelled and not (names_matter and _PAGE_WORDS.isdisjoint(old.labels | new.labels)):
            return "link"
    renamed = swap.old and swap.new and old.are_names(swap.old) and new.are_names(swap.new)
    return "name" if renamed and not names_matter else None


def _spelled_alike(swap: Swap) -> bool:
    old, new = (
        [
            _BRITISH.sub("", NUMBER_WORDS.get(w.key, w.key))
            for w in side
            if w.key not in _SMALL_WORDS
        ]
        for side in swap
    )
    return old == new
