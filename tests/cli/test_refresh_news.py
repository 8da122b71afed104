from datetime import timedelta

import pytest
from django.db.models import F
from django.test import Client
from sample_corpus import TERMS, document
from watched import BLOCKER, DATED, WORSE, Vendors, run

from smallprint.store.changes import history
from smallprint.store.models import Document, TextChange

PRIVACY = "Privacy Policy\n\nWe place cookies on your device when you visit our pages."


@pytest.fixture
def vendors(sqlite_store, tmp_path):
    return Vendors(tmp_path)


def services(result):
    return [change["service"]["name"] for change in result["changes"]]


def test_json_has_each_outcome_and_change(vendors):
    for name in ("Acme", "Birch", "Cedar"):
        vendors.add(name=name)
    vendors.publish(WORSE)
    vendors.publish("", "Cedar")
    status, result = vendors.refresh()
    assert (status, result["schema"]) == (1, 1)
    assert [(d["outcome"], bool(d["message"])) for d in result["documents"]] == [
        ("changed", False),
        ("unchanged", False),
        ("unreadable", True),
    ]
    (change,) = result["changes"]
    assert change["document_ids"] == [result["documents"][0]["id"]]
    assert (change["notable"], change["edits"][0]["new"]["quote"]) == (True, BLOCKER)


def test_a_rule_is_hit_once_and_wins_over_an_unreadable_document(vendors):
    vendors.add()
    vendors.add(name="Birch")
    vendors.publish(WORSE)
    vendors.publish("", "Birch")
    result = run("refresh", "--fail-on", "blocker")
    assert (result.exit_code, "Acme: Gained: blocker:" in result.stdout) == (3, True)
    assert run("refresh", "--fail-on", "blocker").exit_code == 1


def test_a_bad_rule_is_refused_before_any_work(vendors):
    vendors.add()
    vendors.publish(WORSE)
    result = run("refresh", "--fail-on", "changes")
    assert (result.exit_code, "'changes' is not `change`" in result.stderr) == (2, True)
    assert not TextChange.objects.exists()


def test_a_change_that_add_compared_waits_for_a_refresh_of_its_service(vendors):
    vendors.add()
    vendors.add(name="Birch")
    vendors.add(WORSE)
    assert vendors.refresh("Birch", "--fail-on", "change")[0] == 0
    status, result = vendors.refresh("--fail-on", "change")
    assert (status, services(result)) == (3, ["Acme"])


@pytest.mark.parametrize(
    "step", ["smallprint.jobs.refreshing.compare_changed", "smallprint.cli.news.News.print_json"]
)
def test_an_interrupted_refresh_loses_no_change(vendors, monkeypatch, step):
    def interrupt(*_):
        raise KeyboardInterrupt

    vendors.add()
    vendors.publish(WORSE)
    with monkeypatch.context() as patch:
        patch.setattr(step, interrupt)
        assert run("refresh", "--format", "json").stdout == ""
    assert vendors.refresh("--fail-on", "118")[0] == 3


def test_imported_changes_join_the_history_quietly(vendors, load):
    for text in (TERMS, WORSE):
        load(documents=[document(1, text, url=None)])
    status, result = vendors.refresh("--fail-on", "change")
    assert (status, result["changes"], history().get().notable) == (0, [], True)


def test_a_flip_is_news_once_but_the_history_stays_true(vendors):
    vendors.add()
    seen = []
    for text in (WORSE, TERMS, WORSE, TERMS):
        vendors.publish(text)
        status, result = vendors.refresh("--fail-on", "change,blocker")
        seen.append((status, len(result["changes"]), result["documents"][0]["flip"]))
        assert Document.objects.get().current.text == text
    assert seen == [(3, 1, False), (3, 1, False), (0, 0, True), (0, 0, True)]
    assert history().count() == 4
    assert Client().get("/changes/feed.atom").text.count("<entry>") == 2
    TextChange.objects.update(created_at=F("created_at") - timedelta(days=91))
    vendors.publish(WORSE)
    assert vendors.refresh("--fail-on", "blocker")[0] == 3


def test_a_clause_that_is_dropped_and_put_back_is_news(vendors):
    vendors.add(WORSE)
    for text, status in ((TERMS, 0), (WORSE, 3)):
        vendors.publish(text)
        assert vendors.refresh("--fail-on", "blocker")[0] == status


def test_a_flip_neither_hides_nor_joins_a_real_change(vendors):
    vendors.add(TERMS)
    vendors.add(PRIVACY, document="privacy")
    for text in (WORSE, TERMS):
        vendors.publish(text)
        vendors.refresh()
    vendors.publish(WORSE)
    vendors.publish(f"{PRIVACY}\n\nWe keep your messages indefinitely.", document="privacy")
    status, result = vendors.refresh("--fail-on", "118")
    (change,) = result["changes"]
    assert (status, [edit["cases"] for edit in change["edits"]]) == (0, [[174]])


def test_any_edit_above_the_minor_ones_is_notable(vendors):
    vendors.add(DATED)
    redated = DATED.replace("3 May", "9 June")
    for text in (redated, f"{redated}\n\nParcels that nobody collects are burnt on the next day."):
        vendors.publish(text)
        vendors.refresh()
    assert [change.notable for change in history()] == [True, False]
