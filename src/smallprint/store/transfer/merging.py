"""The way in for rows of the five tables, wherever they come from."""

from collections import Counter
from collections.abc import Iterable

from smallprint.store.transfer.document_merger import DocumentMerger
from smallprint.store.transfer.merger import Merger
from smallprint.store.transfer.point_merger import PointMerger
from smallprint.store.transfer.rows import Row


def merge_table(table: str, rows: Iterable[Row], *, pulled: bool = False) -> Counter[str]:
    """Return how many rows were "new", "changed" and "unchanged". Needs `writing`."""
    if table == "documents":
        return DocumentMerger(table, pulled).merge(rows)
    return (PointMerger if table == "points" else Merger)(table, pulled).merge(rows)
