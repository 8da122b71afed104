"""What pages say beside a machine grade."""

from collections.abc import Collection
from typing import Any

from smallprint.render.certainty import accuracy_words, cannot_vouch_words
from smallprint.render.languages import experimental_words, is_ungraded, names_of
from smallprint.report import Grade
from smallprint.text.language import ENGLISH
from smallprint.web import checking


def estimate_context(
    grade: Grade, languages: Collection[str], *, by_current_model: bool = True
) -> dict[str, Any]:
    """The current model's figures say nothing about a grade that another model had a part in.

    They were measured on English, so they say nothing about other `languages` either.
    """
    engine = checking.engine()
    read = engine.languages_read(languages)
    context = {"estimate": grade, "caveat": experimental_words(read), "ungraded": is_ungraded(read)}
    if not by_current_model:
        return context | {"by_another_model": True}
    accuracy = accuracy_words(engine.grade_accuracy(languages))
    others = [each.language for each in read if each.language != ENGLISH]
    if others and not accuracy:
        accuracy = f"How often such an estimate is right was not measured in {names_of(others)}."
    return context | {
        "accuracy": accuracy,
        "volunteer_accuracy": _volunteer_accuracy() if not accuracy else None,
        "cannot_vouch_for": cannot_vouch_words(
            engine.cannot_vouch_for(languages), engine.catalogue
        ),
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
