"""What pages say beside a machine grade."""

from typing import Any

from smallprint.render.certainty import accuracy_words, cannot_vouch_words
from smallprint.report import Grade
from smallprint.web import checking


def estimate_context(grade: Grade, *, by_current_model: bool = True) -> dict[str, Any]:
    """The current model's figures say nothing about a grade that another model had a part in."""
    if not by_current_model:
        return {"estimate": grade, "by_another_model": True}
    engine = checking.engine()
    accuracy = accuracy_words(engine.grade_accuracy())
    return {
        "estimate": grade,
        "accuracy": accuracy,
        "volunteer_accuracy": None if accuracy else _volunteer_accuracy(),
        "cannot_vouch_for": cannot_vouch_words(engine.cannot_vouch_for(), engine.catalogue),
    }


def _volunteer_accuracy() -> dict[str, float] | None:
    """Return the model's "services", "exact" and "within_one" figures, if it has them.

    Test figures are preferred. The validation figures are optimistic, because the level that counts
    towards a grade was chosen to make them high.
    """
    manifest = checking.engine().model.manifest
    measured: dict[str, dict[str, float]] = manifest.validation.get("grades_by_level", {})
    figures = manifest.test.get("grades") or measured.get(manifest.grade_level)
    return figures if figures and figures.get("services") else None
