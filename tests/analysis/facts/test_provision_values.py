from datetime import date
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from smallprint.analysis.facts.provisions.cues import fold
from smallprint.analysis.facts.provisions.dates import dates_in
from smallprint.analysis.facts.provisions.durations import durations_in
from smallprint.analysis.facts.provisions.english import ENGLISH
from smallprint.analysis.facts.provisions.numbers import in_digits
from smallprint.analysis.facts.provisions.sums import sums_in

quick = settings(max_examples=60, derandomize=True, deadline=None)
ONES = "one two three four five six seven eight nine".split()
TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()


@quick
@given(st.integers(0, 9), st.integers(2, 9), st.integers(1, 9), st.sampled_from(" -"), st.data())
def test_a_number_reads_the_same_however_it_is_written(hundreds, tens, ones, joint, data):
    number = 100 * hundreds + 10 * tens + ones
    words = f"{TENS[tens - 2]}{joint}{ONES[ones - 1]}"
    words = f"{ONES[hundreds - 1]} hundred and {words}" if hundreds else words
    written = data.draw(
        st.sampled_from([words, number, f"{words} ({number})", f"{number} ({words})"])
    )
    text = f"for {written} calendar days at most"
    (duration,) = durations_in(text, ENGLISH)
    assert duration.value == f"P{number}D"
    assert text[duration.start : duration.end] == f"{written} calendar days"


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("a 12-month term, then an hour", ["P12M", "PT1H"]),
        ("10-14 days", ["P14D"]),
        ("two and a half years", ["P2.5Y"]),
        ("1,095 days", ["P1095D"]),
        ("the 2024 year, the third day, 0 days, 30 daylight", []),
    ],
)
def test_durations(text, values):
    assert [each.value for each in durations_in(text, ENGLISH)] == values


@pytest.mark.parametrize(("language", "word"), [("de", "dreißig"), ("fr", "trente")])
def test_numbers_are_read_in_other_languages(language, word):
    assert int(in_digits(word, language)) == 30


@quick
@given(
    st.dates(date(1990, 1, 1), date(2099, 12, 31)),
    st.sampled_from(["%B %d, %Y", "%d %b %Y", "%Y-%m-%d", "%d.%m.%Y", "%A, %d-%b-%Y"]),
)
def test_a_written_date_reads_back(day, form):
    (found,) = dates_in(fold(f"since {day.strftime(form)}."), ENGLISH)
    assert found.value() == day.isoformat()


@quick
@given(st.dates(date(2000, 1, 1), date(2099, 12, 31)))
def test_a_date_with_slashes_is_never_guessed(day):
    (found,) = dates_in(day.strftime("%m/%d/%Y"), ENGLISH)
    is_ambiguous = day.day <= 12 and day.day != day.month
    assert found.value() == (None if is_ambiguous else day.isoformat())
    assert found.value("month first") == day.isoformat()


@quick
@given(st.integers(1, 10**10), st.sampled_from([",.", ".,", " ,", "'."]))
def test_a_written_sum_reads_back(cents, marks):
    amount = Decimal(cents) / 100
    written = f"{amount:,.2f}".translate(str.maketrans(",.", marks))
    assert [each[:2] for each in sums_in(f"up to €{written}.", ENGLISH)] == [(amount, "EUR")]


@quick
@given(st.lists(st.sampled_from([*ONES, *"İß½²٣€$ 0(-.,\0", " days", " million", "may 2020"])))
def test_offsets_hold_in_any_text(pieces):
    text = fold("".join(pieces))
    assert len(in_digits(text, "en")) == len(text) == len("".join(pieces))
    for read in (durations_in, dates_in, sums_in):
        assert all(0 <= each.start < each.end <= len(text) for each in read(text, ENGLISH))
