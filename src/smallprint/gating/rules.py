"""The rules, and the passages that break them."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from smallprint.analysis.engine import Engine
from smallprint.analysis.evidence import CaseHit, Evidence, Hit, language_of
from smallprint.analysis.questions.question import Question
from smallprint.cases import RATINGS_WORST_FIRST, Case
from smallprint.grading import LETTERS
from smallprint.report import Grade, LanguageRead, Level
from smallprint.text.language import language_name

_RATINGS = RATINGS_WORST_FIRST[:-1]
_QUESTION_PREFIX = "question:"


@dataclass(frozen=True)
class Breach:
    """A passage that proves a Case or answers a Question. Only a Case's has a `level`."""

    about: Case | Question
    hit: Hit
    level: Level | None = None


@dataclass(frozen=True)
class Rules:
    """What fails the check. A rule for a rating or a letter also covers all worse ones."""

    ratings: frozenset[str]
    letters: frozenset[str]
    cases: frozenset[int]
    questions: tuple[Question, ...]

    def fail_grade(self, grade: Grade) -> bool:
        return grade.letter in self.letters

    def breaches(self, engine: Engine, evidence: Evidence) -> list[Breach]:
        """Return the breaches in document order."""
        breaches = [*self._of_cases(engine, evidence), *self._of_questions(engine, evidence)]
        return sorted(breaches, key=lambda b: (b.hit.passage.document, b.hit.passage.start))

    def _of_questions(self, engine: Engine, evidence: Evidence) -> Iterator[Breach]:
        english = evidence.in_english()
        if self.questions and any(english.sentences):
            for question, hits in engine.load_answerer().every_hit(english, self.questions).items():
                yield from (Breach(question, hit) for hit in hits)

    def _of_cases(self, engine: Engine, evidence: Evidence) -> list[Breach]:
        """An experimental Case counts only if named. An experimental language's findings count."""

        def counts(id: int, hit: CaseHit) -> bool:
            language = language_of(evidence.documents[hit.passage.document])
            is_reliable = id in engine.calibration(language).reliable
            return id in self.cases or (is_reliable and engine.catalogue[id].rating in self.ratings)

        found = {
            id: kept
            for id in engine.weigh(evidence.scores, evidence.calibrations)
            if (kept := [hit for hit in evidence.hits[id] if hit.found and counts(id, hit)])
        }
        return [
            Breach(engine.catalogue[id], hit, hit.calibration.level(hit.passage.score))
            for id, hits in engine.every_hit(replace(evidence, hits=found), found).items()
            for hit in hits
            if counts(id, hit)
        ]

    def unchecked(self, languages: Sequence[LanguageRead]) -> Iterator[str]:
        """Say which rules could not have been hit, so that passing them is not taken for a no."""
        for each in languages:
            if self.letters and each.experimental:
                yield f"--fail-on cannot check a grade in {language_name(each.language)}."
            if self.questions and not each.answers_questions:
                yield f"--fail-on cannot check Questions in {language_name(each.language)}."


def parse_rules(
    typed: Iterable[str], checked: Collection[int], questions: Iterable[Question] = ()
) -> Rules:
    """Raise `ValueError` for a rule that is unknown, or that could never be hit.

    A Question whose id is also a rating, a letter or a Case's id is named as "question:ID".
    """
    by_id = {question.id.casefold(): question for question in questions}
    named: list[Question] = []
    ratings, letters, cases = set[str](), set[str](), set[int]()
    for word in (word for rules in typed for word in re.split(r"[\s,]+", rules.strip(" ,"))):
        if word.casefold() in by_id and _has_another_meaning(word, checked):
            raise ValueError(
                f"{word!r} is both a rule and the id of a Question. Write {_QUESTION_PREFIX}{word} "
                "for the Question, or give it another id."
            )
        if word.lower() in _RATINGS:
            ratings.update(_RATINGS[: _RATINGS.index(word.lower()) + 1])
        elif word.upper() in LETTERS:
            letters.update(LETTERS[LETTERS.index(word.upper()) :])
        elif not re.fullmatch("[0-9]{1,9}", word):
            if not (question := by_id.get(word.casefold().removeprefix(_QUESTION_PREFIX))):
                raise ValueError(
                    f"{word!r} is not a rating (blocker, bad, neutral), a grade (A to E), a Case "
                    "id, or the id of a Question in --questions."
                )
            named.append(question)
        elif int(word) in checked:
            cases.add(int(word))
        elif word in by_id:
            named.append(by_id[word])
        else:
            raise ValueError(f"The model does not check Case {word}. See `smallprint cases`.")
    return Rules(
        frozenset(ratings), frozenset(letters), frozenset(cases), tuple(dict.fromkeys(named))
    )


def _has_another_meaning(word: str, checked: Collection[int]) -> bool:
    return word.lower() in _RATINGS or word.upper() in LETTERS or word in map(str, checked)
