"""Load the scorer that a manifest names, and cache its answers if asked."""

from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

import numpy as np

from smallprint.errors import ModelError
from smallprint.model.arrays import Flags, Floats
from smallprint.model.folder import Model
from smallprint.model.joint import JointScorer
from smallprint.model.row_cache import RowCache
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
        self._known = RowCache(_SPANS_KEPT)

    def relevance(self, texts: Sequence[str]) -> Floats:
        return self._scorer.relevance(texts)

    def logits(self, texts: Sequence[str], wanted: Flags | None = None) -> Floats:
        rows = self._known.rows(texts, self._scorer.logits)
        return np.array(rows, np.float32).reshape(-1, len(self.case_ids))
