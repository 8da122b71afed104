"""Describe changes in plain words, for use by web pages, feeds and the terminal."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from smallprint.analysis.diff import Changes, Edit, Names, Rewording
from smallprint.render.certainty import grade_words, sureness
from smallprint.render.edits import edit_tally
from smallprint.render.outline import printable, quoted, under
from smallprint.report import Finding

_KINDS = ("gained", "lost", "reworded")


@dataclass(frozen=True)
class ChangedCase:
    """`kind` is "gained", "lost" or "reworded". A document is named only if there are several."""

    kind: str
    finding: Finding
    old_quote: str | None = None
    new_quote: str | None = None
    old_document: str = ""
    new_document: str = ""

    @property
    def uncounted(self) -> bool:
        return self.finding.rating != "neutral" and not self.finding.counts_toward_grade

    @property
    def remarks(self) -> str:
        sure = sureness(self.finding.probability, self.finding.level)
        return ", ".join(filter(None, (sure, "not counted" * self.uncounted, under(self.finding))))

    def is_quoted_in(self, edit: Edit) -> bool:
        ours, theirs = self.finding, edit.new if self.new_quote else edit.old
        if not theirs or theirs.document != ours.document:
            return False
        return theirs.start < ours.end and ours.start < theirs.end


def changed_cases(changes: Changes, *, shown: bool = True) -> list[ChangedCase]:
    """Return the changes that a reader is told of, or else the unsure ones."""
    cases = [
        *(_changed("gained", None, finding, changes.names) for finding in changes.added),
        *(_changed("lost", finding, None, changes.names) for finding in changes.removed),
        *(_reworded(rewording, changes.names) for rewording in changes.reworded),
    ]
    return sorted(
        (case for case in cases if case.finding.shown == shown), key=lambda c: _KINDS.index(c.kind)
    )


def _changed(kind: str, old: Finding | None, new: Finding | None, names: Names) -> ChangedCase:
    several = max(len(names.old), len(names.new)) > 1
    return ChangedCase(
        kind,
        next(filter(None, (new, old))),
        quoted(old) if old else None,
        quoted(new) if new else None,
        printable(names.old[old.document]) if old and several else "",
        printable(names.new[new.document]) if new and several else "",
    )


def _reworded(rewording: Rewording, names: Names) -> ChangedCase:
    """If only one side is shown, a reader sees the Case come or go.

    The exception is a Case that counts on the other side too, because of another passage.
    """
    old, new = rewording.old, rewording.new
    if old.shown == new.shown:
        return _changed("reworded", old, new, names)
    if new.shown:
        return _changed("reworded" if old.counts_toward_grade else "gained", None, new, names)
    return _changed("reworded" if new.counts_toward_grade else "lost", old, None, names)


def summary(changes: Changes) -> str:
    counts = Counter(case.kind for case in changed_cases(changes))
    cases = ", ".join(f"{count} Case{'s' * (count > 1)} {kind}" for kind, count in counts.items())
    nothing = "No Case changed" + " for sure" * changes.touches_cases
    nothing += ", but the wording did" * bool(changes.edits)
    old, new = grade_words(changes.grade.old), grade_words(changes.grade.new)
    # "From C to B to D" could not be read.
    effect = f"was {old or 'none'}, and is now {new or 'none'}" if old != new else f"stays {old}"
    grade = f"The provisional grade {effect}." if old or new else ""
    news = (f"{cases}.", edit_tally(changes)) if cases else (edit_tally(changes), f"{nothing}.")
    return " ".join(filter(None, (*news, grade)))


def cases_by_edit(changes: Changes) -> dict[Edit | None, list[ChangedCase]]:
    """Give each shown change of a Case to the edit that made it, or to None if none is listed."""
    by_edit = defaultdict[Edit | None, list[ChangedCase]](list)
    for case in changed_cases(changes):
        edits = [edit for edit in changes.edits if case.finding.case_id in edit.cases]
        by_edit[max(edits, key=case.is_quoted_in, default=None)].append(case)
    return dict(by_edit)
