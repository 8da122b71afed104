"""Compare two versions: their words first, and then what the changed words mean."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain

from smallprint.analysis.diff.alone import accusations_alone, with_accusations
from smallprint.analysis.diff.attribution import (
    attribute_cases,
    attribute_facts,
    attribute_possible_cases,
)
from smallprint.analysis.diff.cases import case_changes, changed_sentences, hits_by_case
from smallprint.analysis.diff.changes import Changes, Languages
from smallprint.analysis.diff.draft import NEW, OLD, Draft
from smallprint.analysis.diff.importance import could_change_a_case
from smallprint.analysis.diff.ranking import ranked_edits
from smallprint.analysis.engine import Engine
from smallprint.analysis.evidence import Evidence, language_of
from smallprint.text.edits.differences import Version, differences, spelling
from smallprint.text.edits.minor import trivialities
from smallprint.text.sentences import Sentence


def compare(engine: Engine, old: Evidence, new: Evidence) -> Changes:
    drafts = [Draft(each, trivialities(each)) for each in differences(_version(old), _version(new))]
    alone = accusations_alone(engine, drafts, old, new)
    new = with_accusations(new, alone)
    changed = changed_sentences(engine, old, new, _excused(drafts, old, new), _idle(drafts))
    cases = hits_by_case(engine, old, new, changed)
    changes = case_changes(engine, old, new, cases)
    if drafts:
        attribute_cases(drafts, cases, changes, engine.catalogue)
        attribute_possible_cases(drafts, alone, engine.catalogue)
        attribute_facts(drafts, old, new)
    languages = Languages(*([*map(language_of, side.documents)] for side in (old, new)))
    return replace(changes, languages=languages, edits=ranked_edits(drafts), edit_count=len(drafts))


def _version(evidence: Evidence) -> Version:
    texts = (document.text or "" for document in evidence.documents)
    return list(zip(texts, evidence.sentences, strict=True))


def _idle(drafts: Sequence[Draft]) -> set[Sentence]:
    idle = (draft.difference for draft in drafts if not could_change_a_case(draft))
    return {unit.sentence for each in idle for unit in chain(*each.sides) if unit.sentence}


def _excused(
    drafts: Sequence[Draft], old: Evidence, new: Evidence
) -> tuple[set[Sentence], set[Sentence]]:
    """Return the sentences that cannot have gained or lost a Case, though their scores may move.

    They differ only in something minor, such as a link's label.
    """
    if not any(d.telling_swaps or not all(d.difference.sides) for d in drafts):
        return {*chain(*old.sentences)}, {*chain(*new.sentences)}
    excused: tuple[set[Sentence], set[Sentence]] = set(), set()
    for draft in (draft for draft in drafts if any(draft.trivialities)):
        rests = _without_minor_words(draft, OLD), _without_minor_words(draft, NEW)
        for side, other in ((OLD, NEW), (NEW, OLD)):
            excused[side].update(
                s for s, rest in rests[side].items() if rest in rests[other].values()
            )
    return excused


def _without_minor_words(draft: Draft, side: int) -> dict[Sentence, str]:
    minor = {word for swap in draft.difference.swaps for word in swap[side]}
    minor -= {word for swap in draft.telling_swaps for word in swap[side]}
    return {
        unit.sentence: spelling([word for word in unit.words if word not in minor])
        for unit in draft.difference.sides[side]
        if unit.sentence
    }
