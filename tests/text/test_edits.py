import random
import textwrap

import pytest

from smallprint.text.edits.differences import differences
from smallprint.text.edits.minor import trivialities
from smallprint.text.sentences import split_sentences

FIRST, LAST = "Acme runs a photo library.", "Write to us with any question."


def diff(old, new):
    return differences(*([(text, split_sentences(text))] for text in (old, new)))


def between(old, new):
    return diff(*(f"{FIRST}\n\n{text}\n\n{LAST}" for text in (old, new)))


def swapped(found):
    return [
        tuple(" ".join(word.key for word in side) for side in swap)
        for each in found
        for swap in each.swaps
    ]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("We keep your e-mail address.", "WE KEEP YOUR **EMAIL** ADDRESS!"),
        ("We don’t charge $1,000.", "<p>We don't charge $1000</p>"),
        ("See [the rules](https://a.example/x).", "See [the rules](https://b.example/(y) 'z')."),
        ("See [the rules][1].\n\n[1]: https://a.example", "See [the rules](/rules)."),
        ("See https://a.example/x?id=1 first.", "See https://a.example/x?id=2 first."),
        ("## 4.2 Fees\n\n(a) You pay.", "## 5\\. Fees\n\n(iv) You pay."),
        ("Sections 4.1 and 7 survive.", "Sections 5.1 and 8 survive."),
        ("We take names, photos and notes.", "We take:\n\n- names\n- photos and\n- notes"),
        ("You pay. We deliver. Both agree.", "Both agree.\n\nYou pay; we deliver."),
    ],
)
def test_layout_is_no_edit(old, new):
    assert between(old, new) == between(new, old) == []


@pytest.mark.parametrize(
    ("old", "new", "swaps"),
    [
        ("The fee is 1.5 euros.", "The fee is 15 euros.", [("1.5", "15")]),
        ("The fee is $5.", "The fee is €5.", [("$", "€")]),
        ("30 Days", "90 Days", [("30", "90")]),
        ("4.99 USD", "9.99 USD", [("4.99", "9.99")]),
        ("| 10 | 20 |", "| 10 | 25 |", [("20", "25")]),
        ("## Free plans", "## Paid plans", [("free", "paid")]),
        ("| Photos | No |\n| Notes | Yes |", "| Photos | Yes |\n| Notes | Yes |", [("no", "yes")]),
        (
            "Photos\n\nNo\n\nNotes\n\nYes",
            "Photos\n\nYes\n\nNotes\n\nNo",
            [("no", "yes"), ("yes", "no")],
        ),
        (
            "We collect your name, your photos, your notes and your city.",
            "- We collect your alias, your photos\n- Your notes\n- And your city.",
            [("name", "alias")],
        ),
    ],
)
def test_only_the_changed_words_are_marked(old, new, swaps):
    assert swapped(between(old, new)) == swaps


def test_an_item_that_moves_to_the_opposite_list_is_an_edit():
    lists = "We never:\n\n- read your notes\n{}\nWe may:\n\n- count your visits\n{}"
    item = "- sell your photos\n"
    (moved,) = between(lists.format(item, ""), lists.format("", item))
    assert [units[0].sentence.lead_in for units in moved.sides] == ["We never:", "We may:"]


def test_a_clause_that_moves_to_another_document_is_no_edit():
    old, new = (
        [(t, split_sentences(t)) for t in texts] for texts in ([FIRST, LAST], [LAST, FIRST])
    )
    assert differences(old, new) == []


@pytest.mark.parametrize("seed", range(25))
def test_planted_words_and_no_others_are_found_in_any_layout(seed):
    draw = random.Random(seed)
    words = "photo account notice partner refund server member album café invoice".split()
    paragraphs = [
        [["We", *draw.choices(words, k=draw.randint(6, 14))] for _ in range(draw.randint(1, 30))]
        for _ in range(8)
    ]

    def written(width):
        lines = (" ".join(" ".join(each) + "." for each in own) for own in paragraphs)
        return "\n\n".join(textwrap.fill(line, width) for line in lines)

    old = written(10_000)
    for number in range(5):
        draw.choice(draw.choice(paragraphs)).insert(draw.randint(1, 5), f"zebra{number}")
    draw.shuffle(paragraphs)
    found = diff(old, new := written(draw.choice([72, 10_000])))
    marked = [new[w.start : w.end] for each in found for swap in each.swaps for w in swap.new]
    assert sorted(marked) == [f"zebra{number}" for number in range(5)]
    assert not any(swap.old for each in found for swap in each.swaps)


@pytest.mark.parametrize("text", ["We keep it. " * 400, "12 " * 2_000, "x" * 4_000])
def test_a_long_paragraph_is_cut(text):
    found = between("", text)
    assert all(each.new[-1].end - each.new[0].start <= 1_500 for each in found)
    assert sum(w.end - w.start for each in found for w in each.swaps[0].new) == sum(
        map(str.isalnum, text)
    )


@pytest.mark.parametrize(
    ("old", "new", "why"),
    [
        ("Last updated: May 3, 2025", "Effective 1 June 2026", "date"),
        ("", "Updated 2026-02-01", "date"),
        ("Write to a@acme.example.", "Write to privacy@acme.example.", "contact"),
        ("Call +1 555 010 2000.", "Call +1 555 010 3111.", "contact"),
        ("We are at 1 Elm Street, Dover.", "We are at 22 Oak Road, Leeds.", "contact"),
        ("Open the [Help Desk](/a).", "Open the [support pages](/a).", "link"),
        ("You get Acme Plus monthly.", "You get Acme Prime monthly.", "name"),
        ("We personalise your licence.", "We personalize your license.", "spelling"),
        ("We wait five days.", "We wait 5 days.", "spelling"),
        ("The laws of Ireland apply.", "The laws of Delaware apply.", None),
        ("We share it with [Paylane](/a).", "We share it with [Adgrab](/a).", None),
        ("", "[Do not sell my data](/a)", None),
        ("WE WILL REFUND YOU.", "WE WILL CHARGE YOU.", None),
        ("Acme Drive holds 15 albums.", "Acme Drive holds 5 albums.", None),
        ("The limit is 1 000 000 euros.", "The limit is 2 000 000 euros.", None),
        ("The fee is 2000 euros.", "The fee is 2020 euros.", None),
        ("", "We sell photos from 1 June 2026.", None),
    ],
)
def test_what_is_minor(old, new, why):
    assert {each for found in between(old, new) for each in trivialities(found)} == {why}
