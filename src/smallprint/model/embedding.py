"""Embed sentences with a model's base encoder, as it was before it was adapted to the Cases."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numpy as np

from smallprint.model import folder
from smallprint.model.arrays import Floats
from smallprint.model.building import PLAIN_BASE, load_built
from smallprint.model.encoder import Encoder, require_device
from smallprint.model.row_cache import RowCache

_MAX_TOKENS = 128
# Each cached embedding takes about 2 KB.
_EMBEDDINGS_KEPT = 10_000


class Embedder:
    def __init__(
        self, model: folder.Model, build_folder: Path | None = None, cores: int | None = None
    ) -> None:
        require_device(model.runtime.device)
        if model.manifest.scorer == "per-case":
            # Its base may have an architecture that `graph` cannot write.
            model = folder.load_model(folder.PACKAGED_MODEL, model.runtime)
        opener = partial(Encoder, max_tokens=_MAX_TOKENS, cores=cores)
        self._encoder = load_built(model, PLAIN_BASE, opener, build_folder)
        self._known = RowCache(_EMBEDDINGS_KEPT)

    def embed(self, texts: Sequence[str]) -> Floats:
        """Return a row of length one for each text. Recent texts are remembered by their hash."""
        rows = self._known.rows(texts, lambda fresh: self._encoder.outputs(fresh)[0])
        return np.array(rows, np.float32)
