"""What changed between two versions of a service's documents."""

from dataclasses import dataclass, field
from itertools import chain
from typing import Any

import msgspec

from smallprint.analysis.engine import Engine
from smallprint.analysis.evidence import Evidence, Hit, finding_for
from smallprint.analysis.grade import WeighedCase
from smallprint.cases import RATINGS_WORST_FIRST
from smallprint.model.manifest import CaseCalibration, Manifest
from smallprint.report import Finding, Grade
from smallprint.text.diff import differing_sentences
from smallprint.text.sentences import Sentence

SCHEMA = 1


@dataclass(frozen=True)
class Rewording:
    case_id: int
    old: Finding
    new: Finding


@dataclass(frozen=True)
class Grades:
    old: Grade
    new: Grade


@dataclass(frozen=True)
class Names:
    """What to call each version's documents, in the order of a finding's `document`."""

    old: list[str] = field(default_factory=list)
    new: list[str] = field(default_factory=list)


@dataclass(frozen=True, kw_only=True)
class Changes:
    """`added` points into the new documents, and `removed` into the old.

    The store keeps these as JSON, so a new field needs a default.
    """

    schema: int = SCHEMA
    model: str
    grade: Grades
    added: list[Finding] = field(default_factory=list)
    removed: list[Finding] = field(default_factory=list)
    reworded: list[Rewording] = field(default_factory=list)
    names: Names = field(default_factory=Names)

    def __bool__(self) -> bool:
        return bool(self.added or self.removed or self.reworded)

    def to_dict(self) -> dict[str, Any]:
        return dict(msgspec.to_builtins(self))


def compare(engine: Engine, old: Evidence, new: Evidence) -> Changes:
    """Report only the changes that are explained by changed words.

    A new layout or order also moves scores a little, and that must not be reported as a change.
    """
    manifest = engine.model.manifest
    gone, fresh = differing_sentences([*chain(*old.sentences)], [*chain(*new.sentences)])
    covered = set(engine.covered())
    # Only a second stage reads context, so only then can a change next to a passage matter.
    beside = _beside(old, gone) | _beside(new, fresh) if manifest.second_stage else set()
    edits = [
        _Edit(case, old, new, gone, fresh, beside) for case in manifest.cases if case.id in covered
    ]
    edits.sort(key=lambda edit: RATINGS_WORST_FIRST.index(engine.catalogue[edit.id].rating))
    before = engine.weigh(old.scores)
    after = engine.weigh({edit.id: edit.score_after(manifest) for edit in edits})
    grades = Grades(
        engine.grade(before, complete=old.complete), engine.grade(after, complete=new.complete)
    )
    changes = Changes(model=engine.model.version, grade=grades)
    for edit in edits:
        if edit.gone or edit.fresh:
            _note(changes, edit, before.get(edit.id), after[edit.id])
    return changes


def _beside(evidence: Evidence, changed: set[Sentence]) -> set[str]:
    """Return the texts of the sentences whose heading, row or near neighbours changed."""
    changed_texts = {sentence.text for sentence in changed}
    changed_rows = {sentence.context.row for sentence in changed} - {""}
    return {
        sentence.text
        for sentences in evidence.sentences
        for index, sentence in enumerate(sentences)
        if not changed.isdisjoint(sentences[max(index - 1, 0) : index + 3])
        or not changed_texts.isdisjoint((sentence.context.heading, sentence.context.scope))
        or sentence.context.row in changed_rows
    }


class _Edit:
    """One Case's passages in the old and new versions, and those whose words changed."""

    def __init__(
        self,
        case: CaseCalibration,
        old: Evidence,
        new: Evidence,
        gone: set[Sentence],
        fresh: set[Sentence],
        beside: set[str],
    ) -> None:
        def found(evidence: Evidence) -> list[Hit]:
            hits = evidence.hits.get(case.id, ())
            return [hit for hit in hits if hit.passage.score >= case.threshold]

        def standing(hit: Hit) -> tuple[str, bool]:
            return hit.core.text, case.is_shown(hit.passage.score)

        self.id, self.old, self.new = case.id, found(old), found(new)
        # A passage whose words are the same has still changed if its new context overturns it.
        moved = {*map(standing, self.old)} ^ {*map(standing, self.new)}
        overturned = {text for text, _ in moved} & beside
        self.gone = [hit for hit in self.old if hit.core in gone or hit.core.text in overturned]
        self.fresh = [hit for hit in self.new if hit.core in fresh or hit.core.text in overturned]

    def score_after(self, manifest: Manifest) -> float:
        """The Case's score in the new version. Unchanged passages keep their old scores."""
        remaining = [hit for hit in self.old if hit not in self.gone] + self.fresh
        if self.gone:
            # A removed passage may have hidden the next best one, which a second stage reads
            # closely only once it is the best.
            remaining = self.new if manifest.second_stage else remaining + self.new
        return max((hit.passage.score for hit in remaining), default=0.0)


def _note(changes: Changes, edit: _Edit, before: WeighedCase | None, after: WeighedCase) -> None:
    if not before or not edit.old:
        changes.added.append(finding_for(after, edit.fresh))
    elif not after.level:
        changes.removed.append(finding_for(before, edit.old))
    elif edit.new and (
        (edit.gone and edit.fresh)
        or before.counts_toward_grade != after.counts_toward_grade
        or (after.probability is not None and before.shown != after.shown)
    ):
        was, now = edit.gone or edit.old, edit.fresh or edit.new
        changes.reworded.append(
            Rewording(edit.id, finding_for(before, was), finding_for(after, now))
        )
