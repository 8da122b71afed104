"""How sure a finding or a grade is, in the same words on every surface."""

from collections.abc import Sequence

from smallprint.cases import Catalogue
from smallprint.report import Finding, Grade, GradeAccuracy, Level


def sureness(probability: float | None, level: Level | None) -> str:
    """Never say 0% or 100%, because no calibration can support either."""
    if probability is None:
        return level or ""
    return f"{_percent(probability)} likely to be right"


def commonness_words(share: float | None) -> str:
    """Never say 0% or 100%, because the share is estimated from a sample."""
    return "" if share is None else f"seen in {_percent(share)} of services"


def not_counted_words(finding: Finding, catalogue: Catalogue) -> str:
    """Say why a finding has no part in the grade, unless its section makes that plain."""
    stronger = " and ".join(f"“{catalogue[id].title}”" for id in finding.conflicts_with)
    doubts = ["experimental" * finding.experimental, stronger and f"outweighed by {stronger}"]
    reasons = ", ".join(filter(None, doubts))
    if finding.counts_toward_grade or not finding.found or finding.rating == "neutral":
        return reasons
    return f"not counted: {reasons or 'unsure'}"


def grade_words(grade: Grade) -> str:
    """Return "C", "C or D (best estimate D)" or "B to D (best estimate C)", or "" for no grade."""
    if len(grade.range) < 2:
        return grade.letter or ""
    joint = "or" if len(grade.range) == 2 else "to"
    return f"{grade.range[0]} {joint} {grade.range[-1]} (best estimate {grade.letter})"


def grade_badge(grade: Grade) -> str:
    if len(grade.range) < 2:
        return grade.letter or "?"
    return f"{grade.range[0]}\N{EN DASH}{grade.range[-1]}"


def accuracy_words(accuracy: GradeAccuracy | None) -> str:
    if not accuracy:
        return ""
    return (
        f"On {accuracy.services} services that the model was not trained on, the range held the "
        f"grade of a model-labelled reading for {accuracy.in_range:.0%}, and the single letter "
        f"matched it for {accuracy.exact:.0%}. Always giving the commonest letter would match "
        f"{accuracy.commonest_letter:.0%}."
    )


def cannot_vouch_words(blockers: Sequence[int], catalogue: Catalogue) -> str:
    titles = "; ".join(catalogue[id].title for id in blockers)
    return titles and f"The model cannot vouch for these blockers either way: {titles}."


def left_out_words(count: int, noun: str) -> str:
    return f"{count} unsure {noun}{' is' if count == 1 else 's are'} left out." if count else ""


def _percent(share: float) -> str:
    return f"{min(max(round(100 * share), 1), 99)}%"
