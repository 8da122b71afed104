import re

from hypothesis import given, settings
from hypothesis import strategies as st

from smallprint.render.excerpts import excerpt

PREAMBLE = "in our sole discretion and to the fullest extent that any law allows, "


def test_a_short_quote_is_whole():
    assert excerpt("We keep\n logs.", 20) == "We keep logs."


def test_the_point_of_a_long_sentence_is_kept_with_its_negation():
    text = f"We will not, whatever happens later, {PREAMBLE * 3}sell your personal data."
    assert excerpt(text, 70, "Personal data is not sold") == (
        "We will not, whatever happens later, … sell your personal data."
    )


def test_a_later_sentence_needs_no_opening():
    text = f"We act {PREAMBLE * 2}as usual. Disputes go to binding arbitration."
    assert excerpt(text, 60, "Binding arbitration") == "…Disputes go to binding arbitration."


def test_it_does_not_end_on_a_few_idle_words_of_the_next_sentence():
    text = f"We train models for our WickGPT. Read how we act {PREAMBLE}"
    assert excerpt(text, 50, "Training") == "We train models for our WickGPT…"
    assert (
        excerpt(text, 50, "Training, read") == "We train models for our WickGPT. Read how we act…"
    )


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(["Data", "sold.", "not,", "a", "x" * 70]), max_size=60))
def test_an_excerpt_fits_and_has_only_the_quotes_own_words_in_order(words):
    short = excerpt(text := " ".join(words), 60, "data sold")
    assert len(short) <= 60
    assert re.search(".*".join(re.escape(piece.strip()) for piece in short.split("…")), text)
