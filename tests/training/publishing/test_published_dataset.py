import hashlib
import itertools
import os
import shutil
import signal

import pytest
from invented_corpus import CLAUSES, RECIPE, invented_tables, present_day_tables
from pyarrow import parquet
from sample_corpus import SECOND_WAIVER, WAIVER, point

from smallprint.cases import load_catalogue
from smallprint.corpus.reading import load_corpus
from smallprint.errors import CorpusError
from smallprint.store.review import decisions
from smallprint.store.transfer.folder import export_folder
from smallprint.training.data.span_dataset import build_span_dataset
from smallprint.training.data.spans import Kind
from smallprint.training.publishing.folder import write_dataset
from smallprint.training.recipe import load_recipe

SPLITS = ("train", "validation", "test")


@pytest.fixture(scope="module", autouse=True)
def few_packaged_labels(tmp_path_factory):
    """Reading the real ones for every split would take most of these tests' time."""
    with pytest.MonkeyPatch.context() as patch:
        empty = tmp_path_factory.mktemp("judgments")
        patch.setattr("smallprint.training.data.judgments._JUDGMENTS", empty)
        labels = tmp_path_factory.mktemp("labels")
        (labels / "pairs").mkdir()
        (labels / "pairs" / "one.jsonl").write_text(
            '{"case_id": 193, "claim": "We never sell data.", "denial": "We sell data."}'
        )
        patch.setattr("smallprint.training.data.denials.LABELS", labels)
        yield


def publish(out, *corpora, **options):
    write_dataset(corpora, out, RECIPE, load_catalogue(), lambda items, *_: items, **options)
    return out


def rows(folder, table, *splits):
    paths = (folder / table / f"{split}.parquet" for split in splits or SPLITS)
    return [row for path in paths if path.exists() for row in parquet.read_table(path).to_pylist()]


def contents(folder):
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def longer_present_day_tables():
    """With more that is not labelled, so that every label may be quoted."""
    tables = present_day_tables()
    for document in tables["documents"]:
        document["text"] += "".join(
            f"\n\nRoom {n} has a red door and a blue roof." for n in range(9)
        )
    return tables


@pytest.fixture(scope="module")
def corpora(write_corpus):
    return write_corpus(), write_corpus(longer_present_day_tables())


@pytest.fixture(scope="module")
def published(corpora, tmp_path_factory):
    return publish(tmp_path_factory.mktemp("published"), *corpora)


def test_hugging_faces_library_opens_it_offline(published, tmp_path):
    from datasets import load_dataset

    spans = load_dataset(str(published), cache_dir=str(tmp_path))
    documents = load_dataset(str(published), "documents", cache_dir=str(tmp_path))
    for table, opened in (("spans", spans), ("documents", documents)):
        assert tuple(opened) == SPLITS
        assert opened["test"].to_list() == rows(published, table, "test")


def test_with_texts_the_training_split_is_what_training_uses(corpora, command, tmp_path):
    recipe = tmp_path / "recipe.toml"
    recipe.write_text("seed = 7")
    command("dataset", corpora[0], "--out", tmp_path / "out", "--with-text", "--recipe", recipe)
    corpus = load_corpus(corpora[0], "train", load_catalogue())
    used = build_span_dataset(corpus, load_recipe(recipe)).labels
    written = [
        (r["text"], r["case_id"], r["kind"]) for r in rows(tmp_path / "out", "spans", "train")
    ]
    assert sorted(written) == sorted(
        (text, case, kind.name.lower())
        for text, kinds in used.items()
        for case, kind in kinds.items()
        if kind is not Kind.UNKNOWN
    )
    texts = {row["document_id"]: row["text"] for row in rows(tmp_path / "out", "texts")}
    assert texts == {each["id"]: each["text"] for each in invented_tables()["documents"]}


def test_every_quote_is_at_its_offsets_in_the_text_with_that_hash(published):
    documents = [*invented_tables()["documents"], *longer_present_day_tables()["documents"]]
    texts = {hashlib.sha256(d["text"].encode()).hexdigest(): d["text"] for d in documents}
    quotes = [(row, row) for row in rows(published, "spans") if row["document_id"]]
    quotes += [(row, each) for row in rows(published, "documents") for each in row["evidence"]]
    assert len(quotes) > 100
    for row, quote in quotes:
        assert texts[row["document_sha256"]][quote["start"] : quote["end"]] == quote["quote"]


def test_each_row_says_who_labelled_it_and_the_card_counts_them(published):
    spans = rows(published, "spans", "train")
    origins = {(r["kind"], r["source"], r["labelled_by"], r["label"]) for r in spans}
    assert origins >= {
        ("approved", "tosdr", "volunteers", True),
        ("supports", "present-day", "model-labelled", True),
        ("no_evidence", "present-day", "model-labelled", False),
        ("written_claim", "smallprint", "model-labelled", True),
        ("opposite", "tosdr", "rule", False),
        ("opposite", "present-day", "model-labelled", False),
        ("opposite", "smallprint", "model-labelled", False),
    }
    assert {kind for kind, _, by, _ in origins if by == "volunteers"} == {"approved"}
    assert {(r["label"], r["labelled_by"]) for r in rows(published, "documents")} == {
        (True, "volunteers"),
        (False, "rule"),
    }
    card = (published / "README.md").read_text()
    assert "| `spans` | volunteers | approved | true | 16 | 12 | 8 |" in card
    assert "| Services | 16 | 12 | 8 |" in card
    for credit in ("tosdr.org", "CC BY-SA 3.0", "opentermsarchive.org", "ODC-BY 1.0"):
        assert credit in card


def test_windows_do_not_add_up_to_a_document(write_corpus, tables, tmp_path):
    for document in tables["documents"]:
        more = (f"Room {n} of Acme{document['id']} has a red door." for n in range(9))
        document["text"] = "\n\n".join([document["text"], *more])
    long = "We " + "really " * 300 + "mean it."
    tables["documents"][0]["text"] += f"\n\n{long}\n\n{long.replace('We', 'They')} Thank you."
    tables["points"].append(tables["points"][0] | {"quote_text": long})
    publish(tmp_path, write_corpus(tables))
    spans = rows(tmp_path, "spans")
    assert not (tmp_path / "texts").exists()
    quotes = " ".join(row["quote"] or "" for row in spans)
    for document in tables["documents"]:
        sentences = document["text"].split("\n\n")
        quoted = [sentence for sentence in sentences if sentence in quotes]
        assert len("".join(quoted)) <= len("".join(sentences)) / 4
    assert {"beside", "reviewed_document"} <= {row["kind"] for row in spans}
    assert sum(row["kind"] == "approved" for row in spans) == 36
    assert max(len(e["quote"]) for r in rows(tmp_path, "documents") for e in r["evidence"]) < 100


def test_approved_quotes_from_copies_of_a_template_do_not_add_up_to_it(
    write_corpus, tables, tmp_path
):
    template = [f"Every dispute about room {n:02} goes to binding arbitration." for n in range(18)]
    tables["points"] = []
    for document, clause in zip(tables["documents"], template, strict=True):
        id = document["id"]
        document["text"] = "\n\n".join([f"Welcome to Acme{id}.", *template])
        approved = {"service_id": id, "document_id": id, "case_id": 339, "status": "approved"}
        tables["points"].append(approved | {"quote_text": clause})
    publish(tmp_path, write_corpus(tables))
    everything = f"{rows(tmp_path, 'spans')} {rows(tmp_path, 'documents')}"
    assert sum(clause in everything for clause in template) == 9
    assert sum(row["label"] for row in rows(tmp_path, "documents")) == 18


def test_no_service_or_text_is_in_two_splits(write_corpus, tables, tmp_path):
    tables["services"][8]["name"] = "ACME1"
    tables["documents"][9]["text"] = tables["documents"][1]["text"]
    clause = CLAUSES[339].format("us")
    for id, words in ((3, clause), (11, clause.upper()), (15, clause)):
        tables["documents"][id - 1]["text"] += f"\n\n{words}"
        approved = {"service_id": id, "document_id": id, "case_id": 339, "status": "approved"}
        tables["points"].append(approved | {"quote_text": words})
    publish(tmp_path, write_corpus(tables), with_text=True)
    splits = [
        [row for table in ("spans", "documents", "texts") for row in rows(tmp_path, table, split)]
        for split in SPLITS
    ]
    for column in ("service", "document_sha256", "text", "quote"):
        cells = [{row[column].lower() for row in each if row.get(column)} for each in splits]
        assert all(cells)
        assert not any(one & other for one, other in itertools.combinations(cells, 2))
    assert {row["document_id"] for row in splits[1]} - {None} == {11, 12, 13, 14}
    assert clause in {row.get("text") for row in splits[0]}


def test_a_split_without_rows_is_not_listed(write_corpus, tables, tmp_path):
    tables["points"] = [each for each in tables["points"] if each["service_id"] < 15]
    card = (publish(tmp_path, write_corpus(tables)) / "README.md").read_text()
    assert "spans/validation.parquet" in card
    assert "test.parquet" not in card
    assert "opentermsarchive" not in card


def test_undecided_points_make_no_dataset(write_corpus, tables, tmp_path):
    for each, status in zip(tables["points"], itertools.cycle(["pending", "machine-approved"])):
        each |= {"status": status, "ml_score": 0.9}
    with pytest.raises(CorpusError, match="no decided Point"):
        publish(tmp_path / "out", write_corpus(tables))
    assert not list(tmp_path.iterdir())


def test_it_replaces_its_own_folder_with_the_same_bytes_every_time(corpora, published, tmp_path):
    publish(tmp_path, *corpora, with_text=True)
    (tmp_path / ".DS_Store").touch()
    assert contents(publish(tmp_path, *reversed(corpora))) == contents(published)


@pytest.mark.parametrize("name", ["README.md", "spans/notes.txt", ".git/HEAD"])
def test_it_refuses_a_folder_with_anybody_elses_file(corpora, published, tmp_path, name):
    shutil.copytree(published, tmp_path, dirs_exist_ok=True)
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).write_text("Mine.")
    before = contents(tmp_path)
    with pytest.raises(CorpusError, match="did not write"):
        publish(tmp_path, *corpora)
    assert contents(tmp_path) == before


def test_it_refuses_the_current_folder(corpora, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(CorpusError, match="Name a new folder inside it"):
        publish(tmp_path, *corpora)


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_killed_run_leaves_the_earlier_dataset_whole(corpora, published, tmp_path):
    out = shutil.copytree(published, tmp_path / "out")

    def die_in_mid_file(table, path, **options):
        path.write_bytes(b"PAR1")
        os.kill(os.getpid(), signal.SIGKILL)

    if not (child := os.fork()):
        try:
            parquet.write_table = die_in_mid_file
            publish(out, corpora[0])
        finally:
            os._exit(1)
    assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == -signal.SIGKILL
    assert contents(out) == contents(published)
    publish(out, corpora[0])
    assert list(tmp_path.iterdir()) == [out]


def test_a_stores_export_gives_its_decisions_and_no_curators_name(sqlite_store, load, tmp_path):
    suggested = {"status": "pending", "ml_score": 0.9, "analysis": "A note by Zebedee."}
    load(points=[point(1, **suggested), point(2, quote=SECOND_WAIVER, **suggested)])
    decisions.approve(1, "Zebedee")
    export_folder(tmp_path / "export")
    out = publish(tmp_path / "Zebedee", tmp_path / "export", with_text=True)
    spans = rows(out, "spans")
    assert [row["quote"] for row in spans if row["labelled_by"] == "volunteers"] == [WAIVER]
    assert SECOND_WAIVER not in {row["quote"] for row in spans}
    card = (out / "README.md").read_text()
    assert "curators of a Smallprint store" in card
    assert "Zebedee" not in f"{card} {spans} {rows(out, 'documents')} {rows(out, 'texts')}"
