"""The public API. It imports quickly, because the first Analyzer loads the model's libraries."""

import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Literal

from smallprint.analysis.questions.question import Question
from smallprint.report import Report

Folder = str | os.PathLike[str]
Questions = str | os.PathLike[str] | Iterable[Question]


class Analyzer:
    """Reads policies in each language. Make it once and reuse it, from any number of threads."""

    def __init__(
        self,
        model: Folder | Sequence[Folder] | None = None,
        *,
        device: Literal["cpu", "cuda"] = "cpu",
        first_pass: bool = True,
    ) -> None:
        """Load a model folder, or the default model. Raises `ModelError` if that fails.

        A string such as "owner/name" or "owner/name@revision" that is no folder names a repository
        on the Hugging Face hub, which is downloaded once.
        Each folder replaces the default for the languages that its manifest lists. The model for
        a language other than English is loaded when a document first needs it.
        Without `first_pass` the encoder reads every sentence, which takes longer.
        """
        from smallprint.analysis.engine import Engine
        from smallprint.model.names import find_model
        from smallprint.model.runtime import Runtime

        if device not in ("cpu", "cuda"):
            raise ValueError(f'device is "cpu" or "cuda", not {device!r}')
        given = [model] if isinstance(model, str | os.PathLike) else model or ()
        self._engine = Engine(list(map(find_model, given)), runtime=Runtime(device, first_pass))
        self._engine.load()

    @property
    def model_version(self) -> str:
        """Changes whenever the English model's answers can, so it is safe to cache them by."""
        return self._engine.model.version

    @property
    def model_versions(self) -> dict[str, str]:
        """The version of the model for each language that can be read, by its ISO 639 code."""
        return {language: model.version for language, model in self._engine.models.items()}

    def analyze(
        self,
        *paths: str | os.PathLike[str],
        all_cases: bool = False,
        public_only: bool = False,
        questions: Questions | None = None,
    ) -> Report:
        """Report on one service's sources together. A bad source gets a status and never raises.

        A string may name a file, a URL or a domain; a `Path` is always a file. With `all_cases`,
        every Case's best span is included, found or not. With `public_only`, nothing is fetched
        from a private address. `questions` is a TOML file of your own Questions, or the Questions
        themselves, and fills the report's `answers`. A malformed file raises `QuestionError`.
        """
        from smallprint.fetching.sources import Reader

        if not paths:
            raise TypeError("analyze() needs at least one path")
        asked = _asked(questions)
        with Reader(public_only=public_only) as reader:
            documents = [reading.document for path in paths for reading in reader.read(path)]
        return self._engine.report(documents, all_cases=all_cases, questions=asked)

    def analyze_text(
        self,
        text: str,
        *,
        source: str = "text",
        all_cases: bool = False,
        off_limits: Mapping[int, Iterable[tuple[int, int]]] | None = None,
        questions: Questions | None = None,
    ) -> Report:
        """Report on one text. `source` is its name in the report.

        `off_limits` maps a Case's id to (start, end) offsets that its quotes must not overlap.
        """
        from smallprint.text.reading import read_text

        barred = {case_id: list(spans) for case_id, spans in (off_limits or {}).items()}
        for case_id, spans in barred.items():
            if isinstance(case_id, str) or not all(0 <= start <= end for start, end in spans):
                raise ValueError(
                    "off_limits maps an integer Case id to (start, end) pairs with "
                    f"0 <= start <= end, not {case_id!r} to {spans!r}"
                )
        document = read_text(text, source)
        return self._engine.report(
            [document], all_cases=all_cases, off_limits=[barred], questions=_asked(questions)
        )


def _asked(questions: Questions | None) -> tuple[Question, ...] | None:
    if questions is None:
        return None
    from smallprint.analysis.questions.file import checked_together, read_questions

    if isinstance(questions, str | os.PathLike):
        return read_questions(questions)
    return checked_together(questions)
