"""Say what scores mean, by the calibration of each language. This loads no encoder."""

from collections.abc import Collection, Mapping

import msgspec
from msgspec.structs import replace

from smallprint.analysis.facts.extraction import kinds_not_checked
from smallprint.analysis.grade import WeighedCase, grade_with_range, weigh
from smallprint.cases import Catalogue
from smallprint.model.manifest import CaseCalibration, Language
from smallprint.model.selection import Models
from smallprint.report import Grade, GradeAccuracy, LanguageRead
from smallprint.text.language import ENGLISH


class LanguageCalibration:
    """In an experimental language, all of `cases` are marked as experimental.

    `reliable` and `showable` go by each Case's own quality, whatever the language's is.
    """

    def __init__(self, language: Language) -> None:
        self.experimental = language.experimental
        self.cases = {
            case.id: replace(case, experimental=True) if self.experimental else case
            for case in language.cases
        }
        self.reliable = frozenset(case.id for case in language.cases if not case.experimental)
        self.showable = frozenset(case.id for case in language.cases if case.can_be_shown)


class Judge:
    """`model` is the one for English."""

    def __init__(self, models: Models, catalogue: Catalogue) -> None:
        self.models, self.model, self.catalogue = models, models[ENGLISH], catalogue
        self._calibrations: dict[str, LanguageCalibration] = {}

    def calibration(self, language: str = ENGLISH) -> LanguageCalibration:
        if language not in self._calibrations:
            own = self.models.manifest(language).language(language)
            self._calibrations[language] = LanguageCalibration(own)
        return self._calibrations[language]

    def covered(
        self, *, all_cases: bool = False, cases: Collection[int] = (), language: str = ENGLISH
    ) -> list[int]:
        """Return the Cases that a report covers. Experimental Cases can be asked for by id."""
        own = self.calibration(language)
        wanted = cases or (own.cases if all_cases else own.reliable)
        return sorted(id for id in own.cases if id in wanted and id in self.catalogue)

    def weigh(
        self, scores: Mapping[int, float], calibrations: Mapping[int, CaseCalibration] | None = None
    ) -> dict[int, WeighedCase]:
        """A score is judged as English, unless `calibrations` has its Case."""
        cases = {**self.calibration().cases, **(calibrations or {})}
        manifest = replace(self.model.manifest, cases=list(cases.values()), languages={})
        return weigh(scores, manifest, self.catalogue)

    def grade(
        self, weighed: Mapping[int, WeighedCase], *, complete: bool = True, language: str = ENGLISH
    ) -> Grade:
        coverage = self.models.manifest(language).grade_coverage
        return grade_with_range(weighed, coverage, complete=complete)

    def cannot_vouch_for(self, languages: Collection[str] = ()) -> tuple[int, ...]:
        """Return the blocker Cases that are never shown in one of these languages, or English."""
        showable = [self.calibration(language).showable for language in languages or [ENGLISH]]
        blockers = (id for id, case in self.catalogue.items() if case.rating == "blocker")
        return tuple(sorted(id for id in blockers if not all(id in own for own in showable)))

    def grade_accuracy(self, languages: Collection[str] = ()) -> GradeAccuracy | None:
        """It is measured on English alone, so it is None if any other language was read."""
        if set(languages) - {ENGLISH}:
            return None
        english = self.model.manifest.language(ENGLISH)
        # The test services' figures come first, because the validation services tuned the model.
        for figures in (english.test, english.validation):
            if grades := figures.get("present_day", {}).get("grades"):
                return msgspec.convert(grades, GradeAccuracy)
        return None

    def languages_read(self, languages: Collection[str]) -> tuple[LanguageRead, ...]:
        return tuple(
            LanguageRead(
                language=language,
                experimental=self.calibration(language).experimental,
                facts_not_checked=kinds_not_checked(language),
                answers_questions=language == ENGLISH,
            )
            for language in languages
        )
