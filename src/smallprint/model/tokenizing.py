"""Turn a span into the encoder's tokens."""

from collections.abc import Callable
from functools import lru_cache
from itertools import chain, islice

from tokenizers import Tokenizer, normalizers, pre_tokenizers

# It gives a text's token ids, with those that mark its two ends.
Tokenize = Callable[[str], list[int]]

_WORDS_KEPT = 20_000


# A model's two stages have the same tokenizer, which is slow to parse.
@lru_cache(1)
def quick_tokenize(tokenizer_file: bytes, max_tokens: int) -> Tokenize:
    """Give the tokenizer's own result, but split each word only once if that is safe."""
    tokenizer = parse_tokenizer(tokenizer_file, max_tokens)
    if not _reads_each_word_alone(tokenizer):
        return lambda text: tokenizer.encode(text).ids
    opening, closing = tokenizer.encode("").ids

    @lru_cache(_WORDS_KEPT)
    def pieces(word: str) -> tuple[int, ...]:
        return tuple(tokenizer.encode(word, add_special_tokens=False).ids)

    def tokenize(text: str) -> list[int]:
        tokens = chain.from_iterable(map(pieces, text.split(" ")))
        return [opening, *islice(tokens, max_tokens - 2), closing]

    return tokenize


def _reads_each_word_alone(tokenizer: Tokenizer) -> bool:
    return (
        isinstance(tokenizer.normalizer, normalizers.BertNormalizer)
        and isinstance(tokenizer.pre_tokenizer, pre_tokenizers.BertPreTokenizer)
        and all(token.special for token in tokenizer.get_added_tokens_decoder().values())
        and len(tokenizer.encode("")) == 2
    )


def parse_tokenizer(tokenizer_file: bytes, max_tokens: int) -> Tokenizer:
    tokenizer: Tokenizer = Tokenizer.from_buffer(tokenizer_file)
    tokenizer.no_padding()
    tokenizer.enable_truncation(max_tokens)
    # Treat "[SEP]" in a policy as ordinary text, not as a special token.
    tokenizer.encode_special_tokens = True
    return tokenizer
