"""What a reader must know before trusting services side by side."""

from collections.abc import Callable, Iterator

from smallprint.analysis.engine import Engine
from smallprint.analysis.side_by_side.table import SideBySide
from smallprint.render.certainty import cannot_vouch_words
from smallprint.render.languages import language_notes
from smallprint.render.side_by_side.outline import one_line
from smallprint.report import Document
from smallprint.text.language import ENGLISH

NOT_A_NO = "“Not found” does not mean no. The model misses things, and a policy can be silent."


def problems(
    table: SideBySide, reason: Callable[[Document], str | None] = lambda document: document.message
) -> list[str]:
    """Name everything that was not read."""
    said = []
    for column in table.columns:
        if not column.documents:
            said.append(f"{column.name} has no documents.")
        for document in column.documents:
            if document.status != "ok":
                is_whole = len(column.documents) == 1 and not column.stored
                what = column.name if is_whole else f"{column.name}: {document.source}"
                said.append(f"{what} was not read. {reason(document)}")
    return [one_line(problem) for problem in said]


def legend(table: SideBySide) -> Iterator[str]:
    """Explain the words that this table uses."""
    cells = [cell for row in table.rows if row.kind == "case" for cell in row.cells]
    if any(cell.state == "unsure" for cell in cells):
        yield "“Unsure” findings are often wrong, so read the quote."
    if any(cell.outweighed for cell in cells):
        yield "An “outweighed” finding is contradicted by a stronger one."
    rows = (row for row in table.rows if row.kind not in ("grade", "reviewed_grade"))
    if any(cell.state == "not_checked" for row in rows for cell in row.cells):
        yield "“Not checked” means that the model did not look for it in every document."
    if any(cell.reviewed for cell in cells):
        yield "A curator approved each cell marked “reviewed”. No person has reviewed the others."
    elif any(column.stored for column in table.columns):
        yield "No person has reviewed these findings."
    languages = list(dict.fromkeys(each for column in table.columns for each in column.languages))
    yield from language_notes(languages, questions=any(row.kind == "answer" for row in table.rows))
    for column in table.columns:
        if column.stored and not column.stored.by_current_model:
            yield f"Another version of the model read some or all of {one_line(column.name)}."
        if column.is_read and not column.facts_checked:
            yield f"Some documents of {one_line(column.name)} are yet to be read for Facts."


def left_out_words(table: SideBySide) -> str:
    count = table.left_out
    cases = "1 Case is" if count == 1 else f"{count} Cases are"
    return f"{cases} left out, for having only unsure findings." if count else ""


def coverage(table: SideBySide, engine: Engine) -> list[str]:
    """Say what the model does not look for, since those Cases have no row to say it."""
    languages = table.languages or [ENGLISH]
    covered = set(engine.catalogue).intersection(*(engine.covered(language=x) for x in languages))
    checked = f"The model checks {len(covered)} of {len(engine.catalogue)} Cases"
    checked += " in every one of these languages." if len(languages) > 1 else "."
    return [checked, cannot_vouch_words(engine.cannot_vouch_for(languages), engine.catalogue)]
