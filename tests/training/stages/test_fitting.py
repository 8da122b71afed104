from dataclasses import replace
from functools import partial

import numpy as np
import pytest
import torch
from invented_corpus import RECIPE, RECIPE_FILE
from safetensors.numpy import load
from sklearn.feature_extraction.text import TfidfVectorizer
from tiny_model import FORMAT_3

from smallprint.cases import load_catalogue
from smallprint.cli.console import track
from smallprint.corpus.reading import load_corpus
from smallprint.model.building import built_encoder
from smallprint.model.encoder import Encoder, load_tokenizer
from smallprint.model.folder import ENCODER, load_model
from smallprint.model.hub import fetch_tokenizer
from smallprint.model.words import WordModel, hashed_terms
from smallprint.training.data.examples import make_examples
from smallprint.training.data.span_dataset import build_span_dataset
from smallprint.training.data.spans import Kind
from smallprint.training.recipe import load_recipe
from smallprint.training.stages.encoder import EncoderFit
from smallprint.training.stages.network import Network
from smallprint.training.stages.words import fit_word_model
from smallprint.training.tracking import Tracker


@pytest.fixture(scope="module")
def base():
    return load_model().manifest.base


@pytest.fixture(scope="module")
def dataset(write_corpus):
    return build_span_dataset(load_corpus(write_corpus(), "train", load_catalogue()), RECIPE)


@pytest.fixture(scope="module")
def words(dataset):
    return WordModel(**load(fit_word_model(dataset, RECIPE.words, 0, track)))


@pytest.fixture(scope="module")
def examples(dataset, words, base):
    return make_examples(
        dataset, words, load_tokenizer(fetch_tokenizer(base), 128), 128, RECIPE.examples
    )


def test_the_word_model_runs_on_the_features_that_it_was_fitted_on(dataset, words):
    terms = partial(hashed_terms, stem_length=RECIPE.words.stem_length)
    vectorizer = TfidfVectorizer(analyzer=terms, min_df=3, sublinear_tf=True, norm=None)
    texts = ["We don't sell data, data or data.", "xyzzy", "Class action arbitration"]
    features = vectorizer.fit(dataset.labels).transform(texts).toarray()
    features /= np.sqrt((features**2).sum(axis=1, keepdims=True) + RECIPE.words.damping**2)
    weights = np.zeros((len(words.terms), len(words.bias)))
    weights[np.repeat(np.arange(len(words.terms)), np.diff(words.offsets)), words.columns] = (
        words.weights
    )
    assert words.logits(texts) == pytest.approx(features @ weights + words.bias, abs=0.01)


def test_unread_text_that_looks_positive_is_no_negative(examples):
    weights = examples.claims(np.arange(len(examples.kinds))).weights
    assert examples.maybe_missed.any()
    assert not weights[examples.maybe_missed].any()
    assert (
        weights[examples.kinds == Kind.APPROVED].min()
        > weights[examples.kinds == Kind.UNMARKED].max()
    )


def test_the_int8_graph_agrees_with_pytorch(real_hub, driftwood, tmp_path):
    # On a real base, whose outliers are what makes rounding hard.
    model = load_model(FORMAT_3)
    torch.manual_seed(0)
    network = Network(model.manifest.base, np.linspace(-1, 1, 20), load_recipe().encoder)
    for name, parameter in network.trained_parameters().items():
        torch.nn.init.normal_(parameter, std=0.02 if "lora" in name else 0.3)
    model = replace(model, weights={**model.weights, ENCODER: network.export()})
    built = built_encoder(model, tmp_path)
    texts = driftwood.read_text("utf-8").split("\n\n")[:20]
    tokens = [load_tokenizer(built.tokenizer, 128).encode(text).ids for text in texts]
    with torch.no_grad():
        expected = network.outputs(network.embed(tokens))
    for ours, theirs in zip(Encoder(built, 128).logits(texts), expected, strict=True):
        assert np.abs(ours - theirs.numpy()).mean() < 0.15 * theirs.numpy().std()


@pytest.mark.parametrize(("third", "kept"), [(0.6, 1), (0.698, 2)])
def test_training_stops_when_quality_falls_and_keeps_the_best_epoch(
    examples, base, tmp_path, third, kept
):
    seen = []

    def judge(encoder):
        seen.append(encoder)
        return [0.5, 0.7, third, 0.9][len(seen) - 1]

    few = replace(examples, chances=examples.chances / 8)
    recipe = load_recipe(RECIPE_FILE, encoder={"epochs": 4, "patience": 1}).encoder
    fit = EncoderFit(few, base, recipe, 0, tmp_path, Tracker(tmp_path))
    attempt = fit.run(judge, track)
    assert attempt.qualities == [0.5, 0.7, third]
    assert attempt.encoder == seen[kept] != seen[kept - 1]
