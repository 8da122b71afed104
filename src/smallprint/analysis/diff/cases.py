"""Work out which Cases a change of wording gained, lost or reworded."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

from smallprint.analysis.diff.changes import Changes, Grades, Rewording
from smallprint.analysis.engine import Engine
from smallprint.analysis.evidence import CaseHit, Evidence, finding_for
from smallprint.analysis.grade import WeighedCase
from smallprint.cases import RATINGS_WORST_FIRST
from smallprint.text.diff import differing_sentences
from smallprint.text.edits.vocabulary import QUALIFIER
from smallprint.text.language import ENGLISH
from smallprint.text.sentences import Sentence


@dataclass(frozen=True)
class ChangedSentences:
    """`beside` has the texts of the sentences whose context changed.

    `idle` has the sentences of the edits that changed only a few words of no weight.
    """

    gone: set[Sentence]
    fresh: set[Sentence]
    beside: set[str]
    idle: set[Sentence]


def changed_sentences(
    engine: Engine,
    old: Evidence,
    new: Evidence,
    excused: tuple[set[Sentence], set[Sentence]],
    idle: set[Sentence],
) -> ChangedSentences:
    """`excused` has each version's sentences whose differences cannot alter their meaning."""
    gone, fresh = differing_sentences([*chain(*old.sentences)], [*chain(*new.sentences)])
    gone, fresh = gone - excused[0], fresh - excused[1]
    # Only a second stage reads context, so only then can a change next to a passage matter.
    in_context = _reads_context(engine, new)
    beside = _beside(old, gone) | _beside(new, fresh) if in_context else set()
    return ChangedSentences(gone, fresh, beside, idle)


def _reads_context(engine: Engine, evidence: Evidence) -> bool:
    return engine.models.manifest(evidence.main_language).second_stage is not None


def _beside(evidence: Evidence, changed: set[Sentence]) -> set[str]:
    """Return the texts of the sentences whose heading, row or near neighbours changed."""
    changed_texts = {sentence.text for sentence in changed}
    # Any new neighbour moves a score, but most say nothing about the sentence beside them.
    qualifying = {s for s in changed if s.language != ENGLISH or QUALIFIER.search(s.text)}
    changed_rows = {sentence.context.row for sentence in changed} - {""}
    return {
        sentence.text
        for sentences in evidence.sentences
        for index, sentence in enumerate(sentences)
        if not qualifying.isdisjoint(sentences[max(index - 1, 0) : index + 3])
        or not changed_texts.isdisjoint((sentence.context.heading, sentence.context.scope))
        or sentence.context.row in changed_rows
    }


class CaseHits:
    """One Case's passages in the old and new versions, and those whose words changed."""

    def __init__(
        self,
        case_id: int,
        old: Sequence[CaseHit],
        new: Sequence[CaseHit],
        changed: ChangedSentences,
    ) -> None:
        def standing(hit: CaseHit) -> tuple[str, bool]:
            return hit.core.text, hit.shown

        self.case_id = case_id
        self.old, self.new = ([hit for hit in side if hit.found] for side in (old, new))
        # A passage whose words are the same has still changed if its new context overturns it.
        moved = {*map(standing, self.old)} ^ {*map(standing, self.new)}
        turned = {text for text, _ in moved} & changed.beside
        self.gone = [h for h in self.old if h.core in changed.gone or h.core.text in turned]
        self.fresh = [h for h in self.new if h.core in changed.fresh or h.core.text in turned]
        # The Case is found either way, and idle words only tipped it into or out of being shown.
        both = [*self.gone, *self.fresh]
        tipped = self.gone and self.fresh and self.gone[0].shown != self.fresh[0].shown
        if tipped and changed.idle.issuperset(hit.core for hit in both):
            self.gone, self.fresh = [], []
        self.reworded_from = [hit for hit in self.gone if hit.core in changed.gone]
        self.reworded_to = [hit for hit in self.fresh if hit.core in changed.fresh]

    def best_after(self, in_context: bool) -> CaseHit | None:
        """The Case's best passage in the new version. Unchanged passages keep their old scores."""
        remaining = [hit for hit in self.old if hit not in self.gone] + self.fresh
        if self.gone:
            # A removed passage may have hidden the next best one, which a second stage reads
            # closely only once it is the best.
            remaining = self.new if in_context else remaining + self.new
        return max(remaining, key=lambda hit: hit.strength, default=None)

    def is_gained(self) -> bool:
        """Tell whether a new passage proves the Case, and at most a weak older one did."""
        if not (self.old and self.fresh):
            return bool(self.fresh)
        was, now = self.old[0], self.fresh[0]
        if was in self.reworded_from:
            return False
        surer, is_new = now.strength > was.strength, now in self.reworded_to
        if not was.shown:
            return now.shown or (surer and is_new)
        level = was.calibration.level(was.passage.score)
        outdone = level == "possible" or (level == "likely" and surer)
        return outdone and is_new and now.shown and not self.reworded_from


def hits_by_case(
    engine: Engine, old: Evidence, new: Evidence, changed: ChangedSentences
) -> list[CaseHits]:
    """Return the Cases that reports cover, worst first."""
    languages = dict.fromkeys([new.main_language, *new.languages, *old.languages])
    covered = {language: set(engine.covered(language=language)) for language in languages}
    before, after = old.hits_for(covered), new.hits_for(covered)
    ids = sorted(set[int]().union(*covered.values()))
    ids.sort(key=lambda id: RATINGS_WORST_FIRST.index(engine.catalogue[id].rating))
    return [CaseHits(id, before.get(id, ()), after.get(id, ()), changed) for id in ids]


def case_changes(engine: Engine, old: Evidence, new: Evidence, cases: list[CaseHits]) -> Changes:
    """Report only the changes that are explained by changed words.

    A new layout or order also moves scores a little, and that must not be reported as a change.
    """
    language, in_context = new.main_language, _reads_context(engine, new)
    best = {hits.case_id: hit for hits in cases if (hit := hits.best_after(in_context))}
    before = engine.weigh(old.scores, old.calibrations)
    after = engine.weigh(
        {id: hit.passage.score for id, hit in best.items()},
        {id: hit.calibration for id, hit in best.items()},
    )
    grades = Grades(
        engine.grade(before, complete=old.complete, language=language),
        engine.grade(after, complete=new.complete, language=language),
    )
    changes = Changes(model=engine.models[language].version, grade=grades)
    for hits in cases:
        id = hits.case_id
        if hits.is_gained():
            changes.added.append(finding_for(after[id], hits.fresh))
        elif hits.gone and id not in after:
            changes.removed.append(finding_for(before[id], hits.old))
        elif hits.reworded_from and hits.reworded_to:
            changes.reworded.append(_rewording(hits, before[id], after[id]))
        elif hits.gone and before[id].shown and not after[id].shown:
            changes.removed.append(finding_for(before[id], hits.gone))
    return changes


def _rewording(hits: CaseHits, before: WeighedCase, after: WeighedCase) -> Rewording:
    old, new = finding_for(before, hits.reworded_from), finding_for(after, hits.reworded_to)
    return Rewording(hits.case_id, old, new)
