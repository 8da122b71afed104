import pytest
from sample_corpus import TERMS, document
from tiny_languages import ARBITRATION, FRENCH, FRENCH_CLAUSES, POLISH, tiny_multilingual_model

from smallprint.jobs.batch import run_locally
from smallprint.jobs.diff import compare_waiting
from smallprint.model.folder import MULTILINGUAL_FOLDER
from smallprint.store.models import Point, TextVersion
from smallprint.store.planning import Scopes, documents_with_work
from smallprint.web import checking

EARLIER = FRENCH.replace(FRENCH_CLAUSES[2], "")


@pytest.fixture(autouse=True)
def _second_model(sqlite_store, monkeypatch, tmp_path):
    monkeypatch.setenv("SMALLPRINT_HOME", str(tmp_path))
    tiny_multilingual_model().save(tmp_path / MULTILINGUAL_FOLDER)


@pytest.mark.parametrize("path", ["/", "/draft/"])
def test_a_visitors_text_is_marked_with_its_language(visitor, path):
    french, polish = (visitor.post(path, {"text": text}).text for text in (FRENCH, POLISH))
    assert 'lang="fr"' in french
    assert "volunteers' grade" not in french
    assert "not been shown to read Polish reliably" in polish


def test_stored_texts_and_quotes_are_marked_with_their_language(load, curator):
    load(documents=[document(1, FRENCH)])
    scopes = Scopes(engine := checking.engine())
    list(run_locally(engine, scopes, documents_with_work(scopes)))
    id = Point.objects.get(case=ARBITRATION).public_id
    for path in ("/services/1/", "/documents/1/", f"/review/points/{id}/", "/review/"):
        assert 'lang="fr"' in curator.get(path, follow=True).text, path
    for path in ("/services/1/", "/documents/1/"):
        assert curator.get(path).text.count("not checked in French") == 1
    assert curator.get("/api/v1/services/1").json()["documents"][0]["language"] == "fr"
    Point.objects.update(status="approved")
    assert curator.get(f"/api/v1/points/{id}").json()["language"] == "fr"


def test_a_stored_change_is_marked_with_its_language(load, visitor):
    for year, text in enumerate([EARLIER, FRENCH], 2030):
        load(documents=[document(1, text, updated_at=f"{year}-01-01T00:00:00Z")])
    (change,) = compare_waiting(checking.engine())
    version = TextVersion.objects.earliest("pk").pk
    assert 'class="quote" lang="fr"' in visitor.get(f"/changes/{change.pk}/").text
    assert 'lang="fr"' in visitor.get(f"/documents/1/versions/{version}/").text


def test_a_change_of_language_does_not_pass_for_no_edits(load, visitor):
    for year, text in enumerate([TERMS, FRENCH], 2030):
        load(documents=[document(1, text, updated_at=f"{year}-01-01T00:00:00Z")])
    list(compare_waiting(checking.engine()))
    for path in ("/services/1/", "/api/v1/services/1/changes"):
        said = visitor.get(path).text
        assert ("was not compared" in said, "No edits" in said) == (True, False), path


def test_pages_say_once_what_was_not_checked_or_measured(visitor):
    page = visitor.post("/", {"text": FRENCH}).text
    assert page.count("facts were not checked in French") == 1
    assert "was not measured in French" in visitor.post("/draft/", {"text": FRENCH}).text


def test_the_retraining_page_names_both_models(curator):
    page, models = curator.get("/review/retraining/").text, checking.engine().models
    assert f"{models['en'].version}</strong> for English" in page
    assert f"{models['fr'].version}</strong> for other languages" in page


def test_a_visitors_versions_are_compared_only_within_a_language(visitor):
    same, different = (
        visitor.post("/changes/compare/", {"old_text": old, "new_text": FRENCH})
        for old in (EARLIER, POLISH)
    )
    assert (same.text.count('<div lang="fr">'), 'class="quote" lang="fr"' in same.text) == (2, True)
    assert (different.status_code, "is in Polish, and the new" in different.text) == (422, True)
