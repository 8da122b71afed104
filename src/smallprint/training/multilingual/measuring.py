"""Measure the multilingual model in each of its languages, as a user would run it."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from smallprint.analysis.engine import Engine
from smallprint.batching import Track
from smallprint.corpus.editions import read_editions
from smallprint.model.folder import Model
from smallprint.text.reading import read_text
from smallprint.training.data.judgments import TEST_JUDGMENTS, with_judgments
from smallprint.training.evaluation.editions import edition_figures
from smallprint.training.evaluation.present_day import present_day_figures, present_day_reports
from smallprint.training.multilingual.documents import corpora_by_language

_TEST_JUDGMENTS = TEST_JUDGMENTS.with_name("other-languages.jsonl")


def language_figures(
    model: Model, teacher: Engine, folders: Sequence[Path], split: str, track: Track
) -> dict[str, dict[str, Any]]:
    """Compare it with the English model on translations, and with judgments on real policies."""
    engine = Engine([teacher.model, model], catalogue=teacher.catalogue)
    languages = list(model.manifest.languages)
    editions = read_editions(folders, split, languages)
    figures: dict[str, dict[str, Any]] = {language: {} for language in languages}
    figures |= edition_figures(
        track(editions, "Scoring translations", len(editions)),
        lambda text: engine.report([read_text(text, "")]),
    )
    for language, own in corpora_by_language(folders, split, engine.catalogue, languages).items():
        corpus = with_judgments(own, [_TEST_JUDGMENTS])
        if reports := present_day_reports(engine, corpus, track):
            figures[language]["present_day"] = present_day_figures(reports, corpus)
    return figures
