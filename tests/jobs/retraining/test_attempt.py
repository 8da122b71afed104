import gzip
import json

import pytest
from django.contrib.auth.models import User
from django.test import Client
from invented_corpus import CLAUSES, RECIPE, RECIPE_FILE
from msgspec.structs import replace
from sample_corpus import read
from selectolax.lexbor import LexborHTMLParser

from smallprint import Analyzer, ModelError
from smallprint.cases import load_catalogue
from smallprint.cli.console import track
from smallprint.corpus.reading import load_corpus
from smallprint.jobs.retraining import attempt
from smallprint.jobs.retraining.material import write_material
from smallprint.jobs.retraining.reports import read_reports
from smallprint.model.folder import Model, load_model
from smallprint.model.promotion import roll_back
from smallprint.store.models import Point, Reason
from smallprint.store.review import audit, decisions
from smallprint.store.transfer.folder import import_folder
from smallprint.training.data.excerpts import real_excerpts

REQUEST = attempt.Request(RECIPE, load_catalogue())


@pytest.fixture
def home(sqlite_store, tables, write_corpus):
    for id, point in enumerate(tables["points"], 1):
        point["id"] = id
    import_folder(write_corpus(tables))
    return sqlite_store


def use_model(home, **changes):
    tiny = load_model()
    Model(replace(tiny.manifest, **changes), tiny.weights).save(home / "model")
    return load_model().version


def retraining_tab(curator):
    """Return the model in use, and each attempt's outcome, description and rows of figures."""
    page = LexborHTMLParser(curator.get("/review/retraining/").text)
    return page.css_first("main strong").text(), [
        (
            card.css_first("h2").text().partition("UTC: ")[2],
            " ".join(paragraph.text() for paragraph in card.css("p")),
            [[cell.text() for cell in row.css("td")] for row in card.css("tbody tr")],
        )
        for card in page.css("article")
    ]


def model_that_checks(curator):
    text = {"text": CLAUSES[117].format("Acme")}
    return curator.post("/api/v1/analyze", text, "application/json").json()["model"]


def test_a_better_candidate_is_promoted_and_rolled_back(home, smallprint, command):
    manifest = load_model().manifest
    blind = [replace(case, experimental=True, threshold=1.0) for case in manifest.cases]
    before = use_model(home, cases=blind, trained_on_services=[9])
    (curator := Client()).force_login(User.objects.create(username="curator"))
    assert retraining_tab(curator) == (before, [])

    report = json.loads(command("retrain", "--recipe", RECIPE_FILE, "--format", "json"))
    assert (report["outcome"], report["current"]) == ("promoted", before)
    assert report["contest"]["services"] == list(range(10, 15))
    assert Analyzer().model_version == report["candidate"]
    in_use, ((outcome, description, rows),) = retraining_tab(curator)
    assert in_use == model_that_checks(curator) == report["candidate"] != before
    assert outcome == "promoted in use"
    assert description.startswith(f"{in_use} against {before}, on 5 documents of 5 services")
    overall = report["contest"]["overall"]
    assert overall["candidate_f"] > overall["current_f"]
    assert rows[0] == [
        f"Mean of {report['contest']['cases']} Cases",
        *(f"{overall[f'current_{x}']:.3f} to {overall[f'candidate_{x}']:.3f}" for x in ("ap", "f")),
    ]
    (folder,) = read_reports()
    assert sorted(path.name for path in folder.iterdir()) == ["model", "report.json"]

    assert before in smallprint("retrain", "--rollback").stderr
    assert retraining_tab(curator) == (before, [("promoted", description, rows)])
    assert model_that_checks(curator) == before
    Point.objects.create(public_id=900, status="machine-approved")
    Point.objects.create(public_id=901, status="declined", decline_reason="duplicate")
    assert attempt.retrain(REQUEST, track) is None
    with pytest.raises(ModelError, match="nothing to roll back"):
        roll_back()


def test_an_interrupted_attempt_resumes_and_a_narrower_candidate_is_rejected(home):
    def interrupt(items, description, total):
        if description.startswith("Epoch"):
            raise KeyboardInterrupt
        return items

    before = use_model(home, trained_on_services=[])
    with pytest.raises(KeyboardInterrupt):
        attempt.retrain(REQUEST, interrupt)
    (begun,) = home.glob("retraining/*/corpus")
    folder, report = attempt.retrain(REQUEST, track)
    assert (folder, report.outcome, load_model().version) == (begun.parent, "rejected", before)
    assert "It no longer reports on blocker Case 118." in report.reasons


def test_it_refuses_before_training_if_no_fair_comparison_is_possible(home):
    use_model(home, trained_on_services=[9, 10])
    folder, report = attempt.retrain(REQUEST, track)
    assert (report.outcome, [path.name for path in folder.iterdir()]) == ("failed", ["report.json"])
    assert "there are 4" in report.reasons[0]


def test_curators_overrule_the_validation_labels(home, tables, write_corpus, tmp_path):
    case = (points := Point.objects.filter(document__public_id=9)).first().case_id
    tables["validation"] = [{"document_id": 9, "positive": {case: [[0, 9]]}, "negative": []}]
    for point in points.filter(case=case):
        audit.reopen(point.public_id, "curator", load_catalogue())
        decisions.decline(point.public_id, "curator", Reason.WRONG)
    write_material(tmp_path, write_corpus(tables))
    assert read(tmp_path, "validation") == [{"document_id": 9, "positive": {}, "negative": [case]}]


def test_curators_decisions_reach_the_second_stage_in_their_context(home, tmp_path):
    declined = Point.objects.filter(document__public_id=1).first()
    for point in Point.objects.filter(document__public_id=1, case=declined.case_id):
        audit.reopen(point.public_id, "curator", load_catalogue())
        decisions.decline(point.public_id, "curator", Reason.WRONG)
    write_material(tmp_path, None)
    excerpts = real_excerpts(load_corpus(tmp_path, "train", load_catalogue()), CLAUSES)
    (wrong,) = {(e.case_id, e.excerpt) for e in excerpts if e.source == "declined"}
    assert wrong[0] == declined.case_id
    assert declined.quote_text in wrong[1].quote
    assert "Acme1" in wrong[1].after + wrong[1].above
    assert {(e.source, e.supports) for e in excerpts} == {("declined", False), ("approved", True)}
    for weights in (RECIPE.context_words.support_weights, RECIPE.context_encoder.shares):
        assert weights["declined"] > 0 < weights["approved"]


def test_judgments_are_added_only_for_texts_that_the_store_has(
    home, tables, write_corpus, tmp_path
):
    tables["judgments"] = [{"document_id": id, "label": "supports"} for id in (1, 2)]
    tables["documents"][1]["text"] = "Since rewritten."
    write_material(tmp_path, write_corpus(tables))
    assert read(tmp_path, "judgments") == tables["judgments"][:1]


def test_a_supplement_counts_by_its_content_and_not_its_path(home, tables, write_corpus):
    def inputs(supplement):
        request = attempt.Request(RECIPE, load_catalogue(), [supplement])
        return attempt.retrain(request, track)[1].inputs

    # No fair comparison is possible, so each attempt ends before any training.
    use_model(home, trained_on_services=[9, 10])
    first, copy = write_corpus(tables), write_corpus(tables)
    plain = copy / "documents.jsonl"
    plain.with_suffix(".jsonl.gz").write_bytes(gzip.compress(plain.read_bytes()))
    plain.unlink()
    before = inputs(first)
    assert inputs(copy) == before
    (first / "quotes.jsonl").write_text('{"case_id": 117, "split": "train", "text": "New."}\n')
    assert inputs(first) != before
