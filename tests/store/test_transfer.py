import json
import multiprocessing
import os
import signal

import pytest
import sample_corpus
from sample_corpus import MADE, TERMS, WAIVER, document, point, read, service

from smallprint.cases import load_catalogue
from smallprint.corpus.reading import load_corpus
from smallprint.corpus.writing import write_corpus
from smallprint.errors import CorpusError, StoreError
from smallprint.files import scratch_folder
from smallprint.store.models import FIRST_LOCAL_ID, Document, Point, Reason, Service, TextVersion
from smallprint.store.review import decisions
from smallprint.store.texts import keep_version, make_current
from smallprint.store.transfer.columns import TABLES
from smallprint.store.transfer.folder import export_folder, import_folder

AWKWARD = {
    "services": [service(1, split="anything", wikipedia="W", name="Ünï\0\uffff0'; --")],
    "documents": [document(1), document(2, None), document(3, "a\r\n\0😀", service_id=None)],
    "points": [
        point(1, quote_start=3),
        point(2),
        point(3, "declined", document_id=None, quote_text=None, quote_start=None, quote_end=None),
        point(4, "pending", ml_score=0.97, docbot_version="v3", analysis={"a": [1]}),
    ],
}


def test_an_export_gives_back_the_rows_however_often_they_were_imported(store, load, tmp_path):
    assert load(**AWKWARD)["points"] == {"new": 4}
    assert load(**AWKWARD)["points"] == {"unchanged": 4}
    export_folder(tmp_path / "out")
    assert {name: read(tmp_path / "out", name) for name in TABLES} == sample_corpus.tables(
        **AWKWARD
    )
    manifest = json.loads((tmp_path / "out" / "manifest.json").read_text())
    assert manifest["format"] == 1
    assert "ToS;DR" in manifest["credit"]
    assert Point.objects.get(public_id=1).start == TERMS.index(WAIVER)


@pytest.fixture
def real_sample(real_corpus, tmp_path):
    """Every tenth service's rows, and those of no service. All of it takes too long to import."""
    tables = {name: read(real_corpus, name) for name in TABLES}
    services = {row["id"] for row in tables["services"][::10]} | {None}
    tables["services"] = [row for row in tables["services"] if row["id"] in services]
    tables["documents"] = [row for row in tables["documents"] if row["service_id"] in services]
    documents = {row["id"] for row in tables["documents"]} | {None}
    tables["points"] = [
        row
        for row in tables["points"]
        if row["service_id"] in services and row["document_id"] in documents
    ]
    return sample_corpus.write(tmp_path / "sample", tables)


def test_the_real_corpus_comes_back_whole(sqlite_store, smallprint, real_sample, tmp_path):
    points = len(read(real_sample, "points"))
    assert points > 1_000
    assert f"Points: {points:,} new" in smallprint("import", real_sample).stderr
    assert smallprint("export", tmp_path / "out").returncode == 0
    for name in TABLES:
        assert read(tmp_path / "out", name) == read(real_sample, name)
    exported, original = (
        load_corpus(f, "validation", load_catalogue()) for f in (tmp_path / "out", real_sample)
    )
    assert original.points
    assert (exported.points, exported.documents) == (original.points, original.documents)


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        (point(2, "aproved"), "status is not valid"),
        (point(2, document_id=9), "document_id is 9, but documents has no such id"),
        (point(1), "an earlier row has the id 1"),
        (point(2**31), "id is not valid"),
        (point(None), "id is missing"),
        (point(2, created_at="yesterday"), "created_at is not valid"),
        (point(2, quote_text="\ud83d"), "quote_text is not valid"),
        ([], "not a valid row"),
    ],
)
def test_a_bad_row_is_named_and_nothing_is_imported(store, load, bad, cause):
    with pytest.raises(CorpusError, match=f"points.jsonl, line 2: {cause}"):
        load(points=[point(1), bad])
    assert not Service.objects.exists()


def test_an_import_updates_rows_but_never_a_local_decision(store, load):
    load(points=[point(1, "pending"), point(2, "pending")])
    decisions.decline(1, "curator", Reason.WRONG)
    load(points=[point(1), point(2)], services=[service(1, name="Renamed")])
    assert dict(Point.objects.values_list("public_id", "status")) == {1: "declined", 2: "approved"}
    assert Point.objects.get(public_id=2).reviews.get().status_before == "pending"
    assert Service.objects.get().name == "Renamed"


def test_a_changed_text_is_a_new_version(store, load):
    load(points=[point(1)])
    load(points=[point(1)], documents=[document(1, "New. " + TERMS)])
    assert TextVersion.objects.count() == 2
    assert Document.objects.get().current.text == "New. " + TERMS
    assert Point.objects.get().quote_start == TERMS.index(WAIVER) + 5


def test_a_point_that_comes_back_takes_its_new_id(store, load):
    ours = point(FIRST_LOCAL_ID, "pending")
    load(points=[ours])
    load(points=[point(77, "approved", created_at="2026-02-02")])
    load(points=[ours])
    assert list(Point.objects.values_list("public_id", "status")) == [(77, "approved")]


def test_local_ids_from_another_store_are_refused(store, load):
    load(points=[point(FIRST_LOCAL_ID, created_at=MADE)])
    with pytest.raises(CorpusError, match="another store"):
        load(points=[point(FIRST_LOCAL_ID, created_at="2026-02-02")])


def test_an_export_names_nobody_and_only_wrong_points_train_as_negatives(store, load, tmp_path):
    points = [point(id, "pending", user_id=4242) for id in (1, 2, 3)]
    load(points=points, services=[service(1, split="test")])
    for id, reason in enumerate(Reason, 1):
        decisions.decline(id, f"secret{id % 2}", reason)
    export_folder(tmp_path)
    reviewers = [row["reviewer"] for row in read(tmp_path, "reviews")]
    assert reviewers == ["reviewer-1", "reviewer-2", "reviewer-1"]
    assert "user_id" not in read(tmp_path, "points")[0]
    statuses = [mark.status for mark in load_corpus(tmp_path, "test", load_catalogue()).points]
    assert statuses == ["declined", "set aside", "set aside"]


def test_export_replaces_only_an_export(sqlite_store, tmp_path):
    export_folder(tmp_path / "ours")
    export_folder(tmp_path / "ours")
    with pytest.raises(CorpusError, match="new folder"):
        export_folder(sample_corpus.write(tmp_path / "theirs", sample_corpus.tables()))


def test_export_says_what_it_leaves_out(sqlite_store, smallprint, tmp_path):
    said = smallprint("export", tmp_path).stderr
    left_out = json.loads((tmp_path / "manifest.json").read_text())["left_out"]
    assert f"leaves out {left_out}" in said
    assert "Wrote an export of an empty store" in said
    for words in (
        "accounts",
        "standing decisions",
        "Rules",
        "histories",
        "file paths",
        "Facts",
        "backup",
    ):
        assert words in said


@pytest.mark.filterwarnings("ignore:.*use of fork")
def test_a_killed_export_leaves_the_dataset_as_it_was_and_the_next_tidies_up(tmp_path):
    def rows_until_killed():
        yield {"id": 2}
        os.kill(os.getpid(), signal.SIGKILL)

    def files():
        return {path.name: path.read_bytes() for path in dataset.iterdir()}

    write_corpus(dataset := tmp_path / "dataset", {"points": [{"id": 1}]})
    before = files()
    killed = multiprocessing.get_context("fork").Process(
        target=write_corpus, args=(dataset, {"points": rows_until_killed()})
    )
    killed.start()
    killed.join()
    assert (killed.exitcode, files()) == (-signal.SIGKILL, before)

    (dataset / ".partial-of-an-earlier-release").mkdir()
    with scratch_folder(tmp_path) as in_use:
        write_corpus(dataset, {"points": [{"id": 1}]})
        assert set(tmp_path.iterdir()) == {dataset, in_use}
    assert files() == before


def test_a_name_that_is_too_long_is_refused_at_every_way_in(
    sqlite_store, load, smallprint, driftwood
):
    with pytest.raises(CorpusError, match=r"line 1: name has 201 characters, and may have 200"):
        load(services=[service(1, name="é" * 201)])
    added = smallprint("add", "é" * 201, driftwood)
    assert (added.returncode, "may have 200 characters" in added.stderr) == (1, True)
    assert not Service.objects.exists()

    load(services=[service(1, name="é" * 200)])
    renamed = Service.objects.get()
    renamed.name += "é"
    with pytest.raises(StoreError, match="this has 201"):
        renamed.save()


def test_a_long_name_from_before_the_limit_is_kept(new_store, load, tmp_path):
    new_store()
    load()
    Service.objects.update(name=(name := "é" * 5_000))
    Service.objects.get().save()
    assert load(services=[service(1, name=name, rating="A")])["services"] == {"changed": 1}
    export_folder(tmp_path)
    new_store()
    import_folder(tmp_path)
    assert Service.objects.get().name == name


def test_a_later_format_is_refused(sqlite_store, tmp_path):
    (tmp_path / "manifest.json").write_text('{"format": 2}')
    with pytest.raises(CorpusError, match="later release"):
        import_folder(tmp_path)


def test_an_older_export_undoes_neither_a_refresh_nor_an_undo(store, load, tmp_path):
    def refresh(text):
        stored = Document.objects.get()
        make_current(stored, keep_version(stored, text))

    load(points=[point(1), point(2, "pending", quote="Terms")])
    refresh(TERMS + " More.")
    decisions.approve(2, "curator")
    export_folder(tmp_path)
    decisions.undo(2, "curator")
    refresh("Terms")
    for _ in range(2):
        import_folder(tmp_path)
        assert Document.objects.get().current.text == "Terms"
        statuses = dict(Point.objects.values_list("public_id", "status"))
        assert statuses == {1: "approved-not-found", 2: "pending"}
        load(points=[point(1, updated_at="2027-01-01")])


def test_an_imported_text_can_change_back(store, load):
    for text in ("One", "Two", "One"):
        load(documents=[document(1, text)])
        assert Document.objects.get().current.text == text


def test_decisions_stay_protected_in_the_store_that_imports_them(new_store, load, tmp_path):
    new_store()
    load(points=[point(1, "pending")])
    decisions.approve(1, "curator")
    export_folder(tmp_path)
    new_store()
    import_folder(tmp_path)
    load(points=[point(1, "pending")])
    assert Point.objects.get().status == "approved"
