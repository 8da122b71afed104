import json
import re

import msgspec
import pytest
from invented_corpus import RECIPE, RECIPE_FILE, present_day_tables

from smallprint import Analyzer, ModelError, SmallprintError
from smallprint.cases import load_catalogue
from smallprint.cli.console import track
from smallprint.model.folder import load_model
from smallprint.training.packaging import next_version
from smallprint.training.recipe import Recipe, load_recipe
from smallprint.training.run_record import read_run
from smallprint.training.train import train_model


@pytest.fixture(scope="module")
def corpus(write_corpus):
    return write_corpus()


@pytest.fixture(scope="module")
def present_day(write_corpus):
    return write_corpus(present_day_tables())


@pytest.fixture(scope="module")
def corpora(corpus, present_day):
    return [corpus, present_day]


@pytest.fixture(scope="module")
def trained(command, corpora, tiny_folder, tmp_path_factory):
    """One run through every stage, released over a model from a later month."""
    out = tmp_path_factory.mktemp("trained") / "model"
    package = out.with_name("package")
    load_model(tiny_folder).with_manifest(version="2999.01.4").save(package)
    command("train", *corpora, "--out", out, "--recipe", RECIPE_FILE, "--package", package)
    return out


def train(corpora, out, track=track, **encoder):
    recipe = load_recipe(RECIPE_FILE, encoder=encoder)
    return train_model(corpora, out, recipe, load_catalogue(), track)


def test_a_trained_model_finds_its_cases(trained):
    text = "Our office opens early. You waive your right to join a class action against Zeta."
    report = Analyzer(trained).analyze_text(text, all_cases=True)
    assert [f.quote for f in report.findings if f.found and f.case_id == 117] == [text[24:]]
    assert len(report.not_checked) == 237 - 4
    trained_on = load_model(trained).manifest.trained_on_services
    assert (len(trained_on), trained_on[8:]) == (16, list(range(1, 9)))
    assert load_model(trained).manifest.base.kept_layers == (0, 2, 5)
    assert {path.suffix for path in trained.iterdir()} == {".json", ".safetensors"}


def test_the_second_stage_learns_from_the_context(trained):
    def promise(heading):
        text = f"## {heading}\n\nAt Zeta we do not sell your personal data."
        report = Analyzer(trained).analyze_text(text, all_cases=True)
        return next(finding for finding in report.findings if finding.case_id == 193)

    assert promise("Children under 13").probability < promise("Your data").probability


def test_training_can_go_on_from_a_model_of_the_same_cases(corpora, trained, tiny_folder, tmp_path):
    start, model = load_model(trained), train(corpora[:1], tmp_path / "a", start_from=str(trained))
    assert [curve.stage for curve in read_run(tmp_path / "a").curves] == ["continued", "context"]
    assert model.manifest.training["start_from"] == start.version
    assert model.manifest.base == start.manifest.base
    assert model.manifest.trained_on_services == start.manifest.trained_on_services
    assert model.manifest.validation["ap"] == 1
    with pytest.raises(ModelError, match="not a joint model of the same Cases"):
        train(corpora, tmp_path / "b", start_from=str(tiny_folder))


def test_an_interrupted_run_resumes_to_the_same_model(corpora, trained, tmp_path):
    def interrupt_at(stage):
        def interrupt(items, description, total):
            stages.append(description.startswith("Epoch"))
            for count, item in enumerate(items):
                if stages[-1] and sum(stages) == stage and count == 3:
                    raise KeyboardInterrupt
                yield item

        stages = []
        with pytest.raises(KeyboardInterrupt):
            train(corpora, tmp_path, interrupt)

    interrupt_at(1)
    with pytest.raises(ModelError, match="differs in: epochs"):
        train(corpora, tmp_path, epochs=2)
    interrupt_at(2)  # In the distillation.
    interrupt_at(3)  # In the second stage.
    resumed = train(corpora, tmp_path)
    assert resumed.version == load_model(trained).version


def test_a_finished_model_is_not_overwritten(corpora, trained):
    with pytest.raises(ModelError, match="already holds"):
        train(corpora, trained)


def test_evaluate_scores_held_out_services_only(command, corpus, trained):
    evaluate = ("evaluate", corpus, "--model", trained)
    result = json.loads(command(*evaluate, "--format", "json"))
    assert result["documents"] == 4
    assert result["summary"]["ap"] == result["summary"]["evidence"] == 1
    assert "f1.5: " in command(*evaluate, "--split", "validation")
    with pytest.raises(SmallprintError, match="was trained on 8"):
        command(*evaluate, "--split", "train")


def test_the_run_records_its_recipe_its_revision_and_every_stage(trained):
    run = read_run(trained)
    assert msgspec.convert(run.recipe, Recipe) == RECIPE
    (revision,) = run.revisions
    assert re.fullmatch(r"[0-9a-f]{40}(-dirty)?|smallprint \S+", revision)
    assert [curve.stage for curve in run.curves] == ["", "distilled", "spliced", "context"]


def test_a_package_has_the_weights_the_test_figures_and_the_next_version(trained):
    model, packaged = load_model(trained), load_model(trained.with_name("package"))
    assert packaged.weights == model.weights
    assert packaged.manifest.cases == model.manifest.cases
    assert (packaged.manifest.version, packaged.manifest.test["ap"]) == ("2999.01.5", 1)
    assert packaged.manifest.test["present_day"]["grades"]["services"] == 4
    assert read_run(packaged.folder) == read_run(trained)


@pytest.mark.parametrize(
    ("replaced", "version"),
    [
        ("2026.11.3", "2026.12.0"),
        ("2026.12.0", "2026.12.1"),
        ("2026.12.9", "2026.12.10"),
        ("2026.12.10", "2026.12.11"),
        ("2027.01.0", "2027.01.1"),
    ],
)
def test_versions_only_go_up(replaced, version):
    assert next_version("2026.12.0", replaced) == version
