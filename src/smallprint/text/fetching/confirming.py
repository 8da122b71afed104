"""Check that a page which reads like a policy is the kind that was looked for."""

import re

from smallprint.text.fetching.labels import Kind, read_label

_OPENING_LINES = 4
_NOT_A_POLICY = re.compile(r"glossary|dictionary|\b(?:generator|template|blog post)\b", re.I)
_SPEAKS_OF_ITSELF: dict[Kind, str] = {
    "terms": r"these (?:\w+ )?terms|this (?:user )?agreement",
    "privacy": r"this (?:privacy|data protection) (?:and cookies? )?(?:policy|notice|statement)",
    "cookies": r"this cookies? (?:policy|notice|statement)",
}


def _opening(text: str) -> list[str]:
    return [line for line in text[:2_000].splitlines() if line.strip()][:_OPENING_LINES]


def is_something_else(text: str) -> bool:
    return any(len(line) < 80 and _NOT_A_POLICY.search(line) for line in _opening(text)[:1])


def calls_itself(kind: Kind, text: str, brand: frozenset[str]) -> bool:
    headings = (part for line in _opening(text) for part in re.split(r"\s[-–—|·]\s|:", line))
    if any(kind in read_label(heading, brand).kinds for heading in headings):
        return True
    return bool(re.search(_SPEAKS_OF_ITSELF[kind], text[:5_000], re.IGNORECASE))
