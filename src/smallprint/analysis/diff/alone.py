"""Read each new sentence by itself too.

The second stage doubts a sentence that does not fit its surroundings. A clause that was slipped in
under an unrelated heading is just such a sentence.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace

from smallprint.analysis.diff.draft import NEW, OLD, Draft
from smallprint.analysis.engine import Engine
from smallprint.analysis.evidence import CaseHit, Evidence, case_hit_at
from smallprint.analysis.search import Span
from smallprint.text.context.narrow_groups import is_for_a_narrow_group
from smallprint.text.edits.units import Unit
from smallprint.text.edits.vocabulary import DENIAL, QUALIFIER
from smallprint.text.language import ENGLISH
from smallprint.text.sentences import Sentence

# More changed sentences than this are a new policy, which is not worth reading twice.
_MOST_SENTENCES = 200
_ACCUSING = ("blocker", "bad")
_POINTS_AHEAD = re.compile(r"\b(?:follow(?:ing|s)|below|here (?:is|are))\b|[:?]$", re.IGNORECASE)


def accusations_alone(
    engine: Engine, drafts: Sequence[Draft], old: Evidence, new: Evidence
) -> dict[int, list[CaseHit]]:
    """Return the bad Cases that an added sentence proves alone, and no replaced sentence did."""
    gone = [unit for draft in drafts for unit in draft.difference.old]
    added = [unit for draft in drafts for unit in _wholly_new(draft)]
    is_small = len(gone) + len(added) <= _MOST_SENTENCES
    if not (added and is_small and engine.model.manifest.second_stage):
        return {}
    before = {id for id, hit in _read(engine, gone, old) if hit.found}
    hits = defaultdict[int, list[CaseHit]](list)
    for id, hit in _read(engine, added, new):
        if hit.shown and id not in before:
            hits[id].append(hit)
    return dict(hits)


def with_accusations(new: Evidence, alone: Mapping[int, Sequence[CaseHit]]) -> Evidence:
    """Let a sentence's score alone stand, unless the text around it may qualify it."""
    hits = dict(new.hits)
    for id, own in alone.items():
        known = hits.get(id, [])
        shown = {hit.core for hit in known if hit.shown}
        raised = {h.core: h for h in own if h.core not in shown and not _is_qualified(h.core)}
        if raised:
            ranked = [*raised.values(), *(hit for hit in known if hit.core not in raised)]
            hits[id] = sorted(ranked, key=lambda hit: hit.strength, reverse=True)
    return replace(new, hits=hits)


def _is_qualified(sentence: Sentence) -> bool:
    context = sentence.context
    announcement = context.before if _POINTS_AHEAD.search(context.before) else ""
    above = f"{context.outer_heading} {context.heading} {announcement}"
    return bool(
        is_for_a_narrow_group(context) or DENIAL.search(above) or QUALIFIER.search(context.after)
    )


def _wholly_new(draft: Draft) -> list[Unit]:
    inserted = {word for swap in draft.telling_swaps if not swap[OLD] for word in swap[NEW]}
    return [unit for unit in draft.difference.new if inserted.issuperset(unit.words)]


def _read(
    engine: Engine, units: Collection[Unit], evidence: Evidence
) -> Iterator[tuple[int, CaseHit]]:
    """A lead-in, a table's row and the sentence that limits a section stay with the sentence."""
    places = [
        (unit.document, sentence)
        for unit in units
        if (sentence := unit.sentence)
        and (sentence.language, sentence.context.role) == (ENGLISH, "statement")
    ]
    if not places:
        return
    bare = [
        [s.in_context(replace(s.context, heading="", outer_heading="", before="", after=""))]
        for _, s in places
    ]
    calibrations = engine.calibration(ENGLISH).cases
    accusing = {id for id in engine.covered() if engine.catalogue[id].rating in _ACCUSING}
    for (index, sentence), logits in zip(places, engine.score_spans(bare).tolist(), strict=True):
        for case, logit in zip(engine.model.manifest.cases, logits, strict=True):
            if case.id in accusing:
                document, span = evidence.documents[index], Span(0, 0, logit, 0)
                yield case.id, case_hit_at(index, document, [sentence], span, calibrations[case.id])
