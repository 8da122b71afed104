"""Merge Services, whose names have a limit."""

from typing import Any

from smallprint.corpus.rows import Row
from smallprint.store.models.services import MAX_NAME_LENGTH
from smallprint.store.transfer.merger import Merger, Values


class ServiceMerger(Merger):
    def fill(self, stored: Any, row: Row, values: Values) -> Any:
        name = values.get("name") or ""
        if len(name) > MAX_NAME_LENGTH and not (stored and stored.name == name):
            raise row.error(f"name has {len(name):,} characters, and may have {MAX_NAME_LENGTH}")
        return super().fill(stored, row, values)
