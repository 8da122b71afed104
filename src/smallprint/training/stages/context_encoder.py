"""Fit the context encoder, starting from the first stage's encoder."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import msgspec
import numpy as np
from tokenizers import Tokenizer
from torch import Tensor

from smallprint.model.arrays import Integers
from smallprint.model.folder import Model
from smallprint.model.graph import EMBEDDING_SCALE
from smallprint.model.second_stage.encoder import excerpt_tokens
from smallprint.model.second_stage.excerpts import Excerpt
from smallprint.training.data.examples import Examples
from smallprint.training.data.excerpts import LabelledExcerpt
from smallprint.training.data.spans import Kind
from smallprint.training.recipe import Recipe
from smallprint.training.stages.continuation import ContinuedFit
from smallprint.training.stages.network import pooled_in_parts
from smallprint.training.tracking import Tracker


class ContextEncoderFit(ContinuedFit):
    stage = "context"
    _parts = len(Excerpt._fields)

    def __init__(
        self,
        labelled: Sequence[LabelledExcerpt],
        first_stage: Model,
        tokenizer: Tokenizer,
        recipe: Recipe,
        folder: Path,
        tracker: Tracker,
    ) -> None:
        own, stage = recipe.context_encoder, recipe.second_stage
        by_excerpt = defaultdict[Excerpt, list[LabelledExcerpt]](list)
        for each in labelled:
            by_excerpt[each.excerpt].append(each)
        limits = (stage.quote_tokens, stage.after_tokens, stage.above_tokens)
        encoded = [
            excerpt_tokens(excerpt, lambda text: tokenizer.encode(text).ids, limits)
            for excerpt in by_excerpt
        ]
        self._token_parts = [parts for _, parts in encoded]
        kinds = _kinds(list(by_excerpt.values()), [case.id for case in first_stage.manifest.cases])
        examples = Examples(
            texts=[excerpt.quote for excerpt in by_excerpt],
            tokens=[tokens for tokens, _ in encoded],
            kinds=kinds,
            chances=np.array(
                [max(own.shares.get(e.source, 0) for e in es) for es in by_excerpt.values()]
            ),
            maybe_missed=kinds == Kind.UNMARKED,
            # One direction for reversal is shared by all Cases, since few have many examples of it.
            polarity=np.ones(kinds.shape[1]),
            recipe=msgspec.structs.replace(
                recipe.examples,
                claim_weights=own.claim_weights,
                denial_weights=own.reversal_weights,
            ),
        )
        super().__init__(examples, first_stage, recipe, own, folder, tracker)

    def _embed(self, rows: Integers) -> Tensor:
        tokens, parts = (
            [each[row] for row in rows] for each in (self._examples.tokens, self._token_parts)
        )
        return EMBEDDING_SCALE * pooled_in_parts(self._network.bert, tokens, parts, self._parts)


def _kinds(rows: Sequence[Sequence[LabelledExcerpt]], case_ids: Sequence[int]) -> Integers:
    columns = {case_id: column for column, case_id in enumerate(case_ids)}
    kinds = np.zeros((len(rows), len(columns)), np.int8)
    for row, labels in zip(kinds, rows, strict=True):
        # Where labels disagree, the one that was made in context is written last.
        for each in sorted(labels, key=lambda each: each.source == "in_context"):
            row[columns[each.case_id]] = each.kind
    return kinds
