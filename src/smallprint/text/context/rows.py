"""A row of a table, and whether the table answers it with a no."""

import re
from dataclasses import dataclass
from functools import cached_property

_NO = re.compile(
    r"(?:n|0(?!\.?\d)|(?:no|nope|none|nil|nothing|never|nowhere|absent|false"
    r"|[✗✘✖✕×❌❎🚫☒]\ufe0f?(?: no)?"
    r"|(?:(?:we|it|this) )?(?:(?:do|does|is|are) )?(?:not|never|\w+n't|cannot)"
    r"(?! (?:only|more|less|later|longer|shared?|sold|sell|disclosed?|linked|specified)\b)"
    r"(?: \w+){0,4}|(?:none|nothing|no data) (?:collected|at all|whatsoever|of these))"
    r"(?:(?: -|[.,;:]) .*| ?\(.*)?)[.!*†]*",
    re.IGNORECASE,
)
_NOT_APPLICABLE = re.compile(r"(?:n/?a|not applicable)(?:\.| \(.*)?", re.IGNORECASE)
_EXCEPTION = re.compile(r"\b(?:but|except|unless|however|until|without|only|other than)\b", re.I)
_YES = re.compile(r"(?:yes|sometimes)\b|(?:y|true|collected|we do)\.?$|[✓✔✅☑]", re.IGNORECASE)

_ASKS_IF_DONE = re.compile(
    r"collected|\bcollect\b|gather|obtain|\b(?:used?|processed)\??$|^do(?:es)? |\bappl(?:y|ies)",
    re.IGNORECASE,
)
# A no in these columns leaves the rest of the row true: the data is collected, but not sold.
_ASKS_ABOUT_SHARING = re.compile(r"\bs(?:old|ell|ale|har)|disclos|third|recipient", re.I)
_ASKS_SOMETHING_ELSE = re.compile(
    r"requir|mandatory|option|essential|necessary|\bopt|consent|encrypt|sensitive|linked|retention"
    r"|expir|duration|disable|turn|refuse|control|choice|limit|persistent|anonym|delet|how long"
    r"|purpose|basis|exception|\bnotes?\b|\bcost|\bfees?\b",
    re.IGNORECASE,
)
_DEFINITION_COLUMNS = re.compile(
    r"(?:defined )?(?:terms?|words?|phrases?|expressions?)\|(?!.*(?:appl|\?)).*"
    r"|[^|]*\|(?:meaning|definition|what (?:it|this|we) mean)s?",
    re.IGNORECASE,
)
_LONGEST_NAME = 200
_PLAIN = str.maketrans("’–—", "'--")


def says_no(cell: str) -> bool:
    return bool(_NO.fullmatch(cell.translate(_PLAIN))) and not _EXCEPTION.search(cell)


def says_yes(cell: str) -> bool:
    return bool(_YES.match(cell))


def asks_if_collected(column: str) -> bool:
    """Whether a no under this name denies the whole row."""
    return bool(_ASKS_IF_DONE.search(column)) and not (
        _ASKS_ABOUT_SHARING.search(column) or _ASKS_SOMETHING_ELSE.search(column)
    )


@dataclass(frozen=True)
class TableRow:
    """`header` is empty if the table has none. A header row has its own cells as `header`."""

    start: int
    end: int
    cells: tuple[str, ...]
    header: tuple[str, ...]

    @property
    def is_header(self) -> bool:
        return self.cells == self.header

    @cached_property
    def defines_a_term(self) -> bool:
        return bool(_DEFINITION_COLUMNS.fullmatch("|".join(name for name, _ in self._named_cells)))

    @cached_property
    def is_denied(self) -> bool:
        """Whether the row is answered no, as in "Biometric data | Collected: No"."""
        answers = self._deciding_cells()
        return bool(answers) and not self.is_header and not any(map(says_yes, answers))

    @cached_property
    def text(self) -> str:
        return " | ".join(f"{name}: {cell}" if name else cell for name, cell in self._named_cells)

    def _deciding_cells(self) -> list[str]:
        """Return the cells that say whether the row holds."""
        first_name, first_cell = self._named_cells[0]
        # The first cell is usually the row's subject, even if it is "Do Not Track".
        has_subject = " " in first_cell and not asks_if_collected(first_name)
        columns = [
            (name, cell)
            for name, cell in self._named_cells[has_subject:]
            if says_no(cell) or says_yes(cell) or _NOT_APPLICABLE.fullmatch(cell)
            if not _ASKS_SOMETHING_ELSE.search(name) or "not collect" in cell.lower()
        ]
        collecting = [cell for name, cell in columns if asks_if_collected(name)]
        if collecting:
            # "Collected from you: No" does not deny "Obtained from third parties: Yes".
            return collecting + [cell for name, cell in columns if _ASKS_IF_DONE.search(name)]
        if len(self.cells) == 2 or _ASKS_ABOUT_SHARING.search(first_name):
            return [cell for _, cell in columns]
        # Among several columns, "None" or "N/A" only leaves its own one empty.
        return [
            cell
            for name, cell in columns
            if says_yes(cell)
            or not (_ASKS_ABOUT_SHARING.search(name) or _leaves_its_column_empty(cell))
        ]

    @cached_property
    def _named_cells(self) -> list[tuple[str, str]]:
        names = self.header if len(self.header) == len(self.cells) else ("",) * len(self.cells)
        # Every row repeats the names, so a huge one would cost time for each.
        return list(zip((name[:_LONGEST_NAME] for name in names), self.cells, strict=True))


def _leaves_its_column_empty(cell: str) -> bool:
    empty = _NOT_APPLICABLE.fullmatch(cell) or cell.lower().startswith(("none", "never", "0"))
    return bool(empty) and "collect" not in cell
