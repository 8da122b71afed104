import json
import shutil
from pathlib import Path

import pytest

from smallprint import Analyzer, ModelError
from smallprint.model.folder import PACKAGED_MODEL, load_model


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(PACKAGED_MODEL, tmp_path / "model")


def edit_manifest(folder, change):
    manifest = json.loads((folder / "manifest.json").read_text())
    change(manifest)
    (folder / "manifest.json").write_text(json.dumps(manifest))


def test_the_packaged_model_is_small():
    assert sum(path.stat().st_size for path in PACKAGED_MODEL.iterdir()) < 10_000_000


def test_a_saved_model_loads_the_same(tmp_path):
    load_model().save(tmp_path)
    saved, packaged = load_model(tmp_path), load_model()
    assert (saved.manifest, saved.weights) == (packaged.manifest, packaged.weights)


def test_the_version_follows_thresholds_and_not_layout(folder):
    edit_manifest(folder, lambda manifest: manifest.update(unknown_key=1))
    assert load_model(folder).version == load_model().version
    edit_manifest(folder, lambda manifest: manifest["cases"][0].update(threshold=0.001))
    assert load_model(folder).version != load_model().version


def test_a_model_in_smallprint_home_replaces_the_packaged_one(folder, monkeypatch):
    edit_manifest(folder, lambda manifest: manifest.update(version="own"))
    monkeypatch.setenv("SMALLPRINT_HOME", str(folder.parent))
    assert load_model().version.startswith("own+")
    assert not load_model(PACKAGED_MODEL).version.startswith("own+")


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
def test_a_folder_in_format_1_scores_as_it_did_when_released(text, case_id, score):
    report = Analyzer(Path(__file__).with_name("format-1")).analyze_text(text, all_cases=True)
    scores = {finding.case_id: finding.score for finding in report.findings}
    assert scores[case_id] == pytest.approx(score, abs=0.03)


def test_a_folder_in_format_2_scores_as_it_did_when_released():
    analyzer = Analyzer(Path(__file__).with_name("format-2"))
    report = analyzer.analyze_text("We don't sell your personal data.", all_cases=True)
    scores = {finding.case_id: finding.score for finding in report.findings}
    assert scores[193] == pytest.approx(0.931, abs=0.03)
