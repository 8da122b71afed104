import pytest
from tiny_languages import (
    ARBITRATION,
    FRENCH,
    FRENCH_CLAUSES,
    GERMAN,
    INDEMNITY,
    LIABILITY,
    MORAL_RIGHTS,
    OWN_RISK,
    POLISH,
    tiny_multilingual_model,
)
from tiny_model import MIXED_TERMS, tiny_model_with_odds

from smallprint import Analyzer, Question
from smallprint.analysis.advice import advise
from smallprint.analysis.diff import compare
from smallprint.analysis.engine import Engine
from smallprint.text.reading import read_text


@pytest.fixture(scope="module")
def both():
    return Engine([tiny_model_with_odds(), tiny_multilingual_model()])


def documents(*texts):
    return [read_text(text, "terms") for text in texts]


def by_case(report):
    return {finding.case_id: finding for finding in report.findings}


def test_a_french_document_is_read_and_graded_by_the_model_for_french(both):
    report = both.report(documents(FRENCH))
    assert by_case(report).keys() == {ARBITRATION, LIABILITY, INDEMNITY}
    assert all(FRENCH[f.start : f.end] == f.quote and f.shown for f in report.findings)
    assert report.model == report.documents[0].model == both.models["fr"].version
    assert report.model != both.model.version
    assert report.grade_accuracy is None
    assert MORAL_RIGHTS in report.not_checked
    assert MORAL_RIGHTS in report.cannot_vouch_for


def test_english_reports_are_the_same_with_a_second_model(both):
    alone = Engine(tiny_model_with_odds()).report(documents(MIXED_TERMS))
    assert both.report(documents(MIXED_TERMS)) == alone
    assert alone.grade_accuracy
    assert alone.documents[0].model == alone.model


def test_each_language_has_its_own_thresholds(both):
    assert by_case(both.report(documents(GERMAN))).keys() == {ARBITRATION}


@pytest.mark.parametrize(("other", "winner"), [(FRENCH, 0), (GERMAN, 1)])
def test_the_likeliest_passage_wins_across_languages(both, other, winner):
    report = both.report(documents(other, MIXED_TERMS))
    best = by_case(report)[ARBITRATION]
    assert (best.document, best.more_passages[0].document) == (winner, 1 - winner)
    assert report.model == both.model.version
    assert report.documents[0].model == both.models["fr"].version
    assert report.grade_accuracy is None


def test_a_case_that_is_experimental_in_one_language_is_reported_from_another(both):
    report = both.report(documents(FRENCH, MIXED_TERMS))
    finding = by_case(report)[MORAL_RIGHTS]
    assert (finding.document, finding.more_passages) == (1, ())
    assert MORAL_RIGHTS not in report.not_checked
    without = both.report(documents(FRENCH, "You agree to binding arbitration."))
    assert MORAL_RIGHTS in without.not_checked


def test_an_experimental_language_has_marked_findings_and_no_grade(both):
    report = both.report(documents(POLISH))
    assert by_case(report).keys() == {ARBITRATION, LIABILITY, INDEMNITY}
    assert all(f.experimental and not f.counts_toward_grade for f in report.findings)
    assert report.grade.letter is None
    assert [(each.language, each.experimental) for each in report.languages] == [("pl", True)]
    mixed = both.report(documents(POLISH, MIXED_TERMS))
    assert mixed.grade == both.report(documents(MIXED_TERMS)).grade


def test_english_extractors_and_questions_pass_over_other_languages(both):
    text = f"{FRENCH}\n\nYou must be at least 16 years old."
    examples = tuple(f"You must be at least {age} years old." for age in (13, 16, 18))
    question = Question(id="age", statement="There is a minimum age", examples=examples)
    report = both.report(documents(text), questions=[question], all_cases=True)
    assert not any(fact.kind == "minimum_age" for fact in report.facts)
    assert report.answers == ()
    assert not report.languages[0].answers_questions
    assert "ai_training" in report.languages[0].facts_not_checked


def test_a_model_that_cannot_be_fetched_leaves_english_results_intact(both):
    model = tiny_multilingual_model()
    base = type(model.manifest.base)("smallprint-tests/absent", "1" * 40, "", "")
    engine = Engine([tiny_model_with_odds(), model.with_manifest(base=base)])
    report = engine.report(documents(MIXED_TERMS, FRENCH))
    assert report.findings == both.report(documents(MIXED_TERMS)).findings
    assert [document.status for document in report.documents] == ["ok", "model_unavailable"]
    assert "French" in report.documents[1].message
    assert not report.grade.complete


def test_a_folder_replaces_the_model_for_the_languages_that_it_lists(tmp_path, engine):
    tiny_multilingual_model().save(tmp_path / "three")
    tiny_multilingual_model("french", ["fr"]).save(tmp_path / "one")
    versions = Analyzer([tmp_path / "three", tmp_path / "one"]).model_versions
    assert versions["en"] == engine.model.version
    assert versions["fr"].startswith("french+")
    assert versions["de"].startswith("tiny-languages+")


def test_a_french_diff_gains_and_loses_cases(both):
    added = "Vous utilisez le service à vos risques et nous ne sommes pas tenus de le maintenir."
    new = "\n\n".join([*FRENCH_CLAUSES[:2], *FRENCH_CLAUSES[3:], added])
    changes = compare(both, *(both.examine(documents(text)) for text in (FRENCH, new)))
    assert [finding.case_id for finding in changes.added] == [OWN_RISK]
    assert [finding.case_id for finding in changes.removed] == [ARBITRATION]
    assert changes.model == both.models["fr"].version


def test_advice_on_a_french_draft_marks_its_clauses(both):
    advice = advise(both, both.examine(documents(FRENCH)))
    quotes = {hit.passage.quote for problem in advice.problems for hit in problem.hits}
    assert quotes
    assert quotes <= set(FRENCH_CLAUSES)
