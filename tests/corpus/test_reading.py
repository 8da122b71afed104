import gzip
from collections import Counter

import pytest

from smallprint.cases import load_catalogue
from smallprint.corpus.reading import Annotation, derive_split, load_corpus
from smallprint.errors import CorpusError
from smallprint.training.data.documents import benchmark_labels, label_documents


def test_a_split_holds_only_its_own_services(write_corpus, tables):
    tables["points"].append(tables["points"][0] | {"document_id": 18, "quote_text": "leak"})
    tables["quotes"] = [
        {"case_id": 117, "split": "train", "service": service, "text": service}
        for service in ("Acme1", "Acme18", "Elsewhere")
    ]
    corpus = load_corpus(write_corpus(tables), "train", load_catalogue())
    assert (
        set(corpus.documents) == {point.document_id for point in corpus.points} == set(range(1, 9))
    )
    assert [quote.quote for quote in corpus.quotes] == ["Acme1", "Elsewhere"]
    assert 278 not in corpus.topics


def test_a_missing_split_comes_from_the_service_id(write_corpus, tables):
    for service in tables["services"]:
        del service["split"]
    corpus = load_corpus(write_corpus(tables), "test", load_catalogue())
    assert set(corpus.services) == {id for id in range(1, 19) if derive_split(id) == "test"}
    shares = Counter(map(derive_split, range(10_000)))
    assert shares == pytest.approx({"train": 6300, "validation": 700, "test": 3000}, rel=0.1)


def test_a_corpus_without_validation_services_spares_some_from_training(write_corpus, tables):
    for service in tables["services"]:
        service["split"] = service["split"].replace("validation", "train")
    folder = write_corpus(tables)
    train, validation = (
        set(load_corpus(folder, split, load_catalogue()).services)
        for split in ("train", "validation")
    )
    assert (len(validation), train | validation, train & validation) == (
        2,
        set(range(1, 15)),
        set(),
    )


def test_gzip_a_bom_and_crlf_read_the_same(write_corpus):
    folder = write_corpus()
    clean, path = load_corpus(folder, "train", load_catalogue()), folder / "points.jsonl"
    saved = b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n") + b"\r\n"
    (folder / "points.jsonl.gz").write_bytes(gzip.compress(saved))
    with pytest.raises(CorpusError, match="both"):
        load_corpus(folder, "train", load_catalogue())
    path.unlink()
    assert load_corpus(folder, "train", load_catalogue()) == clean


@pytest.mark.parametrize(
    "row",
    [
        "{",
        "[]",
        '{"name": "no id"}',
        '{"id": "x"}',
        '{"id": 1, "split": 2}',
        r'{"id": 1, "name": "\ud83d"}',
    ],
)
def test_a_bad_row_is_named_by_file_and_line(write_corpus, row):
    folder = write_corpus()
    (folder / "services.jsonl").write_text('{"id": 1}\n' + row)
    with pytest.raises(CorpusError, match=r"services\.jsonl, line 2"):
        load_corpus(folder, "train", load_catalogue())


def test_stale_offsets_give_way_to_the_quote():
    assert Annotation(117, "approved", start=0, end=2, quote="cd").locate("abcd") == (2, 4)
    assert Annotation(117, "approved", start=2, end=4, quote="cd").locate("cdcd") == (2, 4)
    assert Annotation(117, "approved", start=0, end=2, quote="gone").locate("abcd") is None


def test_a_pending_point_makes_a_case_unknown_not_negative(write_corpus, tables):
    before = label_documents(load_corpus(write_corpus(tables), "validation", load_catalogue()))[0]
    assert (len(before.positive), len(before.negative)) == (2, 2)
    case = min(before.negative)
    tables["points"].append({"service_id": before.id, "case_id": case, "status": "pending"})
    after = label_documents(load_corpus(write_corpus(tables), "validation", load_catalogue()))[0]
    assert (after.positive, after.negative) == (before.positive, before.negative - {case})


def test_a_corpus_with_its_own_labels_is_measured_on_them(write_corpus, tables):
    tables["benchmark"] = [{"document_id": 18, "positive": {"117": [[0, 9]]}, "negative": [339]}]
    (labels,) = benchmark_labels(load_corpus(write_corpus(tables), "test", load_catalogue()))
    assert (labels.id, labels.positive, labels.negative) == (18, {117: [(0, 9)]}, {339})
