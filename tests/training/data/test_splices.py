import numpy as np

from smallprint.model.encoder import load_tokenizer
from smallprint.model.folder import load_model
from smallprint.model.hub import fetch_tokenizer
from smallprint.training.data.examples import Examples
from smallprint.training.data.spans import Kind
from smallprint.training.data.splices import with_splices
from smallprint.training.recipe import load_recipe


def test_splices_join_written_sentences_at_a_word_and_carry_no_label():
    texts = ["We sell your data", "Nobody rents your details", "Check your inbox"]
    kinds = np.array([[Kind.WRITTEN_CLAIM], [Kind.WRITTEN_DENIAL], [Kind.APPROVED]])
    recipe = load_recipe()
    examples = Examples(texts, [[1]] * 3, kinds, np.ones(3), kinds < 0, np.ones(1), recipe.examples)
    tokenizer = load_tokenizer(fetch_tokenizer(load_model().manifest.base), 128)
    spliced = with_splices(examples, tokenizer, recipe.splices, seed=0)
    assert set(spliced.texts) - set(texts) == {"We sell your details", "Nobody rents your data"}
    rows = np.arange(3, len(spliced.texts))
    assert not spliced.claims(rows).weights.any()
    assert not spliced.denials(rows).weights.any()
