"""Work out which Cases a change of wording gained, lost or reworded."""

from dataclasses import dataclass
from itertools import chain

from smallprint.analysis.diff.changes import Changes, Grades, Rewording
from smallprint.analysis.engine import Engine
from smallprint.analysis.evidence import Evidence, Hit, finding_for
from smallprint.analysis.grade import WeighedCase
from smallprint.cases import RATINGS_WORST_FIRST
from smallprint.model.manifest import CaseCalibration, Manifest
from smallprint.text.diff import differing_sentences
from smallprint.text.sentences import Sentence


@dataclass(frozen=True)
class ChangedSentences:
    """`beside` has the texts of the sentences whose context changed."""

    gone: set[Sentence]
    fresh: set[Sentence]
    beside: set[str]


def changed_sentences(
    engine: Engine, old: Evidence, new: Evidence, excused: tuple[set[Sentence], set[Sentence]]
) -> ChangedSentences:
    """`excused` has each version's sentences whose differences cannot alter their meaning."""
    gone, fresh = differing_sentences([*chain(*old.sentences)], [*chain(*new.sentences)])
    gone, fresh = gone - excused[0], fresh - excused[1]
    # Only a second stage reads context, so only then can a change next to a passage matter.
    in_context = engine.model.manifest.second_stage
    beside = _beside(old, gone) | _beside(new, fresh) if in_context else set()
    return ChangedSentences(gone, fresh, beside)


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


class CaseHits:
    """One Case's passages in the old and new versions, and those whose words changed."""

    def __init__(
        self, case: CaseCalibration, old: Evidence, new: Evidence, changed: ChangedSentences
    ) -> None:
        def found(evidence: Evidence) -> list[Hit]:
            hits = evidence.hits.get(case.id, ())
            return [hit for hit in hits if hit.passage.score >= case.threshold]

        def standing(hit: Hit) -> tuple[str, bool]:
            return hit.core.text, self.shows(hit)

        self.case, self.old, self.new = case, found(old), found(new)
        # A passage whose words are the same has still changed if its new context overturns it.
        moved = {*map(standing, self.old)} ^ {*map(standing, self.new)}
        turned = {text for text, _ in moved} & changed.beside
        self.gone = [h for h in self.old if h.core in changed.gone or h.core.text in turned]
        self.fresh = [h for h in self.new if h.core in changed.fresh or h.core.text in turned]
        self.reworded_from = [hit for hit in self.gone if hit.core in changed.gone]
        self.reworded_to = [hit for hit in self.fresh if hit.core in changed.fresh]

    def shows(self, hit: Hit) -> bool:
        return self.case.is_shown(hit.passage.score)

    def score_after(self, manifest: Manifest) -> float:
        """The Case's score in the new version. Unchanged passages keep their old scores."""
        remaining = [hit for hit in self.old if hit not in self.gone] + self.fresh
        if self.gone:
            # A removed passage may have hidden the next best one, which a second stage reads
            # closely only once it is the best.
            remaining = self.new if manifest.second_stage else remaining + self.new
        return max((hit.passage.score for hit in remaining), default=0.0)

    def is_gained(self) -> bool:
        """Tell whether a new passage proves the Case, and at most a weak older one did."""
        if not (self.old and self.fresh):
            return bool(self.fresh)
        was, now = self.old[0], self.fresh[0]
        if was in self.reworded_from:
            return False
        surer, is_new = now.passage.score > was.passage.score, now in self.reworded_to
        if not self.shows(was):
            return self.shows(now) or (surer and is_new)
        level = self.case.level(was.passage.score)
        outdone = level == "possible" or (level == "likely" and surer)
        return outdone and is_new and self.shows(now) and not self.reworded_from


def hits_by_case(
    engine: Engine, old: Evidence, new: Evidence, changed: ChangedSentences
) -> list[CaseHits]:
    """Return the Cases that reports cover, worst first."""
    covered = set(engine.covered())
    cases = [case for case in engine.model.manifest.cases if case.id in covered]
    cases.sort(key=lambda case: RATINGS_WORST_FIRST.index(engine.catalogue[case.id].rating))
    return [CaseHits(case, old, new, changed) for case in cases]


def case_changes(engine: Engine, old: Evidence, new: Evidence, cases: list[CaseHits]) -> Changes:
    """Report only the changes that are explained by changed words.

    A new layout or order also moves scores a little, and that must not be reported as a change.
    """
    before = engine.weigh(old.scores)
    after = engine.weigh({hits.case.id: hits.score_after(engine.model.manifest) for hits in cases})
    grades = Grades(
        engine.grade(before, complete=old.complete), engine.grade(after, complete=new.complete)
    )
    changes = Changes(model=engine.model.version, grade=grades)
    for hits in cases:
        id = hits.case.id
        if hits.is_gained():
            changes.added.append(finding_for(after[id], hits.fresh))
        elif hits.gone and not after[id].level:
            changes.removed.append(finding_for(before[id], hits.old))
        elif hits.reworded_from and hits.reworded_to:
            changes.reworded.append(_rewording(hits, before[id], after[id]))
        elif hits.gone and before[id].shown and not after[id].shown:
            changes.removed.append(finding_for(before[id], hits.gone))
    return changes


def _rewording(hits: CaseHits, before: WeighedCase, after: WeighedCase) -> Rewording:
    old, new = finding_for(before, hits.reworded_from), finding_for(after, hits.reworded_to)
    return Rewording(hits.case.id, old, new)
