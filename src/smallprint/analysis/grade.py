"""From one score for each Case to levels, resolved contradictions and a grade."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from smallprint.cases import Case, Catalogue
from smallprint.grading import grade_letter
from smallprint.model.manifest import CaseCalibration, Manifest
from smallprint.report import LEVELS, Grade, Level

# The formula would give an E for one blocker, or a D for one bad clause.
MIN_CASES_TO_GRADE = 3


@dataclass(frozen=True, slots=True)
class WeighedCase:
    """What one Case's score means for a report and its grade."""

    case: Case
    calibration: CaseCalibration
    level: Level | None
    counts_toward_grade: bool
    conflicts_with: tuple[int, ...]


def weigh(
    scores: Mapping[int, float], manifest: Manifest, catalogue: Catalogue
) -> dict[int, WeighedCase]:
    """Weigh each live Case that has a score. The strongest comes first."""
    cases = [case for case in manifest.cases if case.id in scores and case.id in catalogue]
    levels = {case.id: case.level(scores[case.id]) for case in cases}
    # Experimental Cases go last: they stay out of the grade, so they must not overrule either.
    cases.sort(key=lambda case: (case.experimental, -_rank(levels[case.id]), -scores[case.id]))
    standing: set[int] = set()
    weighed = {}
    for case in cases:
        level, entry = levels[case.id], catalogue[case.id]
        stronger = tuple(sorted(entry.opposites & standing)) if level else ()
        if level and not stronger:
            standing.add(case.id)
        counts = (
            case.id in standing
            and not case.experimental
            and entry.rating != "neutral"
            and _rank(level) >= _lowest_rank_to_count(case, manifest)
        )
        weighed[case.id] = WeighedCase(entry, case, level, counts, stronger)
    return weighed


def grade(weighed: Mapping[int, WeighedCase], *, complete: bool = True) -> Grade:
    ratings = Counter(each.case.rating for each in weighed.values() if each.counts_toward_grade)
    good, bad, blocker = ratings["good"], ratings["bad"], ratings["blocker"]
    letter = grade_letter(good, bad, blocker) if ratings.total() >= MIN_CASES_TO_GRADE else None
    return Grade(letter=letter, complete=complete, good=good, bad=bad, blocker=blocker)


def _lowest_rank_to_count(case: CaseCalibration, manifest: Manifest) -> int:
    """A rare Case needs one level more: the same score is right less often when few have it."""
    return min(_rank(manifest.grade_level) + case.rare, len(LEVELS) - 1)


def _rank(level: Level | None) -> int:
    return LEVELS.index(level) if level else -1
