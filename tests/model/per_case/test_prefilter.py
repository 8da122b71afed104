import random

import numpy as np
import pytest
from safetensors.numpy import load, save

from smallprint.model.per_case.prefilter import Prefilter, count_terms, hashed_terms
from smallprint.training.per_case.prefilter_fit import CLASSIFIERS, export, fit_prefilter, tf_idf
from smallprint.training.recipe import load_recipe

PREFILTER = load_recipe().prefilter
WORDS = "we may store your data in the office cookies account fees law notice email , .".split()


def invent(count, seed):
    """Noisy enough that a forest grows deep. Every fourth span is a positive."""
    draw = random.Random(seed)
    spans = {}
    for number in range(count):
        positive = number % 4 == 0
        signs = ["class action", "waive"] if positive else [draw.choice(["class", "action", ""])]
        words = [*draw.choices(WORDS, k=9), *signs]
        spans[" ".join(draw.sample(words, len(words)))] = positive
    return spans


def margins(tensors, texts):
    return Prefilter(load(save(tensors))).margins([count_terms(text) for text in texts])


@pytest.fixture(scope="module")
def fitted():
    return fit_prefilter(invent(120, 0), PREFILTER, seed=0)


@pytest.mark.parametrize("kind", CLASSIFIERS, ids=lambda kind: kind.func.__name__)
def test_an_exported_prefilter_equals_scikit_learns(kind):
    spans = invent(200, 0) | {"": False, "Xyzzy 😀": False}
    vocabulary, features = tf_idf(list(spans), PREFILTER)
    classifier = kind(random_state=0).fit(features[:120], list(spans.values())[:120])
    tensors = vocabulary | export(classifier) | {"threshold": np.zeros(1, np.float32)}
    expected = classifier.predict_proba(features)[:, 1]
    assert np.ptp(expected) > 0.2
    assert margins(tensors, spans) == pytest.approx(expected, abs=1e-5)


def test_it_keeps_new_positives_and_drops_most_other_text(fitted):
    spans = invent(200, 1)
    kept, positive = margins(fitted, spans) >= 0, np.array(list(spans.values()))
    assert kept[positive].mean() > 0.7
    assert kept[~positive].mean() < 0.1


def test_a_margin_does_not_depend_on_its_batch(fitted):
    texts = list(invent(30, 2))
    alone = np.concatenate([margins(fitted, [text]) for text in texts])
    assert np.array_equal(margins(fitted, texts), alone)


def test_pairs_do_not_cross_punctuation_or_stop_words():
    (pair,) = set(hashed_terms("Class action")) - set(hashed_terms("class, action"))
    assert pair not in hashed_terms("class of action", frozenset({"of"}))


@pytest.mark.parametrize(
    "spans",
    [
        {"No class actions.": True, "Jury trials are waived.": True, "Hello.": False},
        {f"Waiver {n}": True for n in range(5)} | {f"Word{n}": False for n in range(1)},
        {f"Word{n}": n < 3 for n in range(20)},
        {f"Waiver {n}": True for n in range(9)},
    ],
    ids=["few spans", "one negative", "no common term", "no negative"],
)
def test_with_too_little_to_learn_from_it_keeps_everything(spans):
    assert (margins(fit_prefilter(spans, PREFILTER, seed=0), [*spans, "Anything else."]) >= 0).all()
