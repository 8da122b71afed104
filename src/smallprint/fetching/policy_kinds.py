"""Tell which policy a link, a heading, a path or the opening of a page names."""

import re
from dataclasses import dataclass
from typing import Literal

from smallprint.text.genre import plain
from smallprint.text.languages import ENGLISH, Words, phrases, word_set

Kind = Literal["terms", "privacy", "cookies"]
KINDS: tuple[Kind, ...] = ("terms", "privacy", "cookies")

# The Japanese names let such a policy be reported rather than missed.
_FULL_NAMES = {
    "terms": Words(r"\b(?:<discovery.terms>|利用規約)\b"),
    "privacy": Words(r"\b(?:<discovery.privacy>|プライバシーポリシー)\b"),
    "cookies": Words(r"\b<discovery.cookies>\b"),
}
_SHORT_NAMES = {kind: phrases(f"discovery.short_{kind}", r"\b{}\b") for kind in KINDS}
# These words mark an article about policies, a settings page, or a policy that is meant for someone
# other than the user.
_OTHER_SUBJECT = phrases("discovery.other_subject", r"\b{}\b")
_HUB = phrases("discovery.hub", "{}")
_MAX_OTHER_WORDS = 3
_OPENING_LINES = 4
_NOT_A_POLICY = re.compile(r"glossary|dictionary|\b(?:generator|template|blog post)\b", re.I)
_SPEAKS_OF_ITSELF = {kind: phrases(f"discovery.self_{kind}", "{}") for kind in KINDS}


@dataclass(frozen=True, slots=True)
class Label:
    """The kinds of policy that a label names.

    `full` means a full name, such as "Privacy Policy" rather than "Privacy". `plain` means that the
    label has no other significant words.
    """

    kinds: frozenset[Kind] = frozenset()
    full: bool = False
    plain: bool = False


def words(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", text[:300].lower().replace("&", " and ")))


def read_label(text: str, brand: frozenset[str], language: str = ENGLISH) -> Label:
    """`brand` has the words that name the site itself."""
    label = " ".join(word for word in words(text).split() if word not in brand)
    label = re.sub(r"\(?opens in (?:a )?new (?:tab|window)|(?:last )?updated.*", "", label)
    if _OTHER_SUBJECT[language].search(label):
        return Label()
    full_names = {kind: _FULL_NAMES[kind].in_any_language for kind in KINDS}
    short_names = {kind: _SHORT_NAMES[kind][language] for kind in KINDS}
    full = {kind for kind, name in full_names.items() if name.search(label)}
    short = {kind for kind, name in short_names.items() if name.search(label)}
    if not (full or short):
        return Label()
    rest = label
    for name in (*full_names.values(), *short_names.values()):
        rest = name.sub(" ", rest)
    fillers = word_set(language, "discovery.fillers") | word_set(ENGLISH, "discovery.fillers")
    others = [word for word in rest.split() if word not in fillers and not word.isdecimal()]
    if len(others) > (_MAX_OTHER_WORDS if full else 0):
        return Label()
    return Label(frozenset(full | short), full=bool(full), plain=not others)


def names_hub(text: str, language: str) -> bool:
    return bool(_HUB[language].fullmatch(words(text)))


def _opening(text: str) -> list[str]:
    return [line for line in text[:2_000].splitlines() if line.strip()][:_OPENING_LINES]


def is_something_else(text: str) -> bool:
    return any(len(line) < 80 and _NOT_A_POLICY.search(line) for line in _opening(text)[:1])


def calls_itself(kind: Kind, text: str, brand: frozenset[str], language: str = ENGLISH) -> bool:
    headings = (part for line in _opening(text) for part in re.split(r"\s[-–—|·]\s|:", line))
    if any(kind in read_label(heading, brand, language).kinds for heading in headings):
        return True
    return bool(_SPEAKS_OF_ITSELF[kind][language].search(plain(text[:5_000])))
