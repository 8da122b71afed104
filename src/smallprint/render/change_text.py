"""Changes in a terminal or a message. Colour only repeats what the brackets say."""

from collections.abc import Iterator, Sequence

from rich.text import Text

from smallprint.analysis.diff import Changes, Edit, EditedPassage, Names
from smallprint.render.certainty import left_out_words, sureness
from smallprint.render.diff import ChangedCase, cases_by_edit, changed_cases, summary
from smallprint.render.edits import counted, fact_change_words, folded, pieces, place_words
from smallprint.render.outline import UNSURE_WARNING, printable
from smallprint.report import Grade

# The brackets are those of `git diff --word-diff`.
_MARKS = {"-": ("[-", "-]", "red"), "+": ("{+", "+}", "green")}


def change_text(
    changes: Changes,
    *,
    unsure: bool = False,
    minor: bool = False,
    hints: tuple[str, str] = ("", ""),
    headline: str = "",
) -> Text:
    """`hints` say how to see the unsure changes and the minor edits, if they are left out.

    `headline` stands in place of the summary.
    """
    cases = cases_by_edit(changes)
    hidden = set() if minor else set(folded(changes.edits)) - cases.keys()
    lines = [Text(printable(headline) or summary(changes), "bold")]
    for edit in (edit for edit in changes.edits if edit not in hidden):
        lines += _edit_lines(edit, cases.get(edit, ()), changes.names)
    plain = _case_lines(cases.get(None, ()))
    if hidden:
        reasons = ", ".join(dict.fromkeys(sorted(edit.reason.lower() for edit in hidden)))
        plain += ["", f"Folded: {counted(len(hidden), 'minor edit')} ({reasons}). {hints[1]}"]
    if unlisted := (changes.edit_count or 0) - len(changes.edits):
        plain += ["", f"Not listed: {counted(unlisted, 'less important edit')}."]
    if (others := changed_cases(changes, shown=False)) and unsure:
        plain += ["", f"Unsure changes ({len(others)}). {UNSURE_WARNING}", *_case_lines(others)]
    elif others:
        plain += ["", f"{left_out_words(len(others), 'change')} {hints[0]}"]
    if (old := _counts(changes.grade.old)) != (new := _counts(changes.grade.new)):
        plain += ["", f"Counted: {old}; now {new}."]
    return Text("\n").join([*lines, *(Text(printable(line.rstrip())) for line in plain)])


def _edit_lines(edit: Edit, cases: Sequence[ChangedCase], names: Names) -> Iterator[Text]:
    yield Text()
    place = place_words(edit, names)
    yield Text.assemble((printable(edit.reason), "bold"), place and f", {place}")
    for case in cases:
        finding = case.finding
        sure = sureness(finding.probability, finding.level)
        remarks = ", ".join(filter(None, (finding.rating, sure, "not counted" * case.uncounted)))
        yield Text(f"  {case.kind.capitalize()}: {finding.title} ({remarks})")
    yield from (Text(f"  {fact_change_words(fact)}") for fact in edit.facts)
    for sign, passage in (("-", edit.old), ("+", edit.new)):
        if passage:
            yield _passage_line(sign, passage, marked=edit.kind == "changed")


def _passage_line(sign: str, passage: EditedPassage, *, marked: bool) -> Text:
    opening, closing, colour = _MARKS[sign]
    line = Text.assemble("  ", (sign, colour), " ")
    if passage.lead_in:
        line.append(f"[{printable(passage.lead_in)}] ", "dim")
    line.append("“")
    for words, changed in pieces(passage):
        if changed and marked:
            line.append(f"{opening}{words}{closing}", f"bold {colour}")
        else:
            line.append(words, "" if marked else colour)
    return line.append("”")


def _case_lines(cases: Sequence[ChangedCase]) -> list[str]:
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
    return f"{counted(grade.blocker, 'blocker')}, {grade.bad} bad, {grade.good} good"
