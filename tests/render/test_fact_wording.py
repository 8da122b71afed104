from typing import get_args

import pytest

from smallprint.render.facts import FACT_LABELS, fact_in_words, value_in_words
from smallprint.report import Fact, FactKind


def test_every_kind_has_a_label():
    assert tuple(FACT_LABELS) == get_args(FactKind)


@pytest.mark.parametrize(
    ("kind", "value", "words"),
    [
        ("retention", "P30D", "30 days"),
        ("retention", "PT30M", "30 minutes"),
        ("time_to_sue", "P1M", "1 month"),
        ("governing_law", "US-CA", "California, United States"),
        ("governing_law", "HK", "Hong Kong"),
        ("ai_training", "opt_out", "yes, unless you opt out"),
        ("ai_training", "no", "no"),
        ("data_collected", "ip_address", "IP address"),
        ("data_not_collected", "precise_location", "precise location"),
        ("liability_cap", "10000 INR", "10,000 INR"),
        ("updated", "2025-03-04", "4 March 2025"),
        ("updated", "2025-03", "March 2025"),
        ("minimum_age", 16, "16"),
        ("privacy_contact", "data_team@example.org", "data_team@example.org"),
    ],
)
def test_values_are_worded_for_people(kind, value, words):
    assert value_in_words(kind, value) == words


@pytest.mark.parametrize("kind", get_args(FactKind))
def test_a_value_of_an_unknown_form_is_kept(kind):
    assert value_in_words(kind, "P1Y2X") == "P1Y2X"


def test_a_subject_follows_its_value():
    fact = Fact(kind="retention", value="P2Y", subject="logs", document=0, start=0, end=1, quote="")
    assert fact_in_words(fact) == "2 years (logs)"
