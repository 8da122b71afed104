"""Tell which policy a link, a heading, a path or the opening of a page names."""

import re
from dataclasses import dataclass
from typing import Literal

Kind = Literal["terms", "privacy", "cookies"]
KINDS: tuple[Kind, ...] = ("terms", "privacy", "cookies")

_DOCUMENT = r"(?:policy|policies|notice|statement)"
# The foreign names let a policy in another language be reported rather than missed.
_FULL_NAMES: dict[Kind, str] = {
    "terms": r"terms ?(?:of|and)? ?(?:services?|use|conditions)|conditions of (?:use|service)"
    r"|(?:user|services?|subscriber|customer|subscription) agreement|legal terms"
    r"|agb|nutzungsbedingungen|cgu|conditions (?:générales )?d utilisation"
    r"|términos (?:y condiciones|de uso)|termos de uso|利用規約",
    "privacy": rf"(?:privacy|data protection|data use) ?(?:and cookies? )?{_DOCUMENT}"
    r"|datenschutz\w*|politique de confidentialité|política de privacidade?|プライバシーポリシー",
    "cookies": rf"cookies? ?(?:and privacy )?{_DOCUMENT}|use of cookies",
}
_SHORT_NAMES: dict[Kind, str] = {
    "terms": r"terms|tos|eula|t and cs?",
    "privacy": r"privacy|data protection|data policy|confidentialité|privacidade?",
    "cookies": r"cookies?",
}
_FILLERS = frozenset(
    "and app com en english full general global here inc legal llc ltd online our policy read s "
    "see site the us view web website pdf html htm php aspx txt md docx odt rtf".split()
)
# These words mark an article about policies, a settings page, or a policy that is meant for someone
# other than the user.
_OTHER_SUBJECT = re.compile(
    r"\b(?:how|why|what|glossary|dictionary|generator|templates?|guide|tips|explained|blog"
    r"|updat(?:es?|ing)|changes|announcing|introducing|new|previous|archived?|features?|recipes?"
    r"|settings|preferences|choices|manage|candidates?|applicants?|employees?|recruit\w+"
    r"|affiliates?|suppliers?|vendors?|partners?|developers?|api|contest|sweepstakes|giveaway)\b"
)
_HUB = re.compile(
    r"(?:legal|policies)(?: (?:and )?(?:cent(?:er|re)|hub|info\w*|notices?|stuff|documents|"
    r"policies|compliance))?"
)
_MAX_OTHER_WORDS = 3
_OPENING_LINES = 4
_NOT_A_POLICY = re.compile(r"glossary|dictionary|\b(?:generator|template|blog post)\b", re.I)
_SPEAKS_OF_ITSELF: dict[Kind, str] = {
    "terms": r"these (?:\w+ )?terms|this (?:user )?agreement",
    "privacy": r"this (?:privacy|data protection) (?:and cookies? )?(?:policy|notice|statement)",
    "cookies": r"this cookies? (?:policy|notice|statement)",
}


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


def read_label(text: str, brand: frozenset[str]) -> Label:
    """`brand` has the words that name the site itself."""
    label = " ".join(word for word in words(text).split() if word not in brand)
    label = re.sub(r"\(?opens in (?:a )?new (?:tab|window)|(?:last )?updated.*", "", label)
    if _OTHER_SUBJECT.search(label):
        return Label()
    names = [*_FULL_NAMES.values(), *_SHORT_NAMES.values()]
    rest = re.sub(rf"\b(?:{'|'.join(names)})\b", " ", label).split()
    others = [word for word in rest if word not in _FILLERS and not word.isdecimal()]
    full = {kind for kind in KINDS if re.search(rf"\b(?:{_FULL_NAMES[kind]})\b", label)}
    short = {kind for kind in KINDS if re.search(rf"\b(?:{_SHORT_NAMES[kind]})\b", label)}
    if len(others) > (_MAX_OTHER_WORDS if full else 0):
        return Label()
    return Label(frozenset(full | short), full=bool(full), plain=bool(full | short) and not others)


def names_hub(text: str) -> bool:
    return bool(_HUB.fullmatch(words(text)))


def _opening(text: str) -> list[str]:
    return [line for line in text[:2_000].splitlines() if line.strip()][:_OPENING_LINES]


def is_something_else(text: str) -> bool:
    return any(len(line) < 80 and _NOT_A_POLICY.search(line) for line in _opening(text)[:1])


def calls_itself(kind: Kind, text: str, brand: frozenset[str]) -> bool:
    headings = (part for line in _opening(text) for part in re.split(r"\s[-–—|·]\s|:", line))
    if any(kind in read_label(heading, brand).kinds for heading in headings):
        return True
    return bool(re.search(_SPEAKS_OF_ITSELF[kind], text[:5_000], re.IGNORECASE))
