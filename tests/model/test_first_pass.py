import json

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from smallprint import Analyzer
from smallprint.model.encoder import Encoder
from smallprint.model.joint import worth_encoding

FLOOR = -4.5
word_logits = arrays(
    np.float32, st.tuples(st.integers(1, 12), st.just(3)), elements=st.floats(-9, 3, width=32)
)


def test_each_case_keeps_its_best_three_and_whatever_is_near_a_finding():
    first, second = [-2, -2.1, -2.2, -2.3, -9, -9, -9, -9], [-9, -9, -9, -9, 2, 1, 0, -0.9]
    kept = worth_encoding(np.array([first, second]).T, FLOOR)
    assert kept.tolist() == [True, True, True, False, True, True, True, True]


def test_a_sentence_far_behind_the_best_is_dropped():
    kept = worth_encoding(np.array([[-1.5], [-2.4], [-2.6]]), FLOOR)
    assert kept.tolist() == [True, True, False]


@given(word_logits, st.randoms())
def test_order_makes_no_difference_and_a_best_sentence_is_never_dropped(logits, random):
    kept, order = worth_encoding(logits, FLOOR), random.sample(range(len(logits)), len(logits))
    assert np.array_equal(kept[order], worth_encoding(logits[order], FLOOR))
    assert np.array_equal(kept[logits.argmax(axis=0)] | (logits.max(axis=0) < FLOOR), [True] * 3)
    assert not kept[logits.max(axis=1) < FLOOR].any()


def test_the_first_pass_encodes_less_and_finds_nearly_the_same(analyzer, driftwood, monkeypatch):
    encoded, encode = [], Encoder.logits
    monkeypatch.setattr(
        Encoder, "logits", lambda self, texts: encoded.extend(texts) or encode(self, texts)
    )
    quick = {finding.case_id for finding in analyzer.analyze(driftwood).findings}
    fewer = len(encoded)
    whole = {finding.case_id for finding in Analyzer(first_pass=False).analyze(driftwood).findings}
    assert fewer < len(encoded) - fewer
    assert len(quick & whole) >= 0.95 * len(quick | whole)


def test_the_switch_is_part_of_the_model_version(smallprint, analyzer, quietpost):
    result = smallprint("analyze", quietpost, "--no-first-pass", "--format", "json")
    assert json.loads(result.stdout)["model"] == Analyzer(first_pass=False).model_version
    assert analyzer.model_version != Analyzer(first_pass=False).model_version
