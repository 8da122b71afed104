import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from smallprint.text.diff import differing_sentences
from smallprint.text.sentences import split_sentences

CLAUSES = [
    "We don't sell your data, and we never will.",
    "You must be 16 or older to open an account with us, or have a parent's consent.",
    "Fees are $4.50 a month. They are charged in advance.",
    "We may close your account at any time, for any reason, with or without notice to you.",
]
LAYOUTS = [
    lambda clauses: "\r\n\r\n".join(textwrap.fill(clause, 60) for clause in clauses),
    lambda clauses: "".join(f"<p><b>{clause}</b></p>" for clause in clauses),
    lambda clauses: "\n".join(f"{n}. {clause}" for n, clause in enumerate(clauses, 3)),
    lambda clauses: "\n\n".join(f"Section {n}: {clause}" for n, clause in enumerate(clauses, 8)),
    lambda clauses: "\n\n".join(f"{n} {clause}" for n, clause in enumerate(clauses, 8)),
    lambda clauses: "  ".join(clauses).replace("'", "’").upper(),
]


def differing(old, new):
    sides = differing_sentences(split_sentences(old), split_sentences(new))
    return tuple(sorted(sentence.text for sentence in side) for side in sides)


@given(st.permutations(CLAUSES), st.sampled_from(LAYOUTS), st.sampled_from(LAYOUTS))
def test_layout_and_order_are_no_difference(shuffled, before, after):
    assert differing(before(CLAUSES), after(shuffled)) == ([], [])


@given(st.permutations(CLAUSES), st.integers(0, 4), st.sampled_from(LAYOUTS[:3]))
def test_an_added_clause_is_the_only_difference(shuffled, place, layout):
    longer = [*shuffled[:place], "We read your mail.", *shuffled[place:]]
    assert differing(layout(CLAUSES), layout(longer)) == ([], ["We read your mail."])


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("We sell your data only with consent.", "We sell your data."),
        ("The fee is $4.50.", "The fee is $450."),
        ("You get (7) business days.", "You get (1) business days."),
    ],
)
def test_a_small_change_of_words_is_a_difference(old, new):
    assert differing(old, new) == ([old], [new])


def test_a_list_is_the_same_inline():
    listed = "You agree that:\n\n- you are an adult;\n- you will pay us."
    assert differing(listed, "You agree that: (a) you are an adult; (b) you will pay us.") == (
        [],
        [],
    )


def test_an_item_changes_by_leaving_a_negated_heading():
    sell, read, may = "Sell your data.", "Read your mail.", "## What we may do"
    old, new = (
        "\n\n".join(["## What we never do", *p]) for p in ([read, sell, may], [read, may, sell])
    )
    assert differing(old, new) == ([sell], [sell])


def test_an_item_changes_with_its_lead_in_or_by_moving_to_a_contrary_one():
    old = "We will never:\n- sell data;\n- read mail;\n\nWe may:\n- keep logs;"
    assert "sell data;" in differing(old, old.replace("will never", "will"))[1]
    moved = "We will never:\n- read mail;\n\nWe may:\n- keep logs;\n- sell data;"
    assert differing(old, moved) == (["sell data;"], ["sell data;"])
