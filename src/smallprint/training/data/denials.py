"""Text that denies a Case: written claim and denial pairs, and positives flipped by rule."""

import re
from dataclasses import dataclass
from pathlib import Path

from smallprint.corpus.tables import JsonRow, read_rows

LABELS = Path(__file__).parents[1] / "labels"

NEGATION = re.compile(
    r"\b(?:not|never|no|none|nothing|neither|nor|cannot)\b(?! limited)|n't\b", re.IGNORECASE
)
_CONDITION = re.compile(r"\b(?:if|unless|when|where|whether|that|which|although)\b", re.IGNORECASE)
_AUXILIARY = r"\b(will|shall|may|must|can|are|is)"
_VERB = (
    r"\b(we|you) (?:also )?(use|collect|share|sell|store|keep|retain|track|receive|disclose|process"
    r"|reserve|grant|agree|waive|have|provide|offer|log|record|allow|own|combine|transfer)\b"
)
_REMOVALS = (
    (r"\b(we|you) (?:do not|don't|never) ", r"\1 "),
    (r"\b(will|shall|may|must|can|are|is|does) ?(?:not|never) (?!limited)", r"\1 "),
)
_INSERTIONS = ((_VERB, r"\1 do not \2"), (_AUXILIARY + r" (?!not )(?:also )?", r"\1 not "))


@dataclass(frozen=True, slots=True)
class Pair:
    case_id: int
    claim: str
    denial: str


def read_pairs(path: Path) -> list[Pair]:
    def pair(row: JsonRow) -> Pair:
        return Pair(int(row["case_id"]), row["claim"], row["denial"])

    return list(read_rows(path, pair))


def training_pairs() -> list[Pair]:
    return [pair for path in sorted(LABELS.glob("pairs/*.jsonl")) for pair in read_pairs(path)]


def flip(sentence: str) -> str | None:
    """Return the sentence with its main verb's polarity reversed, if that is plain to do."""
    negations = len(NEGATION.findall(sentence))
    if negations > 1 or sentence.endswith("?"):
        return None
    edits = [
        (match, replacement)
        for pattern, replacement in (_REMOVALS if negations else _INSERTIONS)
        if (match := re.search(pattern, sentence, re.IGNORECASE))
    ]
    if not edits:
        return None
    match, replacement = min(edits, key=lambda edit: edit[0].start())
    if _CONDITION.search(sentence[: match.start()].rpartition(",")[2]):
        return None
    return sentence[: match.start()] + match.expand(replacement) + sentence[match.end() :]
