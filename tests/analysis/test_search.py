import zlib

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from smallprint.analysis.search import MAX_NEIGHBOURS, MIN_GAIN, find_spans
from smallprint.text.sentences import Sentence


class RuleScorer:
    """Gives exact logits, which the rules of the search need. Other tests run a whole model."""

    case_ids = (117,)

    def __init__(self, rule, guess=lambda text: 0):
        self.rule, self.guess, self.seen = rule, guess, []

    def relevance(self, texts):
        return np.array([[self.guess(text)] for text in texts], np.float32)

    def logits(self, texts, wanted):
        self.seen += [text for text, (cell,) in zip(texts, wanted, strict=True) if cell]
        return np.array([[self.rule(text.replace(" ", ""))] for text in texts], np.float32)


def sentences(letters):
    return [Sentence(10 * i, 10 * i + 9, letter) for i, letter in enumerate(letters)]


def best(logits, letters="abcde", off_limits=None):
    scorer = RuleScorer(lambda text: logits.get(text, -1))
    span = find_spans(scorer, sentences(letters), off_limits)[117][0]
    return letters[span.first : span.last + 1]


def test_the_best_sentence_grows_right_and_then_left():
    assert best({"c": 1, "cd": 3, "bc": 9, "bcd": 5}) == "bcd"


def test_a_small_gain_does_not_lengthen_the_quote():
    assert best({"c": 1, "cd": 1 + MIN_GAIN / 2, "cde": 9}) == "c"


def test_a_neighbour_that_denies_the_case_is_never_joined():
    assert best({"c": 1, "d": -20, "cd": 9}) == "c"


def test_growth_stops_at_the_limit():
    scorer = RuleScorer(lambda text: 2 * len(text) if "x" in text else 0)
    span = find_spans(scorer, sentences("a" * 9 + "x" + "a" * 9))[117][0]
    assert (span.first, span.last) == (9 - MAX_NEIGHBOURS, 9 + MAX_NEIGHBOURS)


def test_off_limits_spans_give_way_to_the_next_best_and_block_growth():
    assert best({"c": 5, "b": 1, "bc": 9}, off_limits={117: [(25, 26)]}) == "b"
    assert best({"c": 5}, off_limits={118: [(25, 26)]}) == "c"
    assert find_spans(RuleScorer(len), sentences("ab"), {117: [(0, 99)]}) == {}


def test_each_sentence_is_scored_once():
    scorer = RuleScorer(lambda text: -9)
    find_spans(scorer, sentences("abab"))
    assert scorer.seen == ["a", "b"]


def test_irrelevant_sentences_are_neither_read_nor_joined():
    scorer = RuleScorer(lambda text: 2 * len(text), {"a": -1, "b": 1, "c": 0, "d": -1}.get)
    (span,) = find_spans(scorer, sentences("abcd"))[117]
    assert (span.first, span.last) == (1, 2)
    assert scorer.seen == ["b", "c", "b c"]


def test_the_least_irrelevant_sentence_that_is_allowed_is_always_read():
    scorer = RuleScorer(len, {"a": -3, "b": -1, "c": -2}.get)
    assert [span.first for span in find_spans(scorer, sentences("abc"))[117]] == [1]
    barred = {117: [(10, 11)]}
    assert [span.first for span in find_spans(scorer, sentences("abc"), barred)[117]] == [2]


@given(st.text("abcdef", min_size=1), st.lists(st.tuples(st.integers(0, 99), st.integers(1, 30))))
def test_no_span_touches_an_off_limits_one(letters, barred):
    barred = [(start, start + length) for start, length in barred]
    scorer = RuleScorer(lambda text: zlib.crc32(text.encode()) % 5 + len(text))
    document = sentences(letters)
    for span in find_spans(scorer, document, {117: barred}).get(117, []):
        start, end = document[span.first].start, document[span.last].end
        assert not any(a < end and start < b for a, b in barred)
