"""The context encoder: it reads a quote together with the text after and above it."""

import numpy as np

from smallprint.model.arrays import Tensors
from smallprint.model.building import BuiltEncoder
from smallprint.model.encoder import GraphRunner
from smallprint.model.manifest import SecondStage
from smallprint.model.second_stage.excerpts import Excerpt
from smallprint.model.tokenizing import Tokenize

Limits = tuple[int, int, int]


def excerpt_tokens(
    excerpt: Excerpt, tokenize: Tokenize, limits: Limits
) -> tuple[list[int], list[int]]:
    """Return the tokens, and for each the index of the excerpt's part that it belongs to."""
    tokens: list[int] = []
    parts: list[int] = []
    for part, (text, limit) in enumerate(zip(excerpt, limits, strict=True)):
        if text or not part:
            opening, *words, closing = tokenize(text)
            tokens += [*([] if part else [opening]), *words[:limit], closing]
            parts += [part] * (len(tokens) - len(parts))
    return tokens, parts


class ContextEncoder(GraphRunner[Excerpt]):
    """Its "denial" logit says that the passage is reversed, narrowed, or asserts nothing."""

    def __init__(
        self, built: BuiltEncoder, stage: SecondStage, cores: int | None = None, max_tokens: int = 0
    ) -> None:
        """`max_tokens` is the first stage's. Its only effect is that they share a tokenizer."""
        self._limits = (stage.quote_tokens, stage.after_tokens, stage.above_tokens)
        super().__init__(built, max(max_tokens, 2 + max(self._limits)), cores)

    def _inputs(self, item: Excerpt) -> Tensors:
        tokens, parts = excerpt_tokens(item, self._tokenize, self._limits)
        pooling = np.eye(len(item), dtype=np.float32)[:, parts]
        return {"tokens": np.array([tokens], np.int64), "pooling": pooling}
