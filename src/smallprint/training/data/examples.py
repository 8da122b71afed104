"""The span dataset as the encoder meets it: tokens, targets, loss weights and batches."""

from dataclasses import dataclass

import numpy as np
from tokenizers import Tokenizer

from smallprint.model.arrays import Flags, Floats, Integers
from smallprint.model.words import WordModel
from smallprint.training.data.denials import NEGATION
from smallprint.training.data.spans import (
    DENIALS,
    FIRST_POSITIVE,
    FIRST_READ,
    Kind,
    SpanDataset,
    weights_by_kind,
)
from smallprint.training.recipe import ExamplesRecipe


@dataclass(frozen=True)
class Targets:
    labels: Flags
    weights: Floats


@dataclass(frozen=True)
class Examples:
    """`chances` holds each row's chance of being drawn for an epoch."""

    texts: list[str]
    tokens: list[list[int]]
    kinds: Integers
    chances: Floats
    maybe_missed: Flags
    polarity: Floats
    recipe: ExamplesRecipe

    def claims(self, rows: Integers) -> Targets:
        kinds = self.kinds[rows]
        weights = weights_by_kind(1, self.recipe.claim_weights)
        return Targets(kinds >= FIRST_POSITIVE, weights[kinds] * ~self.maybe_missed[rows])

    def denials(self, rows: Integers) -> Targets:
        weights = weights_by_kind(0, self.recipe.denial_weights)
        return Targets(np.isin(self.kinds[rows], DENIALS), weights[self.kinds[rows]])

    def draw(self, random: np.random.Generator) -> Integers:
        return np.flatnonzero(random.random(len(self.chances)) < self.chances)

    def batches(self, rows: Integers, size: int, random: np.random.Generator) -> list[Integers]:
        """Shuffle the rows into batches of similar length, which need little padding."""
        rows, pool_size = random.permutation(rows), size * self.recipe.batches_sorted_together
        batches = []
        for pool in np.split(rows, range(pool_size, len(rows), pool_size)):
            by_length = pool[np.argsort([len(self.tokens[row]) for row in pool], kind="stable")]
            batches += np.split(by_length, range(size, len(pool), size))
        return [batches[index] for index in random.permutation(len(batches))]


def make_examples(
    dataset: SpanDataset,
    words: WordModel,
    tokenizer: Tokenizer,
    max_tokens: int,
    recipe: ExamplesRecipe,
) -> Examples:
    long_positives = dataset.sentences
    dataset = _with_key_sentences(dataset, words, recipe.words_in_a_clause)
    texts, kinds = dataset.table()
    tokens = [encoding.ids for encoding in tokenizer.encode_batch_fast(texts)]
    top = kinds.max(axis=1)
    unread = top < FIRST_READ
    chances = np.ones(len(texts))
    chances[unread] = recipe.unread_per_positive * (top >= Kind.SUPPORTS).sum() / (1 + unread.sum())
    chances[top == Kind.LOOK_ALIKE] = recipe.share_of_look_alikes
    chances[top == Kind.UNKNOWN] = 0
    chances[top == Kind.FLIPPED] = recipe.share_of_flips
    for row, text in enumerate(texts):
        if text in long_positives:
            # Truncation may have cut off the evidence; the key sentence stands in.
            chances[row] = recipe.share_of_long_positives if len(tokens[row]) < max_tokens else 0
    maybe_missed = (words.logits(texts) > recipe.missed_positive_logit) & (kinds < FIRST_READ)
    return Examples(texts, tokens, kinds, chances, maybe_missed, polarity_of(texts, kinds), recipe)


def _with_key_sentences(dataset: SpanDataset, words: WordModel, min_words: int) -> SpanDataset:
    """Add the best sentence of each longer positive, since inference starts from sentences."""
    extended = SpanDataset(dataset.case_ids)
    extended.labels.update((text, dict(labels)) for text, labels in dataset.labels.items())
    for text, case_id, kind in dataset.positives():
        if sentences := dataset.sentences.get(text):
            sentences = [s for s in sentences if len(s.split()) >= min_words] or sentences
            logits = words.logits(sentences)[:, dataset.case_ids.index(case_id)]
            extended.add(sentences[logits.argmax()], case_id, kind)
    return extended


def polarity_of(texts: list[str], kinds: Integers) -> Floats:
    """Near 1 for a Case that "not" denies, and near -1 for one that "not" proves."""
    negated = np.array([NEGATION.search(text) is not None for text in texts])

    def negated_share(chosen: Flags) -> Floats:
        return np.asarray(chosen[negated].sum(axis=0) / np.maximum(chosen.sum(axis=0), 1))

    return negated_share(np.isin(kinds, DENIALS)) - negated_share(kinds >= FIRST_POSITIVE)
