"""Describe changes in plain text, for use by web pages, feeds and the terminal."""

from collections import Counter
from dataclasses import dataclass

from smallprint.analysis.diff import Changes
from smallprint.render.outline import quoted
from smallprint.report import Finding, Grade


@dataclass(frozen=True)
class ChangedCase:
    """`kind` is "gained", "lost" or "reworded"."""

    kind: str
    finding: Finding
    old_quote: str | None = None
    new_quote: str | None = None

    @property
    def remarks(self) -> str:
        uncounted = self.finding.rating != "neutral" and not self.finding.counts_toward_grade
        return f"{self.finding.level}{', not counted' * uncounted}"


def changed_cases(changes: Changes) -> list[ChangedCase]:
    return [
        *(ChangedCase("gained", finding, new_quote=quoted(finding)) for finding in changes.added),
        *(ChangedCase("lost", finding, old_quote=quoted(finding)) for finding in changes.removed),
        *(ChangedCase("reworded", r.new, quoted(r.old), quoted(r.new)) for r in changes.reworded),
    ]


def summary(changes: Changes) -> str:
    counts = Counter(case.kind for case in changed_cases(changes))
    cases = ", ".join(f"{count} Case{'s' * (count > 1)} {kind}" for kind, count in counts.items())
    old, new = changes.grade.old.letter, changes.grade.new.letter
    effect = f"goes from {old or 'none'} to {new or 'none'}" if old != new else f"stays {old}"
    return (f"{cases}." if cases else "No Case changed.") + (
        f" The provisional grade {effect}." if old or new else ""
    )


def change_lines(changes: Changes) -> list[str]:
    lines = [summary(changes)]
    for case in changed_cases(changes):
        finding = case.finding
        lines += [
            "",
            f"{case.kind.capitalize()}: {finding.title} ({finding.rating}, {case.remarks})",
        ]
        quotes = (("-", case.old_quote), ("+", case.new_quote))
        lines += [f"  {sign} {quote}" for sign, quote in quotes if quote]
    if changes.grade.old != changes.grade.new:
        lines += ["", f"Counted: {_counts(changes.grade.old)}; now {_counts(changes.grade.new)}."]
    return lines


def _counts(grade: Grade) -> str:
    return (
        f"{grade.blocker} blocker{'s' * (grade.blocker != 1)}, {grade.bad} bad, {grade.good} good"
    )
