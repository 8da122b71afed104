"""Load the scorer that a manifest names, and cache its answers if asked."""

import hashlib
import threading
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

import numpy as np
from cachetools import LRUCache

from smallprint.errors import ModelError
from smallprint.model.arrays import Flags, Floats
from smallprint.model.folder import Model
from smallprint.model.joint import JointScorer
from smallprint.model.scorer import Scorer

# Each cached span takes about 1 KB.
_SPANS_KEPT = 40_000


def load_scorer(model: Model, cores: int | None = None, build_folder: Path | None = None) -> Scorer:
    if model.manifest.scorer == "joint":
        return JointScorer(model, build_folder, cores)
    if not all(map(find_spec, ("torch", "transformers", "peft"))):
        raise ModelError(
            "A per-Case model needs the extra [train]. "
            "In Smallprint's folder, run: pip install -c constraints.txt '.[train]'"
        )
    from smallprint.model.per_case.scorer import load_per_case_scorer

    return load_per_case_scorer(model, cores)


class CachingScorer:
    """Cache a scorer's logits in memory. Only hashes and numbers are kept, never the text."""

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
