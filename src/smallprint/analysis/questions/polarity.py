"""Tell what a sentence affirms from what it denies. Similarity is blind to the difference."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

import numpy as np

from smallprint.analysis.questions.terms import rarity, terms_of

# A number for each of a sentence's terms: positive if it is affirmed, and negative if denied.
Stance = Mapping[int, int]

_NEGATION = r"(?:(?:can)?not|never|no|none|nobody|nothing|neither|nor|\w+n't)"
_NEGATIVE_VERB = (
    r"(?:waive[sd]?|waiving|giv(?:e|es|ing) up|forgo\w*|prohibit(?:s|ed)?|forbid\w*|banned"
    r"|preclude[sd]?|refrain\w*|disclaims?|excused|relieve[sd]?|unable|ignore[sd]?|refuses? to"
    r"|stopped|under no circumstances)"
)
_PREVENTS = r"(?:prevent|stop|limit|restrict|affect|exclude|bar)s?"
_CLAUSE_BREAK = re.compile(
    r"\b(?:but|however|although|though|whereas|except|other than|provided that)\b(?! not limited)"
    r"|(?:[,;]|\band) (?=(?:not|no|never)\b)"
    r"|(?:;|\b(?:and|so)) (?=(?:we|you|it|they|is|are|has|have|do|does|will|shall|may|can)\b)"
)
_REPORTS = re.compile(r"\b(?:agree|acknowledge|understand|confirm|warrant|note)s? that\b")
# These deny only a condition or a detail, or are set phrases that deny nothing.
_IDLE_NEGATION = re.compile(
    r"\b(?:not (?:be )?limited to|or not\b|not only|not? (?:later|less|more|fewer) than|no matter"
    r"|(?:at|with|for) no\b|no longer (?:need|requir|necess)|not to exceed|not paid"
    r"|do not (?:track (?:signal|request|setting|header)|(?:sell|share)(?= or share my| my))"
    r"|(?:if|unless|when|where|because|until)\b[^,;:]{0,60}?"
    rf"\b(?:{_NEGATION}|{_NEGATIVE_VERB})\b"
    r"|(?:that|which|who) (?:(?:you|we|they) )?(?:(?:is|are|was|were|has|have|do|does|did) )?"
    rf"(?:{_NEGATION}|{_NEGATIVE_VERB})\b)"
)
_DOUBLE_NEGATION = re.compile(
    rf"\b(?:{_NEGATION} (?:[\w']+ ){{0,4}}{_NEGATIVE_VERB}"
    rf"|(?:nothing (?:[\w']+ ){{0,9}}|(?:not|\w+n't) )(?:{_NEGATIVE_VERB}|{_PREVENTS}))\b"
    rf"(?:,? (?:or )?{_NEGATIVE_VERB}\b)*"
)
_DENIAL = re.compile(rf"\b(?:{_NEGATION}|{_NEGATIVE_VERB})\b")
_WITHOUT = re.compile(r"\bwithout (?!limit)((?:[\w']+ ?){1,6})")


def stance_of(sentence: str) -> Stance:
    stance: Counter[int] = Counter()
    for part, sign in _signed_parts(sentence):
        stance.update(dict.fromkeys(terms_of(part), sign))
    return stance


def contradicts(stance: Stance, others: Iterable[Stance]) -> bool:
    """Whether they mostly take opposite sides on their shared terms. Rare ones count most."""
    shared = [(t, sign * other[t]) for other in others for t, sign in stance.items() if t in other]
    terms, agreements = np.array(shared, np.int64).reshape(-1, 2).T
    return bool(rarity(terms) ** 2 @ np.sign(agreements) < 0)


def _signed_parts(sentence: str) -> Iterator[tuple[str, int]]:
    """Yield the sentence's parts, each with 1 if it is affirmed and -1 if it is denied.

    "You waive it" denies as "You do not have it" does, and "You do not waive it" affirms.
    """
    for clause in _CLAUSE_BREAK.split(sentence.lower().replace("’", "'")):
        rest = _DOUBLE_NEGATION.sub(" ", _IDLE_NEGATION.sub(" ", _REPORTS.sub(" ", clause)))
        sign = -1 if _DENIAL.search(rest) else 1
        yield _WITHOUT.sub(" ", clause), sign
        yield from ((lacking, -sign) for lacking in _WITHOUT.findall(clause))
