import pytest
from hypothesis import given
from hypothesis import strategies as st

from smallprint.text.quote_contexts import QuoteContext, QuotedText, plain_quote
from smallprint.text.sentences import split_sentences

PAGE = (
    "<h2>Your data</h2><p>We will <strong>never</strong>:</p>"
    "<ul><li>sell your data</li><li>read your mail<br/></li></ul>"
    '<p>You are <a href="https://acme.example/help" rel="nofollow">responsible</a> for it.</p>'
)


@given(st.integers(0, len(PAGE)), st.integers(0, len(PAGE)))
def test_a_quote_cut_anywhere_shows_no_piece_of_a_tag(start, end):
    quote = PAGE[start:end]
    assert not set(plain_quote(quote)) & set("<>")


@pytest.mark.parametrize(
    "quote",
    [
        "Go to Settings > Privacy",
        "Settings>Privacy has a switch",
        '"Settings"> Privacy has a switch',
        "Not for users aged <13",
        "if a < b",
        "Read our T&Cs",
        "Write to <help@acme.example>",
    ],
)
def test_a_policys_own_signs_stay(quote):
    assert plain_quote(quote) == quote


def test_pieces_of_entities_go():
    assert plain_quote("sp;You agree.&nb") == "You agree."


@pytest.mark.parametrize(
    ("text", "quote", "context"),
    [
        (PAGE, "li>read your mail<b", QuoteContext("We will never:", "Your data")),
        (PAGE, "p>You are", QuoteContext("", "Your data")),
        ("We will never: sell your data.", "sell your data", QuoteContext("We will never:")),
        ("We will never: sell your data.", "never: sell", QuoteContext()),
        ("", "", QuoteContext()),
    ],
)
def test_a_quote_has_its_lead_in_and_heading(text, quote, context):
    start = text.index(quote)
    assert QuotedText(text).context_at(start, start + len(quote)) == context


def test_a_copy_has_the_same_sentence_and_no_opposite_lead_in():
    never, may = (f"We {verb}:\n\n- sell your data\n\n" for verb in ("never", "may"))
    text = f"{never}{may}Partners sell your data too.\n\n{never}"
    first, last = text.index("sell"), text.rindex("sell")
    assert QuotedText(text).copies(first, first + 14) == [(first, first + 14), (last, last + 14)]


def test_every_sentence_is_whole_and_its_opening_is_not(driftwood):
    text = QuotedText(driftwood.read_text("utf-8"))
    for sentence in split_sentences(text.text):
        assert text.is_whole(sentence.start, sentence.end)
        assert not text.is_whole(sentence.start, (sentence.start + sentence.end) // 2)
