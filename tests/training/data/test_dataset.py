from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from invented_corpus import RECIPE

from smallprint.cases import load_catalogue
from smallprint.corpus.reading import load_corpus
from smallprint.text.sentences import split_sentences, widen
from smallprint.training.data.annotated_spans import annotated_spans, marked_documents
from smallprint.training.data.denials import flip, read_pairs, training_pairs
from smallprint.training.data.negatives import NegativeSampler
from smallprint.training.data.span_dataset import build_span_dataset
from smallprint.training.data.spans import Kind

TEXT = "First one here. <b>Second</b> one there.</p>\n<p>Third one now."


@given(st.integers(0, len(TEXT) - 1), st.integers(1, len(TEXT)))
def test_widening_takes_the_sentences_that_a_quote_really_touches(start, length):
    end, sentences = min(start + length, len(TEXT)), split_sentences(TEXT)
    widened = widen(sentences, start, end)
    for index, sentence in enumerate(sentences):
        overlap = min(end, sentence.end) - max(start, sentence.start)
        if overlap > 3 or overlap == end - start:
            assert index in widened
        elif overlap <= 0:
            assert index not in widened


def test_the_dataset_has_every_kind_of_span_from_training_services_only(write_corpus, tables):
    filler = "The Acme1 office on floor 3 opens in the morning."
    start = tables["documents"][0]["text"].index(filler)
    absent = min({117, 339, 193} - {p["case_id"] for p in tables["points"] if p["service_id"] == 1})
    point = {"service_id": 1, "document_id": 1, "case_id": absent, "quote_text": filler}
    tables["points"].append(point | {"status": "declined"})
    tables["judgments"] = [
        {
            "document_id": 1,
            "case_id": 396,
            "start": start,
            "end": start + 20,
            "label": "no_evidence",
        }
    ]
    dataset = build_span_dataset(
        load_corpus(write_corpus(tables), "train", load_catalogue()), RECIPE
    )
    assert (dataset.labels[filler][absent], dataset.labels[filler][396]) == (
        Kind.DECLINED,
        Kind.NO_EVIDENCE,
    )
    kinds = {kind for labels in dataset.labels.values() for kind in labels.values()}
    assert kinds == set(Kind) - {
        Kind.UNMARKED,
        Kind.UNKNOWN,
        Kind.DENIES,
        Kind.SUPPORTS,
        Kind.LOOK_ALIKE,
    }
    approved = [text for text, _, kind in dataset.positives() if kind is Kind.APPROVED]
    assert all(text[0].isupper() and text.endswith(".") for text in approved)
    assert not any(f"Acme{id}" in text for id in range(9, 19) for text in dataset.labels)


def test_a_declined_duplicate_is_no_negative(write_corpus, tables):
    filler = "The Acme1 office on floor 3 opens in the morning."
    tables["points"].append(tables["points"][0] | {"status": "declined", "quote_text": filler})
    dataset = build_span_dataset(
        load_corpus(write_corpus(tables), "train", load_catalogue()), RECIPE
    )
    assert dataset.labels[filler][tables["points"][0]["case_id"]] is Kind.UNKNOWN


def test_negatives_are_as_long_as_the_cases_own_positives(write_corpus, tables):
    for point in tables["points"]:
        if point["case_id"] == 117:
            paragraphs = tables["documents"][point["document_id"] - 1]["text"].split("\n\n")
            point["quote_text"] = "\n\n".join(paragraphs[4:7])
    corpus = load_corpus(write_corpus(tables), "train", load_catalogue())
    documents = marked_documents(corpus)
    sampler = NegativeSampler(corpus, documents, list(annotated_spans(corpus, documents)), RECIPE)
    for case, length in ((117, 3), (193, 1)):
        drawn = [place for kind, _, place in sampler.windows(case) if kind is not Kind.SAME_TOPIC]
        assert set(map(len, drawn)) == {length}


@pytest.mark.parametrize(
    ("sentence", "flipped"),
    [
        ("We use cookies.", "We do not use cookies."),
        ("We don't sell data.", "We sell data."),
        ("Your data may also be sold.", "Your data may not be sold."),
        ("You cannot scrape the site.", "You can scrape the site."),
        ("If you use the app, you agree.", None),
        ("We do not sell and do not rent data.", None),
        ("This is not limited to ads.", None),
    ],
)
def test_flipping(sentence, flipped):
    assert flip(sentence) == flipped


@pytest.mark.parametrize("name", ["held-out.jsonl", "held-out-varied.jsonl"])
def test_the_pairs_that_measure_negation_are_not_trained_on(name):
    def sentences(pairs):
        return {text.lower() for pair in pairs for text in (pair.claim, pair.denial)}

    held_out = read_pairs(Path(__file__).parents[3] / "benchmarks" / "denials" / name)
    assert len(held_out) >= 60
    assert not sentences(held_out) & sentences(training_pairs())
