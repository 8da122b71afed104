"""Describe changes in plain text, for use by web pages, feeds and the terminal."""

from collections import Counter
from dataclasses import dataclass

from smallprint.analysis.diff import Changes, Names, Rewording
from smallprint.render.certainty import grade_words, left_out_words, sureness
from smallprint.render.outline import UNSURE_WARNING, printable, quoted, under
from smallprint.report import Finding, Grade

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
    def remarks(self) -> str:
        uncounted = self.finding.rating != "neutral" and not self.finding.counts_toward_grade
        sure = sureness(self.finding.probability, self.finding.level)
        return ", ".join(filter(None, (sure, "not counted" * uncounted, under(self.finding))))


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
    nothing = "No Case changed for sure" if changes.touches_cases else "No Case changed"
    old, new = grade_words(changes.grade.old), grade_words(changes.grade.new)
    # "From C to B to D" could not be read.
    effect = f"was {old or 'none'}, and is now {new or 'none'}" if old != new else f"stays {old}"
    return f"{cases or nothing}." + (f" The provisional grade {effect}." if old or new else "")


def change_lines(changes: Changes, *, unsure: bool = False, hint: str = "") -> list[str]:
    """`hint` says how to see the unsure changes, if they are left out."""
    lines = [summary(changes), *_case_lines(changed_cases(changes))]
    if (others := changed_cases(changes, shown=False)) and unsure:
        lines += ["", f"Unsure changes ({len(others)}). {UNSURE_WARNING}", *_case_lines(others)]
    elif others:
        lines += ["", f"{left_out_words(len(others), 'change')} {hint}".rstrip()]
    if (old := _counts(changes.grade.old)) != (new := _counts(changes.grade.new)):
        lines += ["", f"Counted: {old}; now {new}."]
    return lines


def _case_lines(cases: list[ChangedCase]) -> list[str]:
    lines = []
    for case in cases:
        finding = case.finding
        lines += [
            "",
            f"{case.kind.capitalize()}: {finding.title} ({finding.rating}, {case.remarks})",
        ]
        sides = (("-", case.old_quote, case.old_document), ("+", case.new_quote, case.new_document))
        lines += [
            f"  {sign} {quote}{name and f' (in {name})'}" for sign, quote, name in sides if quote
        ]
    return lines


def _counts(grade: Grade) -> str:
    return (
        f"{grade.blocker} blocker{'s' * (grade.blocker != 1)}, {grade.bad} bad, {grade.good} good"
    )
