import re
import textwrap
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from smallprint.text.markup import clean, mask
from smallprint.text.sentences import MAX_SENTENCE_CHARS, span_text, split_sentences

FRAGMENTS = [
    *"We sell data|not|Inc.|e.g.|1.|2.3|(a)|; |. |: |? |é|😀|中文。|ß|İ| |  |\t".split("|"),
    *"\n|\n\n|\r\n|\r|\u2029|\u00ad|\u200b|\u00a0|\x00|\x02|\x1b|\u202e|\x85".split("|"),
    *"<p>|</p>|<ul>|</ul>|<li>|<b>|</b>|<br/>|<|>|&amp;|&amp.\n|&#10;|&#27;|&#x1F600;".split("|"),
    *[
        "&nGt;",
        "&#0;",
        "&#xD800;",
        "&ampx;",
        "# ",
        "- ",
        "**",
        "_",
        "[",
        "](u)",
        "|",
        "---",
        '"',
        "“",
    ],
    "word " * 120,
]
messy_text = st.lists(st.sampled_from(FRAGMENTS) | st.text(max_size=4), max_size=40).map("".join)


def quotes(text):
    return [text[sentence.start : sentence.end] for sentence in split_sentences(text)]


def read_as(text):
    return [span_text([sentence]) for sentence in split_sentences(text)]


@given(messy_text)
def test_masking_moves_no_offset(text):
    assert len(mask(text)) == len(text)


@given(messy_text)
def test_sentences_are_ordered_bounded_and_inside_the_text(text):
    sentences = split_sentences(text)
    assert all(0 <= s.start < s.end <= len(text) for s in sentences)
    assert all(s.end - s.start <= MAX_SENTENCE_CHARS for s in sentences)
    assert all(first.end <= second.start for first, second in pairwise(sentences))


@given(messy_text, messy_text)
def test_no_word_is_lost(before, after):
    text = f"{before}>\n\nSome xylophones{after}"
    at = text.index("xylophones")
    assert any(s.start <= at < s.end for s in split_sentences(text))


@given(messy_text)
def test_cleaned_text_has_no_control_characters(text):
    assert not any(c < " " or "\x7f" <= c <= "\x9f" or c == "\u202e" for c in clean(text))


PARAGRAPHS = [
    "Your Data",
    "We share data with Acme Inc. and its partners in the U.S. and Canada. You may object "
    "within 30 days. Write to Customer Care at the address in Section 4.2 of the Terms.",
    "You may not (a) resell the Service, (b) scrape it, or (c) break it, even in a test. "
    "WE ARE NOT LIABLE FOR ANY LOSS OF PROFIT, DATA OR GOODWILL, HOWEVER IT IS CAUSED.",
]


@given(st.integers(28, 130), st.sampled_from(["\n", "\r\n", "\r"]))
def test_wrapping_and_line_ends_change_nothing(width, line_end):
    wrapped = "\n\n".join(textwrap.fill(paragraph, width) for paragraph in PARAGRAPHS)
    assert read_as(wrapped.replace("\n", line_end)) == read_as("\n\n".join(PARAGRAPHS))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "We use e.g. cookies. Acme Inc. does too.",
            ["We use e.g. cookies.", "Acme Inc. does too."],
        ),
        ("1.1 We sell data.\n1.2 You agree.", ["1.1 We sell data.", "1.2 You agree."]),
        ("<p>We <b>sell</b> it.</p>\n<p>Fine</p>", ["We <b>sell</b> it.", "Fine"]),
        ("Cookies\nWe use them.", ["Cookies", "We use them."]),
        ("## Cookies\nwe use them.", ["Cookies", "we use them."]),
        ('A 5" disk. We sell "data". Yes.', ['A 5" disk.', 'We sell "data".', "Yes."]),
        ("😀 We sell data. 😀 Sorry.", ["😀 We sell data.", "😀 Sorry."]),
        ("Terms &amp.\nconditions apply.", ["Terms &amp.\nconditions apply."]),
        (" <p> </p> 12. ", []),
    ],
)
def test_boundaries(text, expected):
    assert quotes(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "We will never:\n- sell your data\n- read your mail\n\nWe use cookies.",
        "We will never:\n\n1. sell your data\n2. read your mail\n\nWe use cookies.",
        "We will never:\nsell your data;\nread your mail.\nWe use cookies.",
        "We will never:\nSell your data.\nRead your mail.\nWe use cookies.",
        "We will never:\n❌ Sell your data.\n❌ Read your mail.\nWe use cookies.",
        "We will never:\n-Sell your data.\n-Read your mail.\nWe use cookies.",
        "We will never\n1. Sell your data.\n2. Read your mail.\n\nWe use cookies.",
        "## We will never\n- sell your data\n- read your mail\n\nWe use cookies.",
        "**We will never:**\n\n* sell your data\n\n* read your mail\n\nWe use cookies.",
        "We will never:\r\n\t•\tsell your data\r\n\t•\tread your mail\r\nWe use cookies.",
        "<p>We will never:</p><ul><li>sell your data</li>"
        "<li><p>read your mail</p></li></ul>We use cookies.",
    ],
)
def test_list_items_are_read_with_their_lead_in(text):
    assert [re.sub("[:;.]", "", read).capitalize() for read in read_as(text)[1:]] == [
        "We will never sell your data",
        "We will never read your mail",
        "We use cookies",
    ]


def test_a_negative_heading_leads_into_bullets_but_not_into_prose():
    assert read_as("What we don't do\n\n- Sell data")[1] == "What we don't do: Sell data"
    assert read_as("Do Not Track\n\nWe ignore it.")[1] == "We ignore it."


def test_a_heading_does_not_negate_an_item_with_its_own_subject():
    assert read_as("Do Not Sell My Data\n- We sell your data.")[1] == "We sell your data."


@pytest.mark.parametrize(
    "text",
    [
        "We do not do the following.\n- Sell data.\n- Track you.",
        "What we do not do\nSell data\nTrack you.",
        "We do not:\n- Sell data\n  - Brokers included\n- Track you.",
        "We do not:\n\n- Sell data.\n\n  This is final.\n\n- Track you.",
        "We do not:<ul><li><p>Sell data.</p><p>This is final.</p></li><li>Track you.</li></ul>",
    ],
)
def test_the_last_item_still_has_its_negation(text):
    assert re.fullmatch(".*do not.*: Track you.", read_as(text)[-1])


@pytest.mark.parametrize("line_end", ["\n", "\n\n"])
def test_a_wrap_before_a_capital_is_no_sentence_end(line_end):
    lines = ["We do not sell, rent, lease, lend or otherwise trade your Personal", "Information."]
    assert read_as(line_end.join(lines)) == [" ".join(lines)]


def test_a_table_row_is_read_whole():
    assert read_as("| Data | Kept |\n|---|---|\n| Face scans | No |")[-1] == "Face scans | No"
    assert read_as("<tr><td>Face scans</td><td>No</td></tr>") == ["Face scans No"]


def test_a_list_inside_a_sentence_keeps_its_negation():
    read = read_as("We do not: (a) sell data; (b) track you; or (c) read mail. We use cookies.")
    assert read[1:] == ["We do not: track you;", "We do not: or (c) read mail.", "We use cookies."]


def test_a_nested_list_returns_to_the_outer_lead_in():
    read = read_as("We never:\n- share data with:\n  - brokers\n- track you")
    assert read[2:] == ["We never: share data with: brokers", "We never: track you"]


def test_a_sentence_cut_for_length_keeps_its_opening():
    first, second = read_as("We do not collect " + "your name, " * 60 + "or your location.")
    assert first.startswith("We do not collect")
    assert second.startswith("We do not collect")
    assert second.endswith("or your location.")


@pytest.mark.parametrize(
    ("raw", "cleaned"),
    [
        ("We <b>sell</b>&nbsp;it &amp; more.</p>\n<p>Yes", "We sell it & more. Yes"),
        ("See **[our policy](https://a.example/p)** and _more_", "See our policy and more"),
        (
            "Mail <help@a.example> if age < 13 or user_id * 2",
            "Mail <help@a.example> if age < 13 or user_id * 2",
        ),
        ("We don`t<!-- We\nsell -->, don´t<style>p {}</style>", "We don't, don't"),
        ("track\u00ading\x1b[31m", "tracking [31m"),
    ],
)
def test_clean(raw, cleaned):
    assert clean(raw) == cleaned
