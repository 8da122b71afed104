import pytest

from smallprint import Analyzer, Question
from smallprint.analysis.questions.polarity import contradicts, stance_of
from smallprint.analysis.questions.terms import TermIndex
from smallprint.model.embedding import Embedder
from smallprint.model.folder import load_model

EXAMPLES = [
    "We close accounts that stay idle for a year.",
    "Accounts that stay idle are closed.",
    "An idle account is closed after six months.",
]
IDLE = Question(id="idle", statement="Idle accounts are closed", examples=EXAMPLES)


def answer(analyzer, text, question=IDLE):
    (best,) = analyzer.analyze_text(text, questions=[question], all_cases=True).answers
    assert text[best.start : best.end] == best.quote
    return best


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("We close accounts that stay idle for two years.", True),
        ("We do not charge you, but we close accounts that stay idle.", True),
        ("If you do not log in, accounts that stay idle are closed.", True),
        ("Do you close accounts that stay idle?\n\nYes.", True),
        ("Do you close accounts that stay idle?\n\nNo.", False),
        ("We never close accounts that stay idle.", False),
        ("Accounts that stay idle aren’t closed.", False),
        ("We will never:\n\n- close accounts that stay idle for a year.", False),
        ("# Closing accounts that stay idle\n\nOur office opens in the morning.", False),
        ('"Idle Account" means an account that stays idle for a year.', False),
        ("# Closing accounts that stay idle", False),
    ],
)
def test_only_a_statement_that_affirms_is_found(analyzer, text, found):
    assert answer(analyzer, text).found == found


def test_a_denial_does_not_hide_an_answer(analyzer):
    text = "We never close accounts that stay idle for a week.\n\nIdle accounts are closed in May."
    assert answer(analyzer, text).quote == "Idle accounts are closed in May."


def test_a_counter_example_rules_out_its_look_alikes_only(analyzer):
    counters = ["We close chat windows that stay idle for a year.", "Idle accounts are not closed."]
    wary = Question(
        id="idle", statement=IDLE.statement, examples=EXAMPLES, counter_examples=counters
    )
    look_alike = "We close chat windows that stay idle for a year or more."
    assert answer(analyzer, look_alike).found
    assert not answer(analyzer, look_alike, wary).found
    assert answer(analyzer, "Idle accounts are closed.", wary).found


def test_the_first_pass_keeps_the_best_passage(analyzer, driftwood):
    text = f"{driftwood.read_text('utf-8')}\n\nWe close accounts that stay idle."
    assert answer(analyzer, text) == answer(Analyzer(first_pass=False), text)


def test_a_refused_document_has_no_answers(analyzer):
    assert analyzer.analyze_text("", questions=[IDLE], all_cases=True).answers == ()


def test_a_per_case_model_borrows_the_packaged_base():
    model = load_model()
    per_case = model.with_manifest(scorer="per-case", base=None)
    assert (Embedder(per_case).embed(EXAMPLES) == Embedder(model).embed(EXAMPLES)).all()


@pytest.mark.parametrize(
    ("sentence", "opposite"),
    [
        ("There is no jury trial.", False),
        ("You give up a jury trial, including but not limited to appeals.", False),
        ("A jury trial is prohibited.", False),
        ("Disputes are settled without a jury trial.", False),
        ("You keep your right to a jury trial.", True),
        ("You do not waive your right to a jury trial.", True),
        ("Nothing here is meant to waive, preclude or limit a jury trial.", True),
    ],
)
def test_a_negative_statement_is_denied_by_its_affirmation(sentence, opposite):
    waiver = stance_of("You waive your right to a jury trial.")
    assert contradicts(stance_of(sentence), [waiver]) == opposite


def test_similarity_does_not_depend_on_the_other_texts():
    examples = TermIndex(EXAMPLES)
    together = TermIndex(["", "Parcels arrive.", *EXAMPLES]).similarities(examples)
    assert not together[:2].any()
    assert together[2:] == pytest.approx(examples.similarities(examples).T)
