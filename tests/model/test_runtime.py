from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import msgspec
import numpy as np
import onnx
import pytest

from smallprint import ModelError
from smallprint.model.building import built_encoder
from smallprint.model.folder import load_model
from smallprint.model.joint import JointScorer
from smallprint.model.scorer import to_score
from smallprint.text.sentences import split_sentences


def test_a_score_does_not_depend_on_its_batch(driftwood):
    scorer = JointScorer(load_model())
    texts = [sentence.text for sentence in split_sentences(driftwood.read_text("utf-8"))]
    texts += ["", "[SEP] 😀", "very " * 999]
    together = scorer.logits(texts)
    assert np.array_equal(together, np.concatenate([scorer.logits([text]) for text in texts]))
    assert np.array_equal(together, scorer.logits(texts[::-1])[::-1])


def test_nothing_that_skips_the_encoder_can_be_found():
    manifest = load_model().manifest
    assert min(case.threshold for case in manifest.cases) > to_score(manifest.mix.encode_from)
    logits = JointScorer(load_model()).logits(["Velvet lavender soap", "We use tracking pixels."])
    assert logits[0].max() < manifest.mix.encode_from < logits[1].max()


def test_weights_are_too_small_to_saturate_on_avx2():
    nodes = onnx.load(built_encoder(load_model()).graph).graph.node
    constants = [c for node in nodes for each in node.attribute for c in each.g.initializer]
    tensors = map(onnx.numpy_helper.to_array, constants)
    largest = max(np.abs(tensor).max() for tensor in tensors if tensor.dtype == np.int8)
    assert 2 * 255 * int(largest) < 2**15


def test_first_uses_at_the_same_time_build_once(tmp_path, caplog):
    caplog.set_level("INFO", "smallprint")
    with ThreadPoolExecutor(2) as pool:
        first, second = pool.map(built_encoder, [load_model()] * 2, [tmp_path] * 2)
    assert first == second
    assert caplog.text.count("Building") == 1
    assert not list(tmp_path.glob("*.partial"))


@pytest.mark.parametrize("file", ["graph", "weights"])
def test_a_damaged_cache_is_built_again(file, tmp_path):
    expected = JointScorer(load_model(), tmp_path).logits(["We sell your data."])
    getattr(built_encoder(load_model(), tmp_path), file).write_bytes(b"damaged")
    assert np.array_equal(
        JointScorer(load_model(), tmp_path).logits(["We sell your data."]), expected
    )


def test_other_base_weights_are_refused(tmp_path):
    model = load_model()
    base = msgspec.structs.replace(model.manifest.base, weights_sha256="0" * 64)
    model = replace(model, manifest=msgspec.structs.replace(model.manifest, base=base))
    with pytest.raises(ModelError, match="not the file that this model was trained with"):
        built_encoder(model, tmp_path)
