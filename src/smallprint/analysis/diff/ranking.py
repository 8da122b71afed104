"""Order edits by importance, and within that by what they do to the user."""

import math
from collections import Counter
from collections.abc import Sequence

from smallprint.analysis.diff.changes import IMPORTANCES, Edit, EditedPassage, FactChange
from smallprint.analysis.diff.draft import NEW, OLD, Draft, Proof
from smallprint.analysis.diff.importance import Assessment, Assessor, telling_facts
from smallprint.text.edits.differences import Difference, spelling
from smallprint.text.edits.meaning import stakes

# An edit's weight is in points. One subject that people mind, in its new words, is one point.
_RATING_POINTS = {"blocker": 8, "bad": 5, "good": 4, "neutral": 1.5}
_FACT_POINTS = {"ai_training": 5, "data_collected": 2, "recipient": 1}
_OTHER_FACT_POINTS = 3
# What counts for less: a benefit, a Case that holds either way, and words that went.
_BENEFIT, _NOT_DECISIVE, _OLD_WORDS = 0.5, 0.4, 0.5


def ranked_edits(drafts: Sequence[Draft]) -> list[Edit]:
    assessor, seen, ranked = Assessor(drafts), Counter[tuple[str, ...]](), []
    for draft in drafts:
        assessment = assessor.assess(draft)
        # A change that is made in many places should not crowd out the others.
        seen[same := tuple(spelling(side) for swap in draft.telling_swaps for side in swap)] += 1
        weight = (assessment.harm + _weight(draft)) / seen[same]
        ranked.append((IMPORTANCES.index(assessment.importance), -weight, _edit(draft, assessment)))
    return [edit for *_, edit in sorted(ranked, key=lambda each: each[:2])]


def _weight(draft: Draft) -> float:
    old, new = ([w for swap in draft.telling_swaps for w in swap[side]] for side in (OLD, NEW))
    words = max(stakes(new), _OLD_WORDS * stakes(old))
    length = math.log1p(max(len(new), _OLD_WORDS * len(old))) / 2
    cases = max(map(_case_points, draft.proofs), default=0)
    return words + length + cases + max(map(_fact_points, telling_facts(draft)), default=0)


def _case_points(proof: Proof) -> float:
    harms = (proof.case.rating == "good") == (proof.side == OLD)
    points = _RATING_POINTS[proof.case.rating] * proof.chance * (0.5 + proof.case.weight / 100)
    return points * (1 if harms else _BENEFIT) * (1 if proof.decisive else _NOT_DECISIVE)


def _fact_points(fact: FactChange) -> float:
    lost_promise = fact.kind == "data_not_collected" or fact.old == "no"
    points = _FACT_POINTS.get(fact.kind, _OTHER_FACT_POINTS)
    return points * (1 if fact.new is not None or lost_promise else _BENEFIT)


def _edit(draft: Draft, assessment: Assessment) -> Edit:
    old, new = (_passage(draft.difference, side) for side in (OLD, NEW))
    proofs = sorted(draft.proofs, key=_case_points, reverse=True)
    return Edit(
        kind="changed" if old and new else "added" if new else "removed",
        old=old,
        new=new,
        cases=tuple(dict.fromkeys(proof.case.id for proof in proofs)),
        facts=tuple(draft.facts),
        importance=assessment.importance,
        reason=assessment.reason,
    )


def _passage(difference: Difference, side: int) -> EditedPassage | None:
    if not (units := difference.sides[side]):
        return None
    first, end = units[0], units[-1].end
    marked = (swap[side] for swap in difference.swaps)
    return EditedPassage(
        document=first.document,
        start=first.start,
        end=end,
        quote=first.text[first.start : end],
        marks=tuple((words[0].start, words[-1].end) for words in marked if words),
        heading=first.heading or None,
        lead_in=(first.sentence and first.sentence.lead_in) or None,
    )
