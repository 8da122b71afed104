from dataclasses import replace

import msgspec
import pytest
from sample_corpus import SECOND_WAIVER, WAIVER

from smallprint.analysis.diff import Changes, FactChange, compare
from smallprint.render.change_text import change_text
from smallprint.render.edits import fact_change_words
from smallprint.text.reading import read_text

# From the most important edit down.
CLAUSES = [
    (
        "reversal",
        "We will not train our models on your content.",
        "We will use your content to train our models, unless you opt out.",
    ),
    ("case_or_fact", "", "You waive all moral rights in the content that you upload."),
    ("number_or_duty", "We will send a spare lid.", "We may send a spare lid."),
    ("clause", "", "Gift boxes are wrapped in paper from the local mill."),
    ("rewording", "Our jars are blue.", "Our jars are azure."),
    ("minor", "The shop opened on 3 May 2024.", "The shop opened on 9 June 2025."),
]


@pytest.fixture
def diff(engine, quietpost):
    def diff(*endings):
        texts = (f"{quietpost.read_text('utf-8')}\n{ending}\n" for ending in endings)
        return compare(engine, *(engine.examine([read_text(text, "")]) for text in texts))

    return diff


@pytest.fixture
def changes(diff):
    sections = list(enumerate(reversed(CLAUSES)))
    return diff(
        *(
            "\n\n".join(f"## Part {'X' * n}Y\n\n{row[side]}" for n, row in sections)
            for side in (1, 2)
        )
    )


def test_edits_come_in_order_of_importance(changes):
    edits = [(e.importance, e.old.quote if e.old else "", e.new.quote) for e in changes.edits]
    assert edits == CLAUSES
    assert 118 in changes.edits[1].cases
    assert 118 in [finding.case_id for finding in changes.gained]


def test_the_text_marks_words_and_folds_minor_edits(changes):
    text = change_text(changes).plain
    assert "“will” is now “may”, under “Part XXXY”" in text
    assert "  - “We [-will-] send a spare lid.”\n  + “We {+may+} send a spare lid.”" in text
    assert text.count("You waive all moral rights") == 1
    assert "Folded: 1 minor edit" in text
    assert "June" not in text
    assert "{+9 June 2025+}" in change_text(changes, minor=True).plain
    assert "Not listed: 4 less important edits" in change_text(changes.with_first_edits(2)).plain


def test_stored_changes_load_with_or_without_edits(changes):
    stored = msgspec.json.decode(msgspec.json.encode(changes))
    assert msgspec.convert(stored, Changes) == changes
    del stored["edits"], stored["edit_count"]
    earlier = msgspec.convert(stored, Changes)
    assert earlier == replace(changes, edits=[], edit_count=None)
    assert "You waive all moral rights" in change_text(earlier).plain
    assert "No edits" not in change_text(earlier).plain


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("You can return a jar.", "You cannot return a jar.", "“can” is now “cannot”"),
        ("We will not train on your mail.", "We will, unless you opt out.", "was reversed"),
        ("We never:\n\n- wash jars", "We may:\n\n- wash jars", "“never” is now “may”"),
        ("We never read your labels.", "We may read your labels.", "A promise was reversed"),
        ("A jar costs $5.", "A jar costs $9.", "A number changed: “$5” is now “$9”"),
        ("We ship in ten days.", "We ship in ten weeks.", "“ten days” is now “ten weeks”"),
        ("We ship jars.", "We ship jars unless it rains.", "“unless” was added"),
        ("We ship jars and lids.", "We ship goods, not only jars and lids.", "Reworded"),
    ],
)
def test_the_reason_names_what_changed(diff, old, new, reason):
    (edit,) = diff(old, new).edits
    assert edit.reason.endswith(reason)


def test_an_edit_that_touches_no_case_is_not_called_nothing(diff):
    text = change_text(diff("Our jars are blue.", "Our jars are azure.")).plain
    assert text.startswith("1 edit. No Case changed, but the wording did.")


def rescored(engine, text, quote, score):
    """Return the text's evidence, with this score for the class action waivers in one quote."""
    evidence = engine.examine([read_text(text, "")])
    hits = [
        replace(hit, passage=replace(hit.passage, score=score)) if hit.core.text in quote else hit
        for hit in evidence.hits[117]
    ]
    return replace(evidence, hits={117: sorted(hits, key=lambda hit: -hit.passage.score)})


def test_a_new_sentence_is_a_gain_although_a_weak_one_matched(engine):
    barely = next(case.threshold for case in engine.model.manifest.cases if case.id == 117)
    texts = WAIVER, f"{WAIVER}\n\nOur jars are blue.\n\n{SECOND_WAIVER}"
    changes = compare(engine, *(rescored(engine, text, WAIVER, barely) for text in texts))
    assert [(finding.case_id, finding.quote) for finding in changes.added] == [(117, SECOND_WAIVER)]
    assert changes.reworded == []


def test_an_unchanged_sentence_is_not_the_start_of_a_rewording(diff):
    changes = diff(WAIVER, f"{WAIVER} {SECOND_WAIVER}")
    assert changes.reworded == []
    assert [(edit.old, edit.new.quote) for edit in changes.edits] == [(None, SECOND_WAIVER)]


@pytest.mark.parametrize(("label", "lost"), [("[{}](/a)", []), ("{}", [117])])
def test_a_renamed_link_loses_no_case(engine, label, lost):
    old, new = (f"{WAIVER[:-1]}, see {label.format(name)}." for name in ("disputes", "rules"))
    before = rescored(engine, f"{old} Our jars are blue.", "", 1.0)
    after = replace(engine.examine([read_text(f"{new} Our jars are azure.", "")]), hits={})
    assert [finding.case_id for finding in compare(engine, before, after).removed] == lost


def test_a_changed_fact_is_named(diff):
    changes = diff(*(f"You must be at least {age} years old to use Quietpost." for age in (19, 20)))
    assert [(e.importance, e.facts) for e in changes.edits] == [
        ("case_or_fact", (FactChange("minimum_age", 19, 20),))
    ]
    assert "Minimum age: 19, now 20" in change_text(changes).plain
    change = FactChange("retention", "P30D", "P5Y", "server logs")
    assert fact_change_words(change) == "Data kept for 30 days, now 5 years (server logs)"


def test_a_removed_promise_ranks_above_a_changed_number(diff):
    old = "## Lids\n\nWe send 2 spare lids.\n\n## Gifts\n\nWe never read your gift notes."
    first, second = diff(old, "## Lids\n\nWe send 3 spare lids.\n\n## Gifts").edits
    assert (first.reason, first.importance) == ("A promise was removed", "case_or_fact")
    assert second.importance == "number_or_duty"
