"""Evaluations of made-up scores, so that every figure is known."""

import json
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import msgspec
import pytest
from selectolax.lexbor import LexborHTMLParser

from smallprint.cases import load_catalogue
from smallprint.errors import CorpusError, ModelError
from smallprint.model.folder import load_model
from smallprint.model.manifest import CaseCalibration
from smallprint.training.evaluation import plan as planning
from smallprint.training.evaluation.outcomes import Best
from smallprint.training.evaluation.output import write_evaluation
from smallprint.training.evaluation.plan import model_folder, name_models, plan_evaluation
from smallprint.training.evaluation.results import measure
from smallprint.training.evaluation.scoring import Scores
from smallprint.training.run_record import Curve, Run, write_run

WAIVER, ARBITRATION = 117, 339
TEXT = "You waive class actions &lt;script&gt;alert(1)&lt;/script&gt; against Zeta."
SERVICES = range(1, 25)


@pytest.fixture(scope="module")
def corpus(write_corpus):
    """Even services prove both Cases. The first service's second Case is in doubt."""
    proven = {"positive": {id: [[0, 9]] for id in (WAIVER, ARBITRATION)}, "negative": []}
    labels = {
        id: {"positive": {}, "negative": [WAIVER, ARBITRATION]} if id % 2 else proven
        for id in SERVICES
    }
    labels[1] = {"positive": {}, "negative": [WAIVER], "doubtful": [ARBITRATION]}
    return write_corpus(
        {
            "cases": [{"id": WAIVER}, {"id": ARBITRATION}],
            "services": [{"id": id, "name": "<b>Zeta", "split": "validation"} for id in SERVICES],
            "documents": [{"id": id, "service_id": id, "text": TEXT} for id in SERVICES],
            "points": [],
            "validation": [{"document_id": id} | row for id, row in labels.items()],
        }
    )


@pytest.fixture
def plan_for(corpus, monkeypatch, tmp_path):
    tiny = load_model()

    def plan(covered, cases=(), trained_on=(), **options):
        def load(folder):
            manifest = msgspec.structs.replace(
                tiny.manifest,
                cases=[CaseCalibration(id) for id in covered[folder.name]],
                trained_on_services=list(trained_on) if folder.name == "second" else [],
                calibrated_on_services=[],
            )
            return replace(tiny, manifest=manifest, folder=folder)

        monkeypatch.setattr(planning, "load_model", load)
        folders = [tmp_path / name for name in covered]
        return plan_evaluation(corpus, "validation", load_catalogue(), folders, cases, **options)

    return plan


def evaluate(plan, **wrong_on):
    """Each model is right, except on the documents given for it."""

    def spans(name, id):
        found = (id % 2 == 0) != (id in wrong_on.get(name, ()))
        best = Best(0.9 + id / 1000 if found else id / 1000, 0, len(TEXT))
        return {case.id: best for case in plan.models[name].manifest.cases}

    return measure(
        plan, {name: Scores({id: spans(name, id) for id in SERVICES}, 1, 1) for name in plan.models}
    )


def test_differences_are_paired(plan_for):
    plan = plan_for({"first": [WAIVER], "same": [WAIVER], "worse": [WAIVER]})
    results = evaluate(plan, first=range(5), same=range(5), worse=range(17)).results
    low, high = results["models"][0]["compared"]["intervals"]["f1.5"]
    assert low < results["models"][0]["compared"]["f1.5"] < high
    same, worse = results["differences"]
    assert same["compared"]["intervals"]["f1.5"] == [0, 0]
    assert worse["cases"][0]["recall"] == -0.5
    assert worse["compared"]["intervals"]["recall"][1] < 0


def test_models_are_compared_on_the_cases_that_they_share(plan_for):
    results = evaluate(plan_for({"narrow": [WAIVER], "wide": [WAIVER, ARBITRATION]})).results
    assert results["summary"]["f1.5"] == 0.5
    assert results["compared_cases"] == [WAIVER]
    assert [model["compared"]["f1.5"] for model in results["models"]] == [1, 1]
    assert results["differences"][0]["compared"]["f1.5"] == 0
    assert any("all models share: 1 of 2" in note for note in results["notes"])


def test_a_lone_model_is_plotted_on_the_cases_that_it_covers(plan_for):
    results = evaluate(plan_for({"narrow": [WAIVER]})).results
    (model,) = results["models"]
    assert (model["overall"]["f1.5"], model["compared"]["f1.5"]) == (0.5, 1)
    assert model["curves"]["optimum"]["f1.5"] == 1


def test_doubtful_labels_count_only_on_request(plan_for):
    for volunteers, negatives in ((False, 11), (True, 12)):
        plan = plan_for({"first": [ARBITRATION]}, [ARBITRATION], volunteer_labels=volunteers)
        assert len(plan.documents) == 12 + negatives
        assert [row["negatives"] for row in evaluate(plan).results["cases"]] == [negatives]


@pytest.mark.parametrize(
    ("second", "options", "message"),
    [
        ([WAIVER], {"trained_on": [3, 99]}, "second was trained on 1 of the services"),
        ([ARBITRATION], {}, "share no Case"),
        ([ARBITRATION], {"cases": [WAIVER]}, "second does not cover Case 117"),
        ([WAIVER], {"cases": [9999]}, "no live Case 9999"),
        ([193], {"cases": [193]}, "labelled positive for Case 193"),
    ],
)
def test_an_unsound_evaluation_is_refused(plan_for, second, options, message):
    with pytest.raises((CorpusError, ModelError), match=message):
        plan_for({"first": [WAIVER, 193], "second": second}, **options)


def test_models_get_distinct_names(tmp_path, monkeypatch):
    folders = [None, Path("a/model"), Path("b/model"), Path("x/bert"), Path("x/bert")]
    assert name_models(folders) == ["default", "a/model", "b/model", "x/bert (4)", "x/bert (5)"]
    monkeypatch.chdir(tmp_path)
    assert model_folder("default") is None
    (tmp_path / "default").mkdir()
    assert model_folder("default") == Path("default")


def test_mistakes_come_most_confident_first(plan_for):
    results = evaluate(plan_for({"first": [WAIVER]}), first=(2, 3, 4, 5)).results
    mistakes = results.pop("quoted_mistakes")["first"]
    assert [row["document_id"] for row in mistakes["false_positives"]] == [5, 3]
    assert [row["document_id"] for row in mistakes["false_negatives"]] == [2, 4]
    assert mistakes["false_negatives"][0]["volunteer_quotes"] == ["You waive"]
    assert "waive" not in json.dumps(results, allow_nan=False)


def test_the_report_stands_alone_and_its_plots_can_be_published(plan_for, tmp_path):
    odd_name = "_<i>$x$"
    (tmp_path / odd_name).mkdir()
    points = [{"step": 5, "loss": 0.7}, {"step": 10, "loss": 0.4, "span_f1": 0.8}]
    run = Run(settings={}, seconds=600, curves=[Curve(WAIVER, seed, points, 10) for seed in (0, 1)])
    write_run(tmp_path / odd_name, run)
    plan = plan_for({"first": [WAIVER, ARBITRATION], odd_name: [WAIVER]})
    written = []
    for out in (tmp_path / "once", tmp_path / "again"):
        write_evaluation(evaluate(plan, first=(2, 3)), out)
        written.append({path.name: path.read_text("utf-8") for path in out.rglob("*.*")})
    assert written[0] == written[1]

    plots = {name: svg for name, svg in written[0].items() if name.endswith(".svg")}
    words = {name: "".join(ElementTree.fromstring(svg).itertext()) for name, svg in plots.items()}
    assert len(plots) == 8
    assert all(odd_name in text and "Zeta" not in text for text in words.values())
    assert "Seed 1" in words["training.svg"]

    page = LexborHTMLParser(written[0]["report.html"])
    assert len(page.css("figure svg")) == 8
    assert not page.css("script, link, img, b, i, [src], a:not([href^='#'])")
    assert "<script>alert(1)</script>" in page.css_first("blockquote").text()
    assert "10 min" in page.text()


def test_a_model_that_finds_nothing_gets_a_report_without_stale_plots(plan_for, tmp_path):
    stale = tmp_path / "plots" / "differences.svg"
    stale.parent.mkdir()
    stale.touch()
    write_evaluation(evaluate(plan_for({"first": [193]})), tmp_path)
    assert json.loads((tmp_path / "evaluation.json").read_bytes())["summary"]["f1.5"] == 0
    assert "not in the model" in (tmp_path / "report.html").read_text("utf-8")
    assert not stale.exists()
