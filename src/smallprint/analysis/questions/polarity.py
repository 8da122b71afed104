"""Tell whether a clause affirms or denies. Embeddings and shared words are both blind to that."""

import re

# These only look like denials, or deny nothing but a condition.
_IDLE = re.compile(
    r"\b(?:(?:but |and )?(?:is |are )?not (?:be )?limited to|whether or not|or not\b|not only"
    r"|not? (?:later|less|more|fewer) than|(?:at |with )no (?:\w+ )?(?:cost|charge|notice)"
    r"|no matter|no longer (?:need|requir)\w*|not to exceed"
    r"|(?:if|unless|when|where|because|until)\b[^,;:]{0,100}?(?:not|n't|no)\b"
    r"|(?:that|which|who) (?:\w+ ){0,2}?(?:\w*n't|(?:can)?not|nobody|no)\b(?! (?:will|shall|may)))"
)
_YOU_AGREE_THAT = re.compile(r"\b(?:agree|acknowledge|understand|confirm|warrant|note)s? that\b")
_NEGATION = r"(?:(?:can)?not|never|no|none|nobody|nothing|neither|nor|\w+n't)"
_NEGATIVE_WORD = (
    r"(?:waive[sd]?|waiving|giv(?:e|es|ing) up|prohibit\w*|forbid\w*|banned|refrain\w*|disclaims?"
    r"|excused|relieved|unable|ignores?|refuses? to)"
)
_DOUBLE_NEGATION = re.compile(rf"\b{_NEGATION} (?:[\w']+ ){{0,4}}{_NEGATIVE_WORD}\b")
_DENIES = re.compile(rf"\b(?:{_NEGATION}|{_NEGATIVE_WORD})\b")
_CLAUSE_BREAK = re.compile(
    r"[,;] (?:but|however|although|though|so|except|and (?=we |you ))|; (?=we |you )", re.I
)


def clauses(sentence: str) -> list[str]:
    return _CLAUSE_BREAK.split(sentence)


def denies(clause: str) -> bool:
    """ "You waive it" denies as "You do not have it" does, and "You do not waive it" affirms."""
    plain = _YOU_AGREE_THAT.sub(" ", clause.lower().replace("’", "'"))
    return bool(_DENIES.search(_DOUBLE_NEGATION.sub(" ", _IDLE.sub(" ", plain))))
