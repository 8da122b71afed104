"""Embed sentences with a model's base encoder, as it was before it was adapted to the Cases."""

import hashlib
import threading
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numpy as np
from cachetools import LRUCache

from smallprint.model import folder
from smallprint.model.arrays import Floats
from smallprint.model.building import PLAIN_BASE, load_built
from smallprint.model.encoder import Encoder, require_device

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
        self._known: LRUCache[bytes, Floats] = LRUCache(_EMBEDDINGS_KEPT)
        self._lock = threading.Lock()

    def embed(self, texts: Sequence[str]) -> Floats:
        """Return a row of length one for each text. Recent texts are remembered by their hash."""
        keys = {text: hashlib.sha256(text.encode()).digest() for text in texts}
        with self._lock:
            rows = {text: self._known[key] for text, key in keys.items() if key in self._known}
        if fresh := [text for text in keys if text not in rows]:
            rows |= zip(fresh, map(np.copy, self._encoder.outputs(fresh)[0]), strict=True)
            with self._lock:
                self._known.update((keys[text], rows[text]) for text in fresh)
        return np.array([rows[text] for text in texts], np.float32)
