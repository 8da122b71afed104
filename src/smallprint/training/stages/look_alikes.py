"""Mine hard negatives: unmarked sentences whose vectors lie nearest to a Case's positives."""

import random
from collections import defaultdict
from collections.abc import Callable, Sequence

import numpy as np
import torch
from tokenizers import Tokenizer

from smallprint.corpus.reading import Corpus
from smallprint.model.arrays import Floats
from smallprint.model.manifest import BaseEncoder
from smallprint.model.words import WordModel
from smallprint.text.sentences import span_text, split_sentences
from smallprint.training.data.spans import SpanDataset
from smallprint.training.hardware import training_device
from smallprint.training.recipe import LookAlikesRecipe
from smallprint.training.stages.network import load_bert, mean_pooled

Embed = Callable[[Sequence[str]], Floats]
_BATCH = 32


def mine_look_alikes(
    corpus: Corpus,
    dataset: SpanDataset,
    words: WordModel,
    embed: Embed,
    recipe: LookAlikesRecipe,
    seed: int,
) -> dict[int, list[str]]:
    """Draw only on closely read services in which no Point or judgment suggests the Case."""
    draw = random.Random(seed)
    sources = _pool(corpus, recipe.pool_sentences, draw)
    if not sources:
        return {}
    texts, services = list(sources), list(sources.values())
    vectors, word_logits = embed(texts), words.logits(texts)
    suggested, positives = defaultdict(list), defaultdict(list)
    for annotation in (*corpus.points, *corpus.judgments):
        if annotation.suggests_its_case:
            suggested[annotation.case_id].append(annotation.service_id or 0)
    for text, case_id, _ in dataset.positives():
        positives[case_id].append(text)
    mined = {}
    for column, case_id in enumerate(dataset.case_ids):
        sample = draw.sample(
            positives[case_id], min(len(positives[case_id]), recipe.positives_per_case)
        )
        nearness = (vectors @ embed(sample).T).mean(axis=1)
        doubtful = np.isin(services, suggested[case_id])
        rows = np.flatnonzero(~doubtful & (word_logits[:, column] < recipe.missed_positive_logit))
        nearest = rows[np.argsort(-nearness[rows], kind="stable")[: recipe.per_case]]
        mined[case_id] = [texts[row] for row in nearest]
    return mined


def _pool(corpus: Corpus, size: int, draw: random.Random) -> dict[str, int]:
    """Return a sample of sentences, each with its service."""
    sources = {
        span_text([sentence]): document.service_id or 0
        for document in (corpus.documents[id] for id in corpus.reviewed_documents())
        for sentence in split_sentences(document.text)
    }
    return dict(draw.sample(list(sources.items()), min(len(sources), size)))


class Embedder:
    def __init__(self, base: BaseEncoder, tokenizer: Tokenizer) -> None:
        self._bert: torch.nn.Module = load_bert(base)
        self._bert.to(training_device())
        self._tokenizer = tokenizer

    @torch.no_grad()
    def __call__(self, texts: Sequence[str]) -> Floats:
        spans = [encoding.ids for encoding in self._tokenizer.encode_batch_fast(list(texts))]
        order = np.argsort([len(span) for span in spans], kind="stable")
        batches = np.split(order, range(_BATCH, len(order), _BATCH))
        vectors = torch.cat([mean_pooled(self._bert, [spans[i] for i in rows]) for rows in batches])
        return vectors.cpu().numpy()[np.argsort(order)]
