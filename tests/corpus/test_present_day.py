import pytest
from invented_corpus import present_day_tables

from smallprint.cases import load_catalogue
from smallprint.corpus.present_day import load_corpora
from smallprint.errors import CorpusError


@pytest.fixture
def today():
    return present_day_tables()


@pytest.fixture
def load(write_corpus):
    def load(today, split="train"):
        corpus = load_corpora([write_corpus(today), write_corpus()], split, load_catalogue())
        added = [document for document in corpus.documents.values() if document.present_day]
        return corpus, [corpus.services[document.service_id].name for document in added]

    return load


def test_only_the_splits_english_documents_and_their_judgments_are_added(load, today):
    today["documents"][0]["language"] = "fr"
    corpus, names = load(today)
    assert names == [f"Nova{number}" for number in range(1, 8)]
    assert len(corpus.judgments) == 3 * 7
    assert all(judgment.in_context for judgment in corpus.judgments)
    assert [j.case_id for j in corpus.judgments if j.reversed] == [193] * 4


def test_a_service_of_both_corpora_keeps_its_id(load, today):
    today["documents"][0]["service"] = "ACME3"
    corpus, names = load(today)
    assert (names[0], corpus.judgments[0].service_id) == ("Acme3", 3)


def test_a_service_that_either_corpus_holds_out_is_not_trained_on(load, today):
    today["documents"][0]["service"] = "Acme18"
    assert "Acme18" not in load(today)[1] + load(today, "test")[1]
    today["documents"][-1]["service"] = "Acme1"
    corpus, names = load(today)
    assert "Acme1" not in names
    assert 1 not in corpus.services
    assert all(point.service_id != 1 for point in corpus.points)


def test_a_bad_row_is_named(load, today):
    del today["documents"][1]["split"]
    with pytest.raises(CorpusError, match=r"documents.jsonl, line 2: the key 'split' is missing"):
        load(today)


def test_exactly_one_corpus_of_points_is_needed(write_corpus, today):
    with pytest.raises(CorpusError, match="has no services or Points"):
        load_corpora([write_corpus(today)], "train", load_catalogue())
    with pytest.raises(CorpusError, match="only one corpus of Points"):
        load_corpora([write_corpus(), write_corpus()], "train", load_catalogue())
