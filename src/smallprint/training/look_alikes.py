"""Mine hard negatives: unmarked sentences whose vectors lie nearest to a Case's positives."""

import random
from collections import defaultdict
from collections.abc import Callable, Sequence

import numpy as np

from smallprint.model.arrays import Floats
from smallprint.model.words import WordModel
from smallprint.text.sentences import span_text, split_sentences
from smallprint.training.corpus import Corpus
from smallprint.training.spans import SpanDataset

_POOL_SENTENCES, _POSITIVES_PER_CASE, _LOOK_ALIKES_PER_CASE = 20_000, 16, 24
# Above this word logit, judgments show a near neighbour to be evidence too often.
_MISSED_POSITIVE_LOGIT = -3.0

Embed = Callable[[Sequence[str]], Floats]


def mine_look_alikes(
    corpus: Corpus, dataset: SpanDataset, words: WordModel, embed: Embed, seed: int
) -> dict[int, list[str]]:
    """Draw only on closely read services in which no Point or judgment suggests the Case."""
    draw = random.Random(seed)
    sources = _pool(corpus, draw)
    if not sources:
        return {}
    texts, services = list(sources), list(sources.values())
    vectors, word_logits = embed(texts), words.logits(texts)
    suggested, positives = defaultdict(list), defaultdict(list)
    for mark in (*corpus.points, *corpus.judgments):
        if mark.suggests_its_case:
            suggested[mark.case_id].append(mark.service_id or 0)
    for text, case_id, _ in dataset.positives():
        positives[case_id].append(text)
    mined = {}
    for column, case_id in enumerate(dataset.case_ids):
        sample = draw.sample(positives[case_id], min(len(positives[case_id]), _POSITIVES_PER_CASE))
        nearness = (vectors @ embed(sample).T).mean(axis=1)
        doubtful = np.isin(services, suggested[case_id])
        rows = np.flatnonzero(~doubtful & (word_logits[:, column] < _MISSED_POSITIVE_LOGIT))
        nearest = rows[np.argsort(-nearness[rows], kind="stable")[:_LOOK_ALIKES_PER_CASE]]
        mined[case_id] = [texts[row] for row in nearest]
    return mined


def _pool(corpus: Corpus, draw: random.Random) -> dict[str, int]:
    """Return a sample of sentences, each with its service."""
    sources = {
        span_text([sentence]): document.service_id or 0
        for document in (corpus.documents[id] for id in corpus.reviewed_documents())
        for sentence in split_sentences(document.text)
    }
    return dict(draw.sample(list(sources.items()), min(len(sources), _POOL_SENTENCES)))
