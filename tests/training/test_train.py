import json

import pytest

from smallprint import Analyzer, ModelError
from smallprint.cli.console import track
from smallprint.model.folder import load_model
from smallprint.training.data.denials import training_pairs
from smallprint.training.data.spans import Kind, SpanDataset
from smallprint.training.stages import encoder
from smallprint.training.stages.veto import with_early_veto
from smallprint.training.train import train_model


@pytest.fixture(scope="module")
def corpus(write_corpus):
    return write_corpus()


@pytest.fixture(scope="module")
def trained(smallprint, corpus, tmp_path_factory):
    out = tmp_path_factory.mktemp("trained") / "model"
    result = smallprint("train", corpus, "--out", out, "--epochs", 1)
    assert result.returncode == 0, result.stderr
    return out


def test_a_trained_model_finds_its_cases(trained):
    text = "Our office opens early. You waive your right to join a class action against Zeta."
    report = Analyzer(trained).analyze_text(text, all_cases=True)
    assert [f.quote for f in report.findings if f.found and f.case_id == 117] == [text[24:]]
    assert len(report.not_checked) == 237 - 4
    assert load_model(trained).manifest.trained_on_services == list(range(1, 9))
    assert load_model(trained).manifest.base.kept_layers == (0, 2, 5)
    assert {path.suffix for path in trained.iterdir()} == {".json", ".safetensors"}


def test_an_interrupted_run_resumes_to_the_same_model(corpus, trained, tmp_path, monkeypatch):
    def interrupt_at(stage):
        def interrupt(items, description, total):
            stages.append(description.startswith("Epoch"))
            for count, item in enumerate(items):
                if stages[-1] and sum(stages) == stage and count == 3:
                    raise KeyboardInterrupt
                yield item

        stages = []
        with pytest.raises(KeyboardInterrupt):
            train_model(corpus, tmp_path, Settings(epochs=1), interrupt)

    monkeypatch.setattr(encoder, "_STEPS_PER_CHECKPOINT", 2)
    interrupt_at(1)
    with pytest.raises(ModelError, match="differs in: epochs"):
        train_model(corpus, tmp_path, Settings(epochs=2), track)
    interrupt_at(2)  # In the distillation.
    resumed = train_model(corpus, tmp_path, Settings(epochs=1), track)
    assert resumed.version == load_model(trained).version


def test_a_finished_model_is_not_overwritten(corpus, trained):
    with pytest.raises(ModelError, match="already holds"):
        train_model(corpus, trained, Settings(), track)


def test_evaluate_scores_held_out_services_only(smallprint, corpus, trained):
    result = json.loads(
        smallprint("evaluate", corpus, "--model", trained, "--format", "json").stdout
    )
    assert result["documents"] == 4
    assert result["summary"]["ap"] == result["summary"]["evidence"] == 1
    assert (
        "f1.5: "
        in smallprint("evaluate", corpus, "--model", trained, "--split", "validation").stdout
    )
    refused = smallprint("evaluate", corpus, "--model", trained, "--split", "train")
    assert refused.returncode == 1
    assert "was trained on 8" in refused.stderr


def test_the_veto_starts_early_only_for_a_well_trained_model(trained):
    packaged = load_model()
    claims = SpanDataset([case.id for case in packaged.manifest.cases])
    for pair in training_pairs():
        claims.add(pair.claim, pair.case_id, Kind.WRITTEN_CLAIM)
    well_trained = with_early_veto(packaged, claims).manifest.mix
    assert -1.5 <= well_trained.veto_from < -0.5 < load_model(trained).manifest.mix.veto_from
