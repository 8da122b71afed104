"""Remember what a model gave for recent texts. Only hashes and numbers are kept, never the text."""

import hashlib
import threading
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TypeVar

from cachetools import LRUCache

from smallprint.model.arrays import Floats

T = TypeVar("T", bound=str | tuple[str, ...])


class RowCache:
    def __init__(self, most: int) -> None:
        self._known: LRUCache[bytes, Floats] = LRUCache(most)
        self._lock = threading.Lock()

    def rows(
        self, items: Sequence[T], compute: Callable[[list[T]], Iterable[Floats]]
    ) -> list[Floats]:
        """Return a row for each item. `compute` gets those that are not known, each once."""
        keys = {item: _key(item) for item in items}
        with self._lock:
            rows = {item: self._known[key] for item, key in keys.items() if key in self._known}
        if fresh := [item for item in keys if item not in rows]:
            computed = dict(zip(fresh, compute(fresh), strict=True))
            self.add(computed)
            rows |= computed
        return [rows[item] for item in items]

    def add(self, rows: Mapping[T, Floats]) -> None:
        # A view would keep its whole batch in memory.
        copies = [(_key(item), row.copy()) for item, row in rows.items()]
        with self._lock:
            self._known.update(copies)


def _key(item: str | tuple[str, ...]) -> bytes:
    return hashlib.sha256(ascii(item).encode()).digest()
