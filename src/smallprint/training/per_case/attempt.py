"""One seeded attempt at one Case's adapter, on Docbot's schedule."""

import math
from collections.abc import Iterator
from itertools import islice

import numpy as np
import torch
from torch.nn.functional import binary_cross_entropy_with_logits

from smallprint.batching import Track
from smallprint.model.arrays import Tensors
from smallprint.model.per_case.classifier import Classifier
from smallprint.training.hardware import by_length, fast_arithmetic
from smallprint.training.per_case.data import Labelled
from smallprint.training.per_case.judge import Judge
from smallprint.training.recipe import PerCaseRecipe
from smallprint.training.run_record import Curve
from smallprint.training.tracking import Tracker

Batch = list[tuple[list[int], bool]]


def fit_adapter(
    classifier: Classifier,
    spans: Labelled,
    judge: Judge,
    recipe: PerCaseRecipe,
    curve: Curve,
    tracker: Tracker,
    track: Track,
) -> Tensors:
    """Stop early by span F1, and return the checkpoint with the best document F1."""
    examples = list(zip(classifier.tokens(list(spans)), spans.values(), strict=True))
    planned = recipe.epochs * math.ceil(len(examples) / recipe.batch_size)
    # A cap cuts the run short and leaves its schedule alone.
    last = min(planned, recipe.max_steps or planned)
    optimizer = torch.optim.AdamW(classifier.trained.values(), weight_decay=0)
    batches = islice(_batches(examples, recipe.batch_size, curve.seed), last)
    losses, span_f1s, best = [], [], -1.0
    kept: Tensors = {}
    for step, batch in enumerate(track(batches, f"Case {curve.case_id}", last), 1):
        optimizer.param_groups[0]["lr"] = recipe.learning_rate * (1 - (step - 1) / planned)
        losses.append(_step(classifier, optimizer, batch, recipe.max_gradient_norm))
        if step % recipe.steps_per_evaluation and step < last:
            continue
        span_f1s.append(judge.span_f1())
        figures = {"loss": float(np.mean(losses)), "span_f1": span_f1s[-1]}
        losses.clear()
        ending = step == last or len(span_f1s) - 1 - np.argmax(span_f1s) >= recipe.patience
        if ending and not kept:
            # With one checkpoint there is nothing to choose, and documents are slow to score.
            kept, curve.kept_step = classifier.adapter(), step
        elif ending or len(span_f1s) % recipe.evaluations_per_document_check == 0:
            figures["document_f1"] = judge.sampled_document_f1()
            if figures["document_f1"] >= best:
                best, kept, curve.kept_step = figures["document_f1"], classifier.adapter(), step
        tracker.log(curve, step, **figures)
        if ending:
            break
    return kept


def _batches(examples: Batch, size: int, seed: int) -> Iterator[Batch]:
    random = np.random.default_rng(seed)
    while True:
        order = random.permutation(len(examples))
        for at in range(0, len(order), size):
            yield [examples[row] for row in order[at : at + size]]


def _step(
    classifier: Classifier, optimizer: torch.optim.Optimizer, batch: Batch, max_norm: float
) -> float:
    classifier.network.train()
    optimizer.zero_grad()
    total = 0.0
    # Around all the parts, so that the weights are converted once.
    with fast_arithmetic(classifier.device):
        for part in by_length([span for span, _ in batch], classifier.device):
            logits = classifier.logits([batch[row][0] for row in part])
            labels = logits.new_tensor([batch[row][1] for row in part])
            # On the difference of two logits, this is the two-class cross-entropy.
            loss = binary_cross_entropy_with_logits(logits, labels, reduction="sum") / len(batch)
            torch.autograd.backward(loss)
            total += loss.item()
    torch.nn.utils.clip_grad_norm_(classifier.trained.values(), max_norm)
    optimizer.step()
    classifier.network.eval()
    return total
