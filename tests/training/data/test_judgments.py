import hashlib
import json

from smallprint.cases import load_catalogue
from smallprint.corpus.reading import load_corpus
from smallprint.training.data import judgments

WAIVER = 117


def test_a_packaged_judgment_needs_its_exact_text(write_corpus, tables, tmp_path, monkeypatch):
    digest = hashlib.sha256(tables["documents"][0]["text"].encode()).hexdigest()[:12]
    row = {"case_id": WAIVER, "label": "supports", "start": 0, "end": 9}
    path = tmp_path / "judgments.jsonl"
    path.write_text("".join(json.dumps(row | {"sha256": h}) + "\n" for h in (digest, "0" * 12)))
    monkeypatch.setattr(judgments, "_JUDGMENTS", tmp_path)
    (found,) = judgments.with_packaged_judgments(
        load_corpus(write_corpus(tables), "train", load_catalogue())
    ).judgments
    assert (found.document_id, found.service_id, found.status) == (1, 1, "supports")


def test_no_packaged_judgment_is_of_a_test_service(real_corpus, real_validation):
    test, validation = load_corpus(real_corpus, "test", load_catalogue()), real_validation
    elsewhere = {d.text for d in validation.documents.values()}
    elsewhere |= {
        d.text for d in load_corpus(real_corpus, "train", load_catalogue()).documents.values()
    }
    added = judgments.with_packaged_judgments(test).judgments[len(test.judgments) :]
    assert all(test.documents[mark.document_id].text in elsewhere for mark in added)
    assert len(judgments.with_packaged_judgments(validation).judgments) > len(validation.judgments)
