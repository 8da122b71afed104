"""A row of a table, and whether the table answers it with a no."""

import re
from dataclasses import dataclass
from functools import cached_property

from smallprint.text.languages import ENGLISH, Words

_NO = Words(
    r"(?:n|0(?!\.?\d)|(?:<tables.no>|[✗✘✖✕×❌❎🚫☒]\ufe0f?(?: <tables.loose_no>)?)"
    r"(?:(?: -|[.,;:]) .*| ?\(.*)?)[.!*†]*"
)
_NOT_APPLICABLE = Words(r"<tables.not_applicable>(?:\.| \(.*)?")
_EXCEPTION = Words(r"\b<tables.exception>\b")
_YES = Words("<tables.yes>|[✓✔✅☑]")

_ASKS_IF_DONE = Words("<tables.asks_if_done>")
# A no in these columns leaves the rest of the row true: the data is collected, but not sold.
_ASKS_ABOUT_SHARING = Words("<tables.asks_about_sharing>")
_ASKS_SOMETHING_ELSE = Words("<tables.asks_something_else>")
_DEFINITION_COLUMNS = Words("<tables.glossary_columns>")
_EMPTY = Words("<tables.empty>|0")
_COLLECT, _NOT_COLLECTED = Words("<tables.collect>", re.NOFLAG), Words("<tables.not_collected>")
_LONGEST_NAME = 200
_PLAIN = str.maketrans("’–—", "'--")


def says_no(cell: str, language: str) -> bool:
    return bool(_NO[language].fullmatch(cell.translate(_PLAIN))) and not _EXCEPTION[
        language
    ].search(cell)


def says_yes(cell: str, language: str = ENGLISH) -> bool:
    return bool(_YES[language].match(cell))


def asks_if_collected(column: str, language: str) -> bool:
    """Whether a no under this name denies the whole row."""
    return bool(_ASKS_IF_DONE[language].search(column)) and not (
        _ASKS_ABOUT_SHARING[language].search(column)
        or _ASKS_SOMETHING_ELSE[language].search(column)
    )


@dataclass(frozen=True)
class TableRow:
    """`header` is empty if the table has none. A header row has its own cells as `header`."""

    start: int
    end: int
    cells: tuple[str, ...]
    header: tuple[str, ...]
    language: str = ENGLISH

    @property
    def is_header(self) -> bool:
        return self.cells == self.header

    @cached_property
    def defines_a_term(self) -> bool:
        return bool(
            _DEFINITION_COLUMNS[self.language].fullmatch(
                "|".join(name for name, _ in self._named_cells)
            )
        )

    @cached_property
    def is_denied(self) -> bool:
        """Whether the row is answered no, as in "Biometric data | Collected: No"."""
        answers = self._deciding_cells()
        has_a_yes = any(says_yes(answer, self.language) for answer in answers)
        return bool(answers) and not self.is_header and not has_a_yes

    @cached_property
    def text(self) -> str:
        return " | ".join(f"{name}: {cell}" if name else cell for name, cell in self._named_cells)

    def _deciding_cells(self) -> list[str]:
        """Return the cells that say whether the row holds."""
        language = self.language
        first_name, first_cell = self._named_cells[0]
        # The first cell is usually the row's subject, even if it is "Do Not Track".
        has_subject = " " in first_cell and not asks_if_collected(first_name, language)
        columns = [
            (name, cell)
            for name, cell in self._named_cells[has_subject:]
            if says_no(cell, language)
            or says_yes(cell, language)
            or _NOT_APPLICABLE[language].fullmatch(cell)
            if not _ASKS_SOMETHING_ELSE[language].search(name)
            or _NOT_COLLECTED[language].search(cell)
        ]
        collecting = [cell for name, cell in columns if asks_if_collected(name, language)]
        if collecting:
            # "Collected from you: No" does not deny "Obtained from third parties: Yes".
            return collecting + [
                cell for name, cell in columns if _ASKS_IF_DONE[language].search(name)
            ]
        if len(self.cells) == 2 or _ASKS_ABOUT_SHARING[language].search(first_name):
            return [cell for _, cell in columns]
        # Among several columns, "None" or "N/A" only leaves its own one empty.
        return [
            cell
            for name, cell in columns
            if says_yes(cell, language)
            or not (
                _ASKS_ABOUT_SHARING[language].search(name)
                or _leaves_its_column_empty(cell, language)
            )
        ]

    @cached_property
    def _named_cells(self) -> list[tuple[str, str]]:
        names = self.header if len(self.header) == len(self.cells) else ("",) * len(self.cells)
        # Every row repeats the names, so a huge one would cost time for each.
        return list(zip((name[:_LONGEST_NAME] for name in names), self.cells, strict=True))


def _leaves_its_column_empty(cell: str, language: str) -> bool:
    empty = _NOT_APPLICABLE[language].fullmatch(cell) or _EMPTY[language].match(cell)
    return bool(empty) and not _COLLECT[language].search(cell)
