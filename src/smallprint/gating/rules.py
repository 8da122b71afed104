"""The rules, and the passages that break them."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from smallprint.analysis.engine import Engine
from smallprint.analysis.evidence import Evidence, Hit
from smallprint.cases import RATINGS_WORST_FIRST, Case
from smallprint.grading import LETTERS
from smallprint.report import Grade, Level

_RATINGS = RATINGS_WORST_FIRST[:-1]


@dataclass(frozen=True)
class Breach:
    case: Case
    level: Level | None
    hit: Hit


@dataclass(frozen=True)
class Rules:
    """What fails the check. A rule for a rating or a letter also covers all worse ones."""

    ratings: frozenset[str]
    letters: frozenset[str]
    cases: frozenset[int]

    def fail_grade(self, grade: Grade) -> bool:
        return grade.letter in self.letters

    def breaches(self, engine: Engine, evidence: Evidence) -> list[Breach]:
        """Return the breaches in document order. An experimental Case counts only if named."""
        found = {
            id: weighed.calibration
            for id, weighed in engine.weigh(evidence.scores).items()
            if weighed.level
            and (
                id in self.cases
                or (weighed.case.rating in self.ratings and not weighed.calibration.experimental)
            )
        }
        breaches = [
            Breach(engine.catalogue[id], found[id].level(hit.passage.score), hit)
            for id, hits in engine.every_hit(evidence, found).items()
            for hit in hits
        ]
        return sorted(breaches, key=lambda b: (b.hit.passage.document, b.hit.passage.start))


def parse_rules(typed: Iterable[str], checked: Collection[int]) -> Rules:
    """Raise `ValueError` for a rule that is unknown, or that could never be hit."""
    ratings, letters, cases = set[str](), set[str](), set[int]()
    for word in (word for rules in typed for word in re.split(r"[\s,]+", rules.strip(" ,"))):
        if word.lower() in _RATINGS:
            ratings.update(_RATINGS[: _RATINGS.index(word.lower()) + 1])
        elif word.upper() in LETTERS:
            letters.update(LETTERS[LETTERS.index(word.upper()) :])
        elif not re.fullmatch("[0-9]{1,9}", word):
            raise ValueError(
                f"{word!r} is not a rating (blocker, bad, neutral), a grade (A to E) or a Case id."
            )
        elif int(word) in checked:
            cases.add(int(word))
        else:
            raise ValueError(f"The model does not check Case {word}. See `smallprint cases`.")
    return Rules(frozenset(ratings), frozenset(letters), frozenset(cases))
