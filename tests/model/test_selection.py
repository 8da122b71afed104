import pytest
from msgspec.structs import replace
from tiny_languages import tiny_multilingual_model
from tiny_model import tiny_model

from smallprint.errors import ModelError
from smallprint.model.folder import ENCODER, MANIFEST, MULTILINGUAL_FOLDER, load_model
from smallprint.model.promotion import promote, roll_back
from smallprint.model.selection import Models


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("SMALLPRINT_HOME", str(tmp_path))
    tiny_multilingual_model().save(tmp_path / MULTILINGUAL_FOLDER)
    return tmp_path


def names():
    return {language: model.manifest.version for language, model in Models().items()}


def test_english_needs_no_weights_of_the_second_folder(home):
    (home / MULTILINGUAL_FOLDER / ENCODER).unlink()
    assert "fr" in Models()
    assert Models()["en"].manifest.version == "tiny"


def test_promotion_and_rollback_touch_only_the_listed_languages(home):
    before = names()
    tiny_model().with_manifest(version="english").save(home / "first")
    tiny_multilingual_model("french", ["fr"]).save(home / "second")
    promote(home / "first")
    promote(home / "second")
    assert names() == before | {"en": "english", "fr": "french"}
    assert load_model().manifest.version == "english"
    roll_back()
    assert names() == before | {"en": "english"}


def test_a_loaded_model_is_measured_alone(home):
    assert list(Models(tiny_model())) == ["en"]


def test_a_languages_calibration_is_part_of_the_version():
    model = tiny_multilingual_model()
    french = model.manifest.languages["fr"]
    stricter = [replace(case, threshold=0.6) for case in french.cases]

    def version(**changes):
        languages = model.manifest.languages | {"fr": replace(french, **changes)}
        return model.with_manifest(languages=languages).version

    assert version(test={"documents": 3}) == model.version
    assert len({model.version, version(experimental=True), version(cases=stricter)}) == 3


def test_a_language_with_other_cases_is_refused(home):
    manifest = home / MULTILINGUAL_FOLDER / MANIFEST
    start, _, end = manifest.read_text().rpartition('"id": 339')
    manifest.write_text(f'{start}"id": 1{end}')
    with pytest.raises(ModelError, match="language pl"):
        load_model(manifest.parent)
