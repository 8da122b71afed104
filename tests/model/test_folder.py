import json
import shutil
from pathlib import Path

import pytest
from tiny_model import FORMAT_3

from smallprint import Analyzer, ModelError
from smallprint.model.folder import load_model


@pytest.fixture
def folder(tmp_path, tiny_folder):
    return shutil.copytree(tiny_folder, tmp_path / "model")


def edit_manifest(folder, change):
    manifest = json.loads((folder / "manifest.json").read_text())
    change(manifest)
    (folder / "manifest.json").write_text(json.dumps(manifest))


def test_a_saved_model_loads_the_same(tmp_path):
    load_model().save(tmp_path)
    saved, first = load_model(tmp_path), load_model()
    assert (saved.manifest, saved.weights) == (first.manifest, first.weights)


def test_the_version_follows_thresholds_and_not_layout(folder):
    edit_manifest(folder, lambda manifest: manifest.update(unknown_key=1))
    assert load_model(folder).version == load_model().version
    edit_manifest(folder, lambda manifest: manifest["cases"][0].update(threshold=0.001))
    assert load_model(folder).version != load_model().version


def test_a_model_in_smallprint_home_replaces_the_packaged_one(folder, tiny_folder, monkeypatch):
    edit_manifest(folder, lambda manifest: manifest.update(version="own"))
    monkeypatch.setenv("SMALLPRINT_HOME", str(folder.parent))
    assert load_model().version.startswith("own+")
    assert not load_model(tiny_folder).version.startswith("own+")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda manifest: manifest.update(format=99), "format 99.*Upgrade"),
        (lambda manifest: manifest.pop("base"), "missing required field `base`"),
        (lambda manifest: manifest["cases"][3].update(threshold=2), r"cases\[3\].threshold"),
        (lambda manifest: manifest["cases"].pop(), "one output for each"),
    ],
)
def test_a_bad_manifest_names_its_fault(folder, change, cause):
    edit_manifest(folder, change)
    with pytest.raises(ModelError, match=cause):
        load_model(folder)


def test_missing_and_damaged_files(folder):
    with pytest.raises(ModelError, match="not a model folder"):
        load_model(folder.parent)
    (folder / "words.safetensors").write_bytes((folder / "words.safetensors").read_bytes()[:999])
    with pytest.raises(ModelError, match="damaged"):
        load_model(folder)


@pytest.mark.parametrize(
    ("text", "case_id", "score"),
    [
        ("You waive your right to take part in a class action.", 117, 0.971),
        ("Disputes may be sent to an arbitrator.", 339, 0.101),
        ("We don't sell your personal data.", 193, 0.981),
        ("We may stop the site.", 203, 0.442),
    ],
)
def test_a_folder_in_format_1_scores_as_it_did_when_released(real_hub, text, case_id, score):
    report = Analyzer(Path(__file__).with_name("format-1")).analyze_text(text, all_cases=True)
    scores = {finding.case_id: finding.score for finding in report.findings}
    assert scores[case_id] == pytest.approx(score, abs=0.03)


def test_a_folder_in_format_2_scores_as_it_did_when_released(real_hub):
    analyzer = Analyzer(Path(__file__).with_name("format-2"))
    report = analyzer.analyze_text("We don't sell your personal data.", all_cases=True)
    scores = {finding.case_id: finding.score for finding in report.findings}
    assert scores[193] == pytest.approx(0.931, abs=0.03)


def test_a_folder_in_format_3_scores_as_it_did_when_released(real_hub):
    report = Analyzer(FORMAT_3).analyze_text("We don't sell your personal data.", all_cases=True)
    scores = {finding.case_id: finding.score for finding in report.findings}
    assert scores[193] == pytest.approx(0.939, abs=0.03)


@pytest.mark.parametrize(
    ("name", "version"),
    [
        ("format-1", "2026.12.0+6f550bd4"),
        ("format-2", "2026.12.1+8d8f2608"),
        ("format-3", "2026.12.2+d91c9232"),
    ],
)
def test_a_released_folder_keeps_its_version(name, version):
    assert load_model(Path(__file__).with_name(name)).version == version


@pytest.mark.parametrize(("number", "changes"), [(3, False), (4, True)])
def test_the_kept_layers_are_part_of_the_version_from_format_4(folder, number, changes):
    edit_manifest(folder, lambda manifest: manifest.update(format=number))
    before = load_model(folder).version
    edit_manifest(folder, lambda manifest: manifest["base"].update(kept_layers=[0, 2]))
    assert (load_model(folder).version != before) == changes
