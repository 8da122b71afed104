import numpy as np
from invented_corpus import RECIPE
from msgspec.structs import replace
from safetensors.numpy import load
from tiny_model import FORMAT_3

from smallprint.cases import load_catalogue
from smallprint.cli.console import track
from smallprint.corpus.reading import load_corpus
from smallprint.model.encoder import load_tokenizer
from smallprint.model.folder import load_model
from smallprint.model.hub import fetch_tokenizer
from smallprint.model.words import WordModel
from smallprint.training.data.span_dataset import build_span_dataset
from smallprint.training.stages import look_alikes
from smallprint.training.stages.look_alikes import Embedder
from smallprint.training.stages.words import fit_word_model

WAIVER = 117


def test_look_alikes_are_the_nearest_sentences_of_services_without_the_case(
    real_hub, write_corpus, tables
):
    # On a real base, because nearness here is nearness of meaning.
    having = {point["service_id"] for point in tables["points"] if point["case_id"] == WAIVER}
    near = "Lawsuits by groups of customers against {} are heard in court."
    for document in tables["documents"]:
        document["text"] += "\n\n" + near.format(f"Acme{document['id']}")
    corpus = load_corpus(write_corpus(tables), "train", load_catalogue())
    dataset = build_span_dataset(corpus, RECIPE)
    words, base = (
        WordModel(**load(fit_word_model(dataset, RECIPE.words, 0, track))),
        load_model(FORMAT_3).manifest.base,
    )
    embed = Embedder(base, load_tokenizer(fetch_tokenizer(base), 128))

    recipe = replace(RECIPE.look_alikes, missed_positive_logit=np.inf)
    mined = look_alikes.mine_look_alikes(corpus, dataset, words, embed, recipe, 0)[WAIVER]
    assert not any(f"Acme{id} " in text.replace(".", " ") for id in having for text in mined)
    assert "office" not in mined[0]
    assert {near.format(f"Acme{id}") for id in corpus.services.keys() - having} <= set(mined)

    recipe = replace(RECIPE.look_alikes, missed_positive_logit=-np.inf)
    assert not look_alikes.mine_look_alikes(corpus, dataset, words, embed, recipe, 0)[WAIVER]
