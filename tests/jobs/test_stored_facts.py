import pytest
from sample_corpus import TERMS, document

from smallprint.fetching.sources import Reader
from smallprint.jobs.adding import add_service
from smallprint.jobs.batch import FACTS_ONLY
from smallprint.jobs.refreshing import refresh, refreshable
from smallprint.store.facts import stored_facts
from smallprint.store.models import Document, FactSheet, Point, Record

WITH_AGE = TERMS + "\n\nYou must be at least {} years old to use the service."


def stored():
    return stored_facts(list(Document.objects.live()))


def test_facts_follow_the_present_text_without_a_run(store, tmp_path, analyzer):
    path = tmp_path / "terms.txt"
    path.write_text(WITH_AGE.format(16))
    with Reader() as reader:
        add_service("Lantern", reader.read(path))
        assert stored().facts == list(analyzer.analyze(path).facts)
        for age in (18, 16):
            path.write_text(WITH_AGE.format(age))
            list(refresh(refreshable([]), reader))
            assert [(f.kind, f.value) for f in stored().facts] == [("minimum_age", age)]
    assert FactSheet.objects.count() == 2


def test_an_imported_text_waits_for_a_run_and_never_shows_its_earlier_facts(store, load, run):
    for age, day in ((16, "2026-01-02"), (18, "2026-02-02")):
        load(documents=[document(1, WITH_AGE.format(age), updated_at=f"{day} 00:00:00")])
        assert (stored().facts, stored().waiting) == ([], [Document.objects.get()])
        assert run()["ok"] == 1
        assert ([f.value for f in stored().facts], stored().waiting) == ([age], [])


@pytest.mark.parametrize("outdate", ["delete", "update"])
def test_missing_or_outdated_facts_are_made_without_scoring(
    sqlite_store, load, run, engine, monkeypatch, outdate
):
    load(documents=[document(1, WITH_AGE.format(16)), document(2, "")])
    run()
    before = (stored().facts, Record.objects.count(), Point.objects.count())
    if outdate == "delete":
        FactSheet.objects.all().delete()
    else:
        FactSheet.objects.update(facts_version="0", facts="[]")
    monkeypatch.delattr(type(engine), "search")
    assert run() == {FACTS_ONLY: 2}
    assert (stored().facts, Record.objects.count(), Point.objects.count()) == before
    assert run() == {}
