from hypothesis import example, given
from hypothesis import strategies as st
from tokenizers import Tokenizer, models, pre_tokenizers

from smallprint.model.building import built_encoder
from smallprint.model.folder import load_model
from smallprint.model.tokenizing import parse_tokenizer, quick_tokenize

AWKWARD = st.sampled_from([" ", "\t", "\u0301", "\u200b", "\x00", "Σ", "İ", "漢", "[SEP]", "don't"])


def test_splitting_each_word_once_gives_the_tokenizers_own_tokens():
    file = built_encoder(load_model()).tokenizer.read_bytes()
    tokenizer, tokenize = parse_tokenizer(file, 24), quick_tokenize(file, 24)

    @given(st.lists(AWKWARD | st.text(max_size=8), max_size=20).map("".join))
    @example("unenforceability " * 30)
    def check(text):
        assert tokenize(text) == tokenizer.encode(text).ids

    check()


def test_a_tokenizer_that_joins_words_gets_the_whole_text():
    tokenizer = Tokenizer(models.WordLevel({"?": 0, "opt out": 1}, "?"))
    tokenizer.pre_tokenizer = pre_tokenizers.Split(",", "removed")
    assert quick_tokenize(tokenizer.to_str().encode(), 8)("opt out,in") == [1, 0]
