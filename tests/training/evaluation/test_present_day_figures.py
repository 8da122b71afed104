import pytest
from invented_corpus import present_day_tables
from msgspec.structs import replace

from smallprint.analysis.engine import Engine
from smallprint.cases import load_catalogue
from smallprint.cli.console import track
from smallprint.corpus.present_day import load_corpora
from smallprint.model.folder import load_model
from smallprint.training.evaluation.contest import present_day_objections
from smallprint.training.evaluation.present_day import present_day_figures, present_day_reports


@pytest.fixture
def validation(write_corpus):
    today = present_day_tables()
    today["judgments"] = [
        j for j in today["judgments"] if (j["document_id"], j["case_id"]) != ("Nova8-terms", 339)
    ]
    return load_corpora([write_corpus(), write_corpus(today)], "validation", load_catalogue())


def test_figures_count_right_wrong_and_unread_quotes(validation):
    figures = present_day_figures(present_day_reports(Engine(), validation, track), validation)
    assert figures["accusations"] == {"shown": 12, "precision": 1, "recall": 1, "unread": 0.083}
    assert figures["promises"] == {"shown": 6, "precision": 0.5, "recall": 1, "unread": 0}
    # Every report says D. The service with an unread accusation is a C by its judgments.
    assert (figures["grades"]["exact"], figures["grades"]["commonest_letter"]) == (0.833, 0.833)


def test_a_candidate_that_is_worse_on_present_day_policies_is_objected_to(validation):
    current = load_model()
    cases = [replace(case, experimental=case.id == 117) for case in current.manifest.cases]
    assert present_day_objections(validation, current, current, track) == []
    assert present_day_objections(
        validation, current, current.with_manifest(cases=cases), track
    ) == ["On present-day policies, the recall of its accusations falls from 1.0 to 0.455."]


def test_a_model_calibrated_on_present_day_policies_is_not_replaced_without_them(write_corpus):
    validation = load_corpora([write_corpus()], "validation", load_catalogue())
    plain = load_model()
    calibrated = plain.with_manifest(validation={"present_day": {}})
    assert present_day_objections(validation, plain, plain, track) == []
    assert "--with" in present_day_objections(validation, calibrated, plain, track)[0]
