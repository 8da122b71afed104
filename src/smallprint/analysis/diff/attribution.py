"""Give each changed Case and Fact to the edit that explains it."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from smallprint.analysis.diff.cases import CaseHits
from smallprint.analysis.diff.changes import Changes, FactChange
from smallprint.analysis.diff.draft import NEW, OLD, Draft, Places, Proof
from smallprint.analysis.evidence import CaseHit, Evidence, Hit
from smallprint.analysis.facts.extraction import facts_in
from smallprint.cases import Catalogue
from smallprint.report import Fact

# A service has many of these at once, so a new value does not replace an old one.
_LISTS = frozenset({"data_collected", "data_not_collected", "recipient"})
_CONTEXT_CHARS, _NEIGHBOUR_CHARS = 5_000, 500
_EVEN_CHANCE = 0.5


def attribute_cases(
    drafts: Sequence[Draft], cases: Sequence[CaseHits], changes: Changes, catalogue: Catalogue
) -> None:
    places = Places(drafts, OLD), Places(drafts, NEW)
    decisive = {(OLD, f.case_id): (f.document, f.start) for f in changes.lost}
    decisive |= {(NEW, f.case_id): (f.document, f.start) for f in changes.gained}
    for hits in cases:
        for side, changed in enumerate((hits.gone, hits.fresh)):
            for hit in changed:
                if draft := _explaining(hit, places[side], side):
                    score, place = hit.passage.score, (hit.passage.document, hit.passage.start)
                    chance = hit.calibration.probability(score) or score
                    decides = decisive.get((side, hits.case_id)) == place
                    case = catalogue[hits.case_id]
                    draft.proofs.append(Proof(case, side, chance, hit.shown, decides))


def attribute_possible_cases(
    drafts: Sequence[Draft], alone: Mapping[int, Sequence[CaseHit]], catalogue: Catalogue
) -> None:
    """Name the Cases that a new sentence would prove, were it not for its surroundings."""
    places = Places(drafts, NEW)
    for id, hits in alone.items():
        for hit in hits:
            for draft in places.within(hit.passage.document, hit.core.start, hit.core.end):
                draft.proofs.append(Proof(catalogue[id], NEW, _EVEN_CHANCE, False, False))


def _explaining(hit: Hit, places: Places, side: int) -> Draft | None:
    """Return the edit of the sentence, else of its lead-in or heading, else of a neighbour."""
    document, core = hit.passage.document, hit.core
    if own := places.within(document, core.start, core.end):
        return own[0]
    above = f"{core.lead_in} {core.context.heading}"
    for draft in reversed(places.within(document, core.start - _CONTEXT_CHARS, core.start)):
        if any(u.sentence and u.sentence.text in above for u in draft.difference.sides[side]):
            return draft
    near = places.within(document, core.start - _NEIGHBOUR_CHARS, core.end + _NEIGHBOUR_CHARS)
    return min(
        (draft for draft in near if draft.telling_swaps),
        key=lambda draft: abs(draft.difference.sides[side][0].start - core.start),
        default=None,
    )


def attribute_facts(drafts: Sequence[Draft], old: Evidence, new: Evidence) -> None:
    """A Fact counts only if its quote was edited, so that a new layout changes none."""
    facts = [facts_in(each.documents, each.sentences) for each in (old, new)]
    quoted = defaultdict[Draft, tuple[list[Fact], list[Fact]]](lambda: ([], []))
    for side, own in enumerate(facts):
        places = Places(drafts, side)
        for fact in own:
            for draft in places.within(fact.document, fact.start, fact.end)[-1:]:
                quoted[draft][side].append(fact)
    stated = [{(fact.kind, fact.value) for fact in own} for own in facts]
    lasting = stated[OLD] & stated[NEW]
    for draft, (before, after) in quoted.items():
        draft.facts += dict.fromkeys(
            change
            for change in _fact_changes(before, after)
            if (change.old is not None and change.new is not None)
            or (change.kind, change.new if change.old is None else change.old) not in lasting
        )


def _fact_changes(before: Sequence[Fact], after: Sequence[Fact]) -> Iterator[FactChange]:
    kept = {(f.kind, f.value) for f in before} & {(f.kind, f.value) for f in after}
    lost = [fact for fact in before if (fact.kind, fact.value) not in kept]
    for fact in (fact for fact in after if (fact.kind, fact.value) not in kept):
        was = next((f for f in lost if f.kind == fact.kind and f.kind not in _LISTS), None)
        if was:
            lost.remove(was)
        yield FactChange(fact.kind, was.value if was else None, fact.value, fact.subject)
    yield from (FactChange(fact.kind, fact.value, None, fact.subject) for fact in lost)
