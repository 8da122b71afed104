"""Decide how important an edit is, and say why."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from smallprint.analysis.diff.changes import FactChange, Importance
from smallprint.analysis.diff.draft import NEW, OLD, Draft
from smallprint.text.edits import meaning
from smallprint.text.edits.differences import Difference
from smallprint.text.edits.units import Word
from smallprint.text.edits.vocabulary import WEIGHTY
from smallprint.text.markup import clean

_MINOR_REASONS = {
    "date": "A date",
    "contact": "Contact details",
    "link": "A link's label",
    "name": "A name",
    "spelling": "Spelling",
}
_MINOR_FACTS = frozenset({"updated", "privacy_contact"})
_REFUSALS_TO_TRAIN, _TRAINING = frozenset({"no", "opt_in"}), frozenset({"yes", "opt_out"})
_CAME_OR_WENT = ("removed", "added")
# Fewer words than this are a heading, a label or a turn of phrase.
_CLAUSE_WORDS, _ITEM_WORDS = 10, 5
_REWRITTEN_SHARE = 1 / 3


class Assessment(NamedTuple):
    """`harm` raises an edit above the others of its importance."""

    importance: Importance
    reason: str
    harm: float = 0


class Assessor:
    """It sees all the edits, because a promise can go in one place and return in another."""

    def __init__(self, drafts: Sequence[Draft]) -> None:
        denials = (each for draft in drafts for each in meaning.denials(draft.difference.new))
        self._still_denied = {stem for each in denials for stem in each.promised}
        facts = (fact for draft in drafts for fact in draft.facts if fact.kind == "ai_training")
        self._refused_to_train = any(fact.old in _REFUSALS_TO_TRAIN for fact in facts)

    def assess(self, draft: Draft) -> Assessment:
        """The checks run from the most important down, and the first that applies decides."""
        for check in (self._reversals, _cases_and_facts, _minor, self._duties, _clauses):
            if assessment := next(check(draft), None):
                return assessment
        return Assessment("rewording", "Reworded")

    def _reversals(self, draft: Draft) -> Iterator[Assessment]:
        reversed_promise = Assessment("reversal", "A promise was reversed", 6)
        if self._refused_to_train and any(map(_starts_training, draft.facts)):
            yield reversed_promise
        shown = [proof for proof in draft.proofs if proof.shown]
        now = {proof.case.id for proof in shown if proof.side == NEW}
        for was in (proof.case for proof in shown if proof.side == OLD):
            if was.rating == "good" and was.opposites & now and was.id not in now:
                yield reversed_promise
        if turned := meaning.turned_denial(draft.difference):
            swap, ends_a_promise = turned
            if ends_a_promise:
                yield reversed_promise
            yield Assessment("reversal", f"Turned round: {_was_and_is(draft.difference, *swap)}")
        lost = (proof for proof in shown if proof.decisive and proof.side == OLD)
        loses_a_good_case = any(proof.case.rating == "good" for proof in lost)
        if (loses_a_good_case and self._drops_a_promise(draft)) or any(
            map(_stops_refusing, draft.facts)
        ):
            yield Assessment("reversal", "A promise was withdrawn", 3)

    def _drops_a_promise(self, draft: Draft) -> bool:
        return any(
            denial.is_promise and self._still_denied.isdisjoint(denial.promised)
            for denial in meaning.changed_denials(draft.difference, OLD)
        )

    def _duties(self, draft: Draft) -> Iterator[Assessment]:
        difference = draft.difference
        if self._drops_a_promise(draft):
            yield Assessment("case_or_fact", "A promise was removed", 3)
        if not (difference.old and difference.new):
            return
        for swap in draft.telling_swaps:
            if quantities := meaning.changed_number(difference, swap):
                reason = f"A number changed: {_was_and_is(difference, *quantities)}"
                yield Assessment("number_or_duty", reason, 2)
        for swap in filter(meaning.changes_a_duty, draft.telling_swaps):
            reason = f"A duty or permission changed: {_was_and_is(difference, *swap)}"
            yield Assessment("number_or_duty", reason, 2 * bool(swap.old and swap.new))
        if found := meaning.one_sided_word(difference):
            side, word = found
            words = _was_and_is(difference, *(([word], []) if side == OLD else ([], [word])))
            yield Assessment("number_or_duty", f"A duty or permission changed: {words}", 1)


def _starts_training(fact: FactChange) -> bool:
    return fact.kind == "ai_training" and fact.new in _TRAINING and fact.old not in _TRAINING


def _stops_refusing(fact: FactChange) -> bool:
    return fact.kind == "ai_training" and fact.old in _REFUSALS_TO_TRAIN and fact.new is None


def telling_facts(draft: Draft) -> list[FactChange]:
    return [fact for fact in draft.facts if fact.kind not in _MINOR_FACTS]


def _cases_and_facts(draft: Draft) -> Iterator[Assessment]:
    sides = {proof.side for proof in draft.proofs if proof.decisive and proof.shown}
    if sides and could_change_a_case(draft):
        verbs = " and one ".join(("lost", "gained")[side] for side in sorted(sides, reverse=True))
        yield Assessment("case_or_fact", f"A Case was {verbs}")
    for fact in telling_facts(draft):
        verb = "was gained" if fact.old is None else "was lost" if fact.new is None else "changed"
        yield Assessment("case_or_fact", f"A fact {verb}")


def could_change_a_case(draft: Draft) -> bool:
    """A few idle words can tip a score over its threshold, but they change nothing for the user."""
    difference = draft.difference
    marked = [word for swap in draft.telling_swaps for side in swap for word in side]
    length = sum(len(unit.words) for units in difference.sides for unit in units)
    return (
        not all(difference.sides)
        or len(marked) >= _REWRITTEN_SHARE * length
        or meaning.stakes(marked) > 0
        or any(word.key in WEIGHTY for word in marked)
    )


def _minor(draft: Draft) -> Iterator[Assessment]:
    if not draft.telling_swaps:
        yield Assessment("minor", _MINOR_REASONS[next(filter(None, draft.trivialities))])


def _clauses(draft: Draft) -> Iterator[Assessment]:
    difference = draft.difference
    if difference.old and difference.new:
        went, came = (sum(len(swap[side]) for swap in draft.telling_swaps) for side in (OLD, NEW))
        if min(went, came) >= _CLAUSE_WORDS:
            yield Assessment("clause", "A clause was rewritten")
        if max(went, came) >= _CLAUSE_WORDS:
            yield Assessment("clause", f"A clause was {'extended' if came > went else 'cut short'}")
        return
    units, verb = difference.new or difference.old, _CAME_OR_WENT[bool(difference.new)]
    words = [word for unit in units for word in unit.words]
    if all(unit.sentence and unit.sentence.context.role == "heading" for unit in units):
        yield Assessment("rewording", f"A heading was {verb}")
    if len(words) < _ITEM_WORDS and not (meaning.stakes(words) or draft.proofs):
        yield Assessment("rewording", f"A short line was {verb}")
    yield Assessment("clause", f"A clause was {verb}")


def _was_and_is(difference: Difference, old: Sequence[Word], new: Sequence[Word]) -> str:
    if old and new:
        return f"{_quoted(difference, OLD, old)} is now {_quoted(difference, NEW, new)}"
    side = NEW if new else OLD
    return f"{_quoted(difference, side, new or old)} was {_CAME_OR_WENT[side]}"


def _quoted(difference: Difference, side: int, words: Sequence[Word], most: int = 6) -> str:
    text = clean(difference.sides[side][0].text[words[0].start : words[:most][-1].end])
    return f"“{text}{')' * (text.count('(') > text.count(')'))}{'…' * (len(words) > most)}”"
