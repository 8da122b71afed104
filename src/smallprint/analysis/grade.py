"""Turn each Case's score into a level, resolve contradictions, and compute the grade."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace

from smallprint.analysis.grade_range import letter_range
from smallprint.cases import Case, Catalogue
from smallprint.grading import grade_letter
from smallprint.model.manifest import CaseCalibration, Manifest
from smallprint.report import LEVELS, Grade, Level, NotCounted

# With fewer Cases, the formula would give an E for a single blocker or a D for one bad clause.
MIN_CASES_TO_GRADE = 3


@dataclass(frozen=True, slots=True)
class WeighedCase:
    """What one Case's score means for a report and its grade."""

    case: Case
    calibration: CaseCalibration
    level: Level | None
    probability: float | None
    shown: bool
    counts_toward_grade: bool
    conflicts_with: tuple[int, ...]

    @property
    def not_counted_because(self) -> NotCounted | None:
        if self.counts_toward_grade:
            return None
        if not self.level:
            return "not_found"
        if self.case.rating == "neutral":
            return "neutral"
        if self.calibration.experimental:
            return "experimental"
        return "outweighed" if self.conflicts_with else "unsure"


def weigh(
    scores: Mapping[int, float], manifest: Manifest, catalogue: Catalogue
) -> dict[int, WeighedCase]:
    """Weigh each live Case that has a score. The strongest comes first."""
    cases = [case for case in manifest.cases if case.id in scores and case.id in catalogue]
    levels = {case.id: case.level(scores[case.id]) for case in cases}
    # Experimental Cases go last. They do not count toward the grade, so they must not overrule a
    # Case that does.
    cases.sort(
        key=lambda case: (case.experimental, *(-x for x in _strength(case, scores[case.id])))
    )
    upheld: set[int] = set()
    weighed = {}
    for case in cases:
        level, entry = levels[case.id], catalogue[case.id]
        stronger = tuple(sorted(entry.opposites & upheld)) if level else ()
        if level and not stronger:
            upheld.add(case.id)
        shown = case.is_shown(scores[case.id])
        counts = (
            case.id in upheld
            and not case.experimental
            and entry.rating != "neutral"
            and (shown if case.odds else _rank(level) >= _lowest_rank_to_count(case, manifest))
        )
        probability = case.probability(scores[case.id])
        weighed[case.id] = WeighedCase(entry, case, level, probability, shown, counts, stronger)
    return weighed


def grade(weighed: Mapping[int, WeighedCase], *, complete: bool = True) -> Grade:
    ratings = Counter(each.case.rating for each in weighed.values() if each.counts_toward_grade)
    good, bad, blocker = ratings["good"], ratings["bad"], ratings["blocker"]
    letter = grade_letter(good, bad, blocker) if ratings.total() >= MIN_CASES_TO_GRADE else None
    return Grade(letter=letter, complete=complete, good=good, bad=bad, blocker=blocker)


def grade_with_range(
    weighed: Mapping[int, WeighedCase], coverage: float, *, complete: bool = True
) -> Grade:
    """Without probabilities, the range is the letter alone."""
    graded = grade(weighed, complete=complete)
    standing = (each for each in weighed.values() if each.level and not each.conflicts_with)
    chances = [
        (each.case.rating, each.probability)
        for each in standing
        if each.probability is not None and not each.calibration.experimental
    ]
    if not (graded.letter and chances):
        return graded
    return replace(graded, range=letter_range(graded.letter, chances, coverage))


def _strength(case: CaseCalibration, score: float) -> tuple[float, float]:
    if (probability := case.probability(score)) is None:
        return _rank(case.level(score)), score
    return case.is_shown(score), probability


def _lowest_rank_to_count(case: CaseCalibration, manifest: Manifest) -> int:
    """Return the lowest level that counts toward the grade, in a model without probabilities.

    A rare Case needs one level more, because the same score is right less often when few services
    have the Case.
    """
    return min(_rank(manifest.grade_level) + case.rare, len(LEVELS) - 1)


def _rank(level: Level | None) -> int:
    return LEVELS.index(level) if level else -1
