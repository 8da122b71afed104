import random

import pytest
from forms import FORMS, paragraphs
from sample_corpus import SECOND_WAIVER, WAIVER

from smallprint.analysis.diff import compare
from smallprint.analysis.engine import Engine
from smallprint.model.joint import JointScorer
from smallprint.text.content import Content
from smallprint.text.reading import read_content, read_text

MORAL_RIGHTS = "You waive all moral rights in the content that you upload."


@pytest.fixture
def diff(engine):
    def diff(*texts):
        return compare(engine, *(engine.examine([read_text(text, "")]) for text in texts))

    return diff


@pytest.fixture(params=["driftwood", "quietpost"])
def policy(request):
    return request.getfixturevalue(request.param).read_text("utf-8")


@pytest.mark.parametrize("form", FORMS)
def test_another_format_changes_nothing(engine, policy, form):
    saved = read_content(Content(data=FORMS[form](paragraphs(policy)), name=form), form)
    changes = compare(engine, engine.examine([read_text(policy, "")]), engine.examine([saved]))
    assert changes.grade.old == changes.grade.new
    assert changes.grade.new.letter
    assert not changes.touches_cases
    # A PDF of one page keeps its running header, and those words are really new.
    assert {edit.new.quote for edit in changes.edits} <= {"Legal documents"}


@pytest.mark.parametrize("seed", range(5))
def test_another_order_changes_nothing(diff, policy, seed):
    blocks = policy.replace(":\n\n", ":\n").split("\n\n")
    changes = diff(policy, "\n\n".join(random.Random(seed).sample(blocks, len(blocks))))
    assert not changes
    assert changes.grade.old == changes.grade.new


@pytest.mark.parametrize("place", [3, 9, 15, 99])
def test_one_clause_brings_only_its_own_cases_and_takes_them_away(diff, quietpost, place):
    blocks = (old := quietpost.read_text("utf-8")).replace(":\n\n", ":\n").split("\n\n")
    new = "\n\n".join([*blocks[:place], MORAL_RIGHTS, *blocks[place:]])
    forward, back = diff(old, new), diff(new, old)
    assert 118 in [finding.case_id for finding in forward.added]
    assert {new[f.start : f.end] for f in forward.added} == {MORAL_RIGHTS}
    assert (forward.removed, forward.reworded, back.added) == ([], [], [])
    assert back.removed == forward.added
    assert forward.grade.new.blocker == forward.grade.old.blocker + 1


def test_a_rewording_has_both_quotes(diff):
    rewordings = {r.case_id: r for r in diff(WAIVER, SECOND_WAIVER).reworded}
    assert (rewordings[117].old.quote, rewordings[117].new.quote) == (WAIVER, SECOND_WAIVER)


def test_a_case_is_not_lost_while_another_passage_proves_it(diff):
    changes = diff(f"{WAIVER}\n\n{SECOND_WAIVER}", SECOND_WAIVER)
    assert 117 not in [finding.case_id for finding in changes.removed]


def test_one_word_can_turn_a_promise_round(diff):
    promise = "We do not sell your personal information to third parties."
    changes = diff(promise, promise.replace("do not", "may"))
    assert 193 in [finding.case_id for finding in changes.removed]
    assert 396 in [finding.case_id for finding in changes.added]


def test_only_an_edited_sentence_is_scored_again(driftwood, analyzer, monkeypatch):
    engine, text, scored = Engine(cache_scores=True), driftwood.read_text("utf-8"), []
    engine.report([read_text(text, "text")])
    logits = JointScorer.logits
    edited = text.replace("all moral rights", "any moral rights")
    with monkeypatch.context() as patch:
        patch.setattr(
            JointScorer, "logits", lambda s, texts: scored.extend(texts) or logits(s, texts)
        )
        report = engine.report([read_text(edited, "text")])
    assert scored
    assert all("any moral rights" in span for span in scored)
    assert report == analyzer.analyze_text(edited)
