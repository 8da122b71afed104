"""ToS;DR keeps a few dummy rows, which its integration tests write to."""

from collections.abc import Mapping
from typing import Any


class Placeholders:
    """Knows them and their children, as long as it is shown parents first."""

    def __init__(self) -> None:
        self._ids = {
            "topic_id": {"53"},
            "case_id": {"235"},
            "service_id": {"502"},
            "document_id": {"1378"},
        }

    def include(self, table: str, cells: Mapping[str, Any]) -> bool:
        own, id = self._ids.get(f"{table[:-1]}_id", set()), str(cells.get("id"))
        if any(str(cells.get(column)) in ids for column, ids in self._ids.items()):
            own.add(id)
        return id in own
