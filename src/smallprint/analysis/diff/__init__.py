"""What changed between two versions of a service's documents."""

from smallprint.analysis.diff.changes import (
    IMPORTANCES,
    Changes,
    Edit,
    EditedPassage,
    FactChange,
    Grades,
    Importance,
    Names,
    Rewording,
)
from smallprint.analysis.diff.comparison import compare

__all__ = [
    "IMPORTANCES",
    "Changes",
    "Edit",
    "EditedPassage",
    "FactChange",
    "Grades",
    "Importance",
    "Names",
    "Rewording",
    "compare",
]
