import hashlib
import json

import numpy as np
from safetensors.numpy import load

from smallprint.cases import load_catalogue
from smallprint.cli.console import track
from smallprint.corpus.reading import load_corpus
from smallprint.model.encoder import load_tokenizer
from smallprint.model.folder import load_model
from smallprint.model.hub import fetch_tokenizer
from smallprint.model.words import WordModel
from smallprint.training.calibration.rare_cases import judged_sentences
from smallprint.training.data import judgments
from smallprint.training.data.reserved_services import reserve_services
from smallprint.training.data.span_dataset import build_span_dataset
from smallprint.training.run_record import services_marked
from smallprint.training.stages import look_alikes
from smallprint.training.stages.look_alikes import Embedder
from smallprint.training.stages.words import fit_word_model

WAIVER = 117


def test_a_packaged_judgment_needs_its_exact_text(write_corpus, tables, tmp_path, monkeypatch):
    digest = hashlib.sha256(tables["documents"][0]["text"].encode()).hexdigest()[:12]
    row = {"case_id": WAIVER, "label": "supports", "start": 0, "end": 9}
    path = tmp_path / "judgments.jsonl"
    path.write_text("".join(json.dumps(row | {"sha256": h}) + "\n" for h in (digest, "0" * 12)))
    monkeypatch.setattr(judgments, "_JUDGMENTS", path)
    (found,) = judgments.with_packaged_judgments(
        load_corpus(write_corpus(tables), "train", load_catalogue())
    ).judgments
    assert (found.document_id, found.service_id, found.status) == (1, 1, "supports")


def test_no_packaged_judgment_is_of_a_test_service(real_corpus):
    test, validation = (
        load_corpus(real_corpus, split, load_catalogue()) for split in ("test", "validation")
    )
    elsewhere = {d.text for d in validation.documents.values()}
    elsewhere |= {
        d.text for d in load_corpus(real_corpus, "train", load_catalogue()).documents.values()
    }
    added = judgments.with_packaged_judgments(test).judgments[len(test.judgments) :]
    assert all(test.documents[mark.document_id].text in elsewhere for mark in added)
    assert len(judgments.with_packaged_judgments(validation).judgments) > len(validation.judgments)


def test_only_services_with_no_approved_point_are_spared(write_corpus, tables):
    for point in tables["points"]:
        point["status"] = "approved" if point["service_id"] == 1 else "pending"
    fitted, spared = reserve_services(load_corpus(write_corpus(tables), "train", load_catalogue()))
    assert sorted([*fitted.services, *spared.services]) == list(range(1, 9))
    assert 1 in fitted.services
    assert spared.services
    assert services_marked(fitted) == sorted(fitted.services)
    assert sorted(spared.documents) == sorted(spared.services)


def test_a_sentence_that_was_trained_on_measures_nothing(write_corpus):
    corpus = load_corpus(write_corpus(), "validation", load_catalogue())
    first, *others = judged_sentences(corpus, [WAIVER], set()).labels
    assert others
    assert list(judged_sentences(corpus, [WAIVER], {first}).labels) == others


def test_look_alikes_are_the_nearest_sentences_of_services_without_the_case(
    write_corpus, tables, monkeypatch
):
    having = {point["service_id"] for point in tables["points"] if point["case_id"] == WAIVER}
    near = "Lawsuits by groups of customers against {} are heard in court."
    for document in tables["documents"]:
        document["text"] += "\n\n" + near.format(f"Acme{document['id']}")
    corpus = load_corpus(write_corpus(tables), "train", load_catalogue())
    dataset = build_span_dataset(corpus, seed=0)
    words, base = WordModel(**load(fit_word_model(dataset, 0, track))), load_model().manifest.base
    embed = Embedder(base, load_tokenizer(fetch_tokenizer(base), 128))

    monkeypatch.setattr(look_alikes, "_MISSED_POSITIVE_LOGIT", np.inf)
    mined = look_alikes.mine_look_alikes(corpus, dataset, words, embed, 0)[WAIVER]
    assert not any(f"Acme{id} " in text.replace(".", " ") for id in having for text in mined)
    assert "office" not in mined[0]
    assert {near.format(f"Acme{id}") for id in corpus.services.keys() - having} <= set(mined)

    monkeypatch.setattr(look_alikes, "_MISSED_POSITIVE_LOGIT", -np.inf)
    assert not look_alikes.mine_look_alikes(corpus, dataset, words, embed, 0)[WAIVER]
