"""Keep recent spans' logits, so that a text with a small edit is scored again quickly."""

import hashlib
import threading
from collections.abc import Sequence

import numpy as np
from cachetools import LRUCache

from smallprint.model.arrays import Flags, Floats
from smallprint.model.scorer import Scorer

# About 1 KB each.
_SPANS_KEPT = 40_000


class RememberingScorer:
    """It holds hashes and numbers in memory, and never the text."""

    def __init__(self, scorer: Scorer) -> None:
        self.case_ids = scorer.case_ids
        self._scorer = scorer
        self._known: LRUCache[bytes, Floats] = LRUCache(_SPANS_KEPT)
        self._lock = threading.Lock()

    def relevance(self, texts: Sequence[str]) -> Floats:
        return self._scorer.relevance(texts)

    def logits(self, texts: Sequence[str], wanted: Flags | None = None) -> Floats:
        keys = {text: hashlib.sha256(text.encode()).digest() for text in texts}
        with self._lock:
            rows = {text: self._known[key] for text, key in keys.items() if key in self._known}
        if fresh := [text for text in keys if text not in rows]:
            rows |= zip(fresh, map(np.copy, self._scorer.logits(fresh)), strict=True)
            with self._lock:
                self._known.update((keys[text], rows[text]) for text in fresh)
        return np.array([rows[text] for text in texts], np.float32).reshape(-1, len(self.case_ids))
