"""Ask the English model what each lesson's English text proves."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from smallprint.analysis.engine import Engine
from smallprint.batching import Track
from smallprint.cases import Catalogue
from smallprint.errors import ModelError
from smallprint.model.arrays import Floats
from smallprint.model.folder import load_model
from smallprint.text.sentences import Sentence

_TEXTS_AT_ONCE = 500


def english_engine(folder: Path, catalogue: Catalogue) -> Engine:
    if (model := load_model(folder)).manifest.languages:
        raise ModelError(f"{folder} cannot be the teacher, because it is not an English model.")
    return Engine(model, catalogue=catalogue)


class Teacher:
    """It reads each text once, and without context, because the student has none either."""

    def __init__(self, engine: Engine, track: Track) -> None:
        self._engine, self._track = engine, track
        self._known: dict[str, Floats] = {}

    def logits(self, texts: Sequence[str]) -> Floats:
        fresh = [text for text in dict.fromkeys(texts) if text not in self._known]
        parts = [fresh[at : at + _TEXTS_AT_ONCE] for at in range(0, len(fresh), _TEXTS_AT_ONCE)]
        for part in self._track(parts, "Asking the English model", len(parts)):
            spans = [[Sentence(0, len(text), text)] for text in part]
            self._known.update(zip(part, self._engine.score_spans(spans), strict=True))
        cases = len(self._engine.model.manifest.cases)
        return np.array([self._known[text] for text in texts], np.float32).reshape(-1, cases)
