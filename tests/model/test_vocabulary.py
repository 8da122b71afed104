import numpy as np
import pytest
from tokenizers import Tokenizer, models

from smallprint import ModelError
from smallprint.model.vocabulary import latin_only

EMBEDDINGS = "embeddings.word_embeddings.weight"


def test_latin_text_keeps_its_vectors():
    tokens = ["<unk>", "данные", "żą", "数据", "danie", "€", "<mask>"]
    whole = Tokenizer(models.Unigram([(token, -1.0) for token in tokens], 0))
    whole.add_special_tokens(["<mask>"])
    rows = np.arange(len(tokens))
    content, weights = latin_only(whole.to_str().encode(), {EMBEDDINGS: rows})
    cut, text = Tokenizer.from_buffer(content), "żądanie€<mask>"
    assert weights[EMBEDDINGS].tolist() == [0, 2, 4, 5, 6]
    assert weights[EMBEDDINGS][cut.encode(text).ids].tolist() == whole.encode(text).ids
    assert cut.encode("данные").ids == [0]


def test_another_kind_of_tokenizer_is_refused():
    with pytest.raises(ModelError, match="Unigram"):
        latin_only(Tokenizer(models.WordLevel({"a": 0})).to_str().encode(), {})
