"""Compare two versions: their words first, and then what the changed words mean."""

from dataclasses import replace

from smallprint.analysis.diff.cases import case_changes, changed_sentences, hits_by_case
from smallprint.analysis.diff.changes import Changes, Edit, EditedPassage
from smallprint.analysis.engine import Engine
from smallprint.analysis.evidence import Evidence
from smallprint.text.edits.differences import Difference, Version, differences


def compare(engine: Engine, old: Evidence, new: Evidence) -> Changes:
    found = differences(_version(old), _version(new))
    cases = hits_by_case(engine, old, new, changed_sentences(engine, old, new, (set(), set())))
    edits = []
    for each in found:
        was, now = _passage(each, 0, old), _passage(each, 1, new)
        sentences = {unit.sentence for unit in (*each.old, *each.new)}
        ids = (c.case.id for c in cases if any(h.core in sentences for h in c.gone + c.fresh))
        kind = "changed" if was and now else "added" if now else "removed"
        edits.append(Edit(kind=kind, old=was, new=now, cases=tuple(ids)))
    return replace(case_changes(engine, old, new, cases), edits=edits, edit_count=len(edits))


def _version(evidence: Evidence) -> Version:
    texts = (document.text or "" for document in evidence.documents)
    return list(zip(texts, evidence.sentences, strict=True))


def _passage(difference: Difference, side: int, evidence: Evidence) -> EditedPassage | None:
    if not (units := (difference.old, difference.new)[side]):
        return None
    first, end = units[0], units[-1].end
    marked = (swap[side] for swap in difference.swaps)
    return EditedPassage(
        document=first.document,
        start=first.start,
        end=end,
        quote=(evidence.documents[first.document].text or "")[first.start : end],
        marks=tuple((words[0].start, words[-1].end) for words in marked if words),
        heading=first.heading or None,
        lead_in=(first.sentence and first.sentence.lead_in) or None,
    )
