import pytest
from hypothesis import given
from hypothesis import strategies as st

from smallprint.text.diff import wording
from smallprint.text.quotes import QuoteFinder

WORDS = st.lists(st.sampled_from(["we", "sell", "not", "é", "😀", "data."]), max_size=8)


@given(WORDS, WORDS, st.sampled_from([" ", "\r\n", " <b>", "&nbsp;"]), st.integers(-5, 99))
def test_a_quote_is_found_however_its_words_are_spaced(before, after, space, near):
    quote = space.join(["They", "keep", "logs."])
    text = " ".join([*before, quote, *after])
    start, end = QuoteFinder(text).find("They keep logs.", near)
    assert text[start:end] == quote


def test_the_nearest_occurrence_wins():
    assert QuoteFinder("No ads. No ads. No ads.").find("No ads.", 9) == (8, 15)


@pytest.mark.parametrize("text", ["We do not sell data.", "We  sell database rights.", ""])
def test_other_words_are_not_the_quote(text):
    assert QuoteFinder(text).find("We sell data.") is None


@pytest.mark.parametrize(
    ("other", "same"),
    [
        ("We  keep\r\n*1.5*\u00a0GB. See https://a.example/x?utm=2&b=3.", True),
        ("We keep 15 GB. See https://a.example/x.", False),
        ("We keep 1.5 GB. See https://b.example/x.", False),
    ],
)
def test_only_wording_makes_a_change(other, same):
    assert (wording(other) == wording("We keep 1.5 GB. See https://a.example/x?utm=1.")) == same
