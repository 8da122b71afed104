"""The words of an alert. They are plain text, whatever a policy or a name holds."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from smallprint.analysis.diff import Changes, Edit, EditedPassage, Names
from smallprint.render.certainty import sureness
from smallprint.render.diff import ChangedCase, cases_by_edit, summary
from smallprint.render.edits import counted, fact_change_words, pieces, place_words
from smallprint.render.outline import printable
from smallprint.report import NOTICE

_MOST_EDITS, _LONGEST_TITLE = 5, 140
# How many unchanged characters are kept on each side of a changed word.
_CONTEXT = 150
# Chat programs act on mentions and tags even in plain text. A zero-width space disarms them.
_ACTIVE = re.compile(
    r"(?<!\w)@(?=\S)|@(?=(?:everyone|here)\b)|<(?=[!@#/a-z])|=(?=\?)", re.IGNORECASE
)


@dataclass(frozen=True)
class Message:
    """`paragraphs` has the most important first. `link` leads to the web app, or is empty."""

    title: str
    paragraphs: Sequence[str]
    link: str = ""

    def subject(self) -> str:
        return _cut(_inert(" ".join(self.title.split())), _LONGEST_TITLE)

    def body(self, room: int) -> str:
        """Return what fits in `room` characters. The link is kept if it takes at most half."""
        ending = f"\n\n{self.link}" if 0 < len(self.link) <= room // 2 else ""
        text = "\n".join(map(_inert, "\n\n".join(self.paragraphs).split("\n")))
        return _cut(text, room - len(ending)) + ending


TEST_MESSAGE = Message("Smallprint: a test alert", ["Alerts of changes will arrive here."])


def change_message(service: str, changes: Changes, link: str) -> Message:
    telling = [edit for edit in changes.edits if edit.importance != "minor"]
    edits, cases = (telling or changes.edits)[:_MOST_EDITS], cases_by_edit(changes)
    paragraphs = ["\n".join(_edit_lines(e, cases.get(e, ()), changes.names)) for e in edits]
    if others := (changes.edit_count or 0) - len(edits):
        paragraphs.append(f"Not listed: {counted(others, 'less important edit')}.")
    title = f"{_cut(service, _LONGEST_TITLE // 2)}: {_headline(edits[0], cases.get(edits[0], ()))}"
    return Message(title, [*paragraphs, summary(changes), NOTICE], link)


def unreadable_message(service: str, problems: Sequence[str], link: str) -> Message:
    title = f"{counted(len(problems), 'document')} cannot be read"
    warning = "A change there would go unnoticed. The stored text is kept."
    return Message(f"{_cut(service, _LONGEST_TITLE // 2)}: {title}", [*problems, warning], link)


def _headline(edit: Edit, cases: Sequence[ChangedCase]) -> str:
    details = [f"{case.kind.capitalize()}: {case.finding.title}" for case in cases]
    details += map(fact_change_words, edit.facts)
    if edit.importance == "case_or_fact" and details:
        return details[0]
    return ". ".join([edit.reason, *details[:1]])


def _case_words(case: ChangedCase) -> str:
    finding = case.finding
    remarks = ", ".join(
        filter(None, (finding.rating, sureness(finding.probability, finding.level)))
    )
    return f"{case.kind.capitalize()}: {finding.title} ({remarks})"


def _edit_lines(edit: Edit, cases: Sequence[ChangedCase], names: Names) -> Iterator[str]:
    yield ", ".join(filter(None, (edit.reason, place_words(edit, names))))
    if edit.new and edit.old:
        yield f"Now: {_quoted(edit.new, '{+', '+}')}"
        yield f"Was: {_quoted(edit.old, '[-', '-]')}"
    elif passage := edit.new or edit.old:
        yield f"{edit.kind.capitalize()}: {_quoted(passage, '', '')}"
    yield from map(_case_words, cases)
    yield from map(fact_change_words, edit.facts)


def _quoted(passage: EditedPassage, opening: str, closing: str) -> str:
    parts = pieces(passage)
    has_marks = any(part.changed for part in parts)
    line = ""
    for index, (words, changed) in enumerate(parts):
        head, tail = _CONTEXT * (index > 0), _CONTEXT * (index < len(parts) - 1)
        if changed:
            line += f"{opening}{words}{closing}"
        elif has_marks and len(words) > head + tail + _CONTEXT:
            start, end = words[:head], words[len(words) - tail :]
            line += f"{start.rpartition(' ')[0]} … {end.partition(' ')[2]}"
        else:
            line += words
    return f"[{passage.lead_in}] “{line.strip()}”" if passage.lead_in else f"“{line.strip()}”"


def _inert(line: str) -> str:
    return _ACTIVE.sub("\\g<0>\u200b", printable(line))


def _cut(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[: most - 1].rstrip()}…"
