"""A real model folder whose outputs are written by hand, so that retraining changes no logic test.

A span's logit for a Case is about -6, plus 9 for each of the Case's phrases in it. So one phrase
gives a strong finding. The encoder adds a little noise, and notices negation for the veto.
"""

import json
import re
from collections import defaultdict
from contextlib import contextmanager
from pathlib import Path
from zlib import crc32

import numpy as np
import pytest
from huggingface_hub import constants
from msgspec.structs import replace
from safetensors.numpy import save, save_file
from sample_corpus import EXAMPLES, WAIVER
from tokenizers import BertWordPieceTokenizer

from smallprint.cases import UNQUOTABLE, load_catalogue
from smallprint.model.folder import ENCODER, WORDS, Model
from smallprint.model.hub import describe_base
from smallprint.model.manifest import CaseCalibration, Manifest, Mix, Quality

BASE = "smallprint-tests/tiny-bert"
LAYERS, WIDTH = 6, 32
FORMAT_3 = Path(__file__).parent / "model" / "format-3"
BIAS, PHRASE = -6.0, 9.0

# A phrase has one or two words. A negation in the span vetoes these Cases.
CLAIMS = {
    117: "class action, class actions, representative action",
    118: "moral rights",
    121: "may change",
    124: "days notice",
    128: "place cookies",
    129: "other websites",
    130: "license continues",
    134: "sublicense",
    140: "an archive, complete archive",
    146: "indemnify",
    149: "total liability",
    151: "permanently barred",
    152: "years old",
    162: "refundable",
    163: "governed by",
    165: "any request",
    170: "stop using",
    174: "indefinitely",
    177: "seven days",
    182: "our property",
    183: "keep ownership, belongs to",
    187: "any country",
    195: "correct or",
    197: "earlier version",
    201: "may close, or terminate",
    202: "may remove",
    216: "the ads",
    217: "contain pixels",
    220: "targeted ads",
    223: "unsubscribe",
    239: "direct messages, private messages",
    243: "merger",
    286: "own risk",
    294: "be invalid",
    312: "factor authentication",
    323: "tracking pixels",
    327: "in advertisements",
    328: "your username",
    331: "last updated",
    339: "arbitration",
    382: "data providers",
    384: "renews automatically",
    391: "data breach",
    396: "sell",
    400: "gps",
    403: "continued use",
    405: "pay anonymously",
    406: "onion",
    481: "gdpr",
    485: "open source",
}
# These are vetoed unless the span has a negation.
PROMISES = {192: "ip addresses", 193: "sell", 215: "pseudonyms"}
EXPERIMENTAL = {294, 494}
# In the model with odds, one phrase gives these a probability of about 0.5, which is not shown.
UNSURE = {117, 183}
NEVER_SHOWN = {118, 140}
# That model shows Cases 339, 149 and 312 in this text, and also finds 117, 118 and 183.
MIXED_TERMS = "\n\n".join(
    [
        "# Terms of Service",
        "## Disputes",
        "You agree to settle every dispute by binding arbitration.",
        WAIVER,
        "Our total liability is limited to what you have paid.",
        "## Your account",
        "You waive all moral rights in your content.",
        "You keep ownership of your content.",
        "You can protect your account with two-factor authentication.",
    ]
)
# "Only individually, and never as a class action" is a waiver, so its first word undoes "never".
NEGATIONS = {"not": 1, "never": 1, "don": 1, "individually": -3}
MORE_WORDS = "office floor opens morning against goes join"


def repository(hub, name):
    """Return a new folder that the hub's client takes for a download of `name`."""
    folder, revision = hub / f"models--{name.replace('/', '--')}", "0" * 40
    (folder / "refs").mkdir(parents=True)
    (folder / "refs" / "main").write_text(revision)
    (snapshot := folder / "snapshots" / revision).mkdir(parents=True)
    return snapshot


@contextmanager
def using_hub(cache, *, offline):
    """The client has read its variables already, and processes started later have not."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(constants, "HF_HUB_CACHE", str(cache))
        patch.setattr(constants, "HF_HUB_OFFLINE", offline)
        patch.setenv("HF_HUB_CACHE", str(cache))
        patch.setenv("HF_HUB_OFFLINE", str(int(offline)))
        yield


def write_base(hub):
    folder = repository(hub, BASE)
    text = " ".join([MORE_WORDS, *NEGATIONS, *(p.read_text("utf-8") for p in EXAMPLES.iterdir())])
    words = sorted(set(re.findall(r"[a-z]+|[.,]", text.lower())))
    tokens = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *words]
    vocabulary = {token: id for id, token in enumerate(tokens)}
    BertWordPieceTokenizer(vocabulary).save(str(folder / "tokenizer.json"))
    config = {
        "model_type": "bert",
        "hidden_act": "gelu",
        "vocab_size": len(tokens),
        "hidden_size": WIDTH,
        "intermediate_size": WIDTH,
        "num_hidden_layers": LAYERS,
        "num_attention_heads": 2,
        "layer_norm_eps": 1e-12,
    }
    (folder / "config.json").write_text(json.dumps(config))
    save_file(_base_weights(vocabulary), folder / "model.safetensors", {"format": "pt"})


def _base_weights(vocabulary):
    """Random, except that the first two dimensions differ only for a word of negation."""
    random, weights = np.random.default_rng(0), {}

    def embedding(name, rows, spread):
        table = random.normal(0, spread, (rows, WIDTH))
        table[:, :2] = 0
        weights[f"embeddings.{name}_embeddings.weight"] = table
        return table

    def linear(name):
        weights[f"{name}.weight"] = random.normal(0, 0.1, (WIDTH, WIDTH))
        weights[f"{name}.weight"][:2] = 0
        weights[f"{name}.bias"] = np.zeros(WIDTH)

    def norm(name):
        weights[f"{name}.LayerNorm.weight"] = np.ones(WIDTH)
        weights[f"{name}.LayerNorm.bias"] = np.zeros(WIDTH)

    words = embedding("word", len(vocabulary), 1)
    for word, strength in NEGATIONS.items():
        words[vocabulary[word], 0] = 3 * strength
    embedding("position", 512, 0.1)
    embedding("token_type", 2, 0.1)
    norm("embeddings")
    for layer in (f"encoder.layer.{number}" for number in range(LAYERS)):
        for name in ("query", "key", "value"):
            linear(f"{layer}.attention.self.{name}")
        linear(f"{layer}.intermediate.dense")
        for name in ("attention.output", "output"):
            linear(f"{layer}.{name}.dense")
            norm(f"{layer}.{name}")
    return {name: value.astype(np.float32) for name, value in weights.items()}


def tiny_model():
    ids = sorted(load_catalogue().keys() - UNQUOTABLE)
    quality = Quality("documents", 10, 10, precision=0.9, recall=0.9, f_score=0.9)
    manifest = Manifest(
        version="tiny",
        base=describe_base(BASE),
        max_tokens=128,
        mix=Mix(encoder=1, words=1),
        cases=[CaseCalibration(id, 0.5, 0.7, 0.9, id in EXPERIMENTAL, quality) for id in ids],
        test={"grades": {"services": 40, "exact": 0.45, "within_one": 0.9}},
        trained_on_services=[900_000],
    )
    return Model(manifest, {ENCODER: _encoder(ids), WORDS: words_for(ids, CLAIMS | PROMISES)})


def tiny_model_with_odds():
    """One phrase has a probability of 0.95 and is shown, but see `UNSURE` and `NEVER_SHOWN`."""

    def with_odds(case):
        if case.id in UNSURE:
            return replace(case, odds=(1.0, -3.0), shown_from=0.99)
        return replace(case, odds=(1.0, 0.0), shown_from=None if case.id in NEVER_SHOWN else 0.8)

    model = tiny_model()
    grades = {"services": 52, "exact": 0.71, "in_range": 0.92, "commonest_letter": 0.44}
    manifest = replace(
        model.manifest,
        version="tiny-odds",
        cases=[with_odds(case) for case in model.manifest.cases],
        test=model.manifest.test | {"present_day": {"grades": grades}},
    )
    return Model(manifest, model.weights)


def _encoder(ids):
    sides = np.array([(id in CLAIMS) - (id in PROMISES) for id in ids])
    denial = np.zeros((len(ids), WIDTH))
    denial[:, 0], denial[:, 1] = 2000 * sides, -2000 * sides
    tensors = {
        "claim.weight": np.random.default_rng(0).normal(0, 0.01, denial.shape),
        "claim.bias": np.zeros(len(ids)),
        "denial.weight": denial,
        "denial.bias": np.where(sides < 0, 5, -5),
    }
    return save({name: value.astype(np.float32) for name, value in tensors.items()})


def words_for(ids, phrases_by_case):
    columns = defaultdict(list)
    for id, phrases in phrases_by_case.items():
        for phrase in phrases.split(", "):
            columns[crc32(phrase.encode())].append(ids.index(id))
    terms = sorted(columns)
    entries = [column for term in terms for column in columns[term]]
    # So much damping that a phrase weighs the same in any span.
    damping = 1000
    return save(
        {
            "terms": np.array(terms, np.uint32),
            "idf": np.ones(len(terms), np.float32),
            "offsets": np.cumsum([0, *(len(columns[term]) for term in terms)]),
            "columns": np.array(entries, np.int32),
            "weights": np.full(len(entries), PHRASE * damping, np.float32),
            "bias": np.full(len(ids), BIAS, np.float32),
            "damping": np.array([damping], np.float32),
        }
    )
