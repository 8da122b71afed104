"""Cut a multilingual encoder's vocabulary down to the Latin script."""

import json
import re

from smallprint.errors import ModelError
from smallprint.model.arrays import Tensors

_EMBEDDINGS = "embeddings.word_embeddings.weight"
# Latin letters with their accents, punctuation, signs, and the tokenizer's mark for a space.
_LATIN = re.compile("[\x00-\u024f\u02b0-\u036f\u1e9e\u2000-\u25ff]+")


def latin_only(tokenizer_file: bytes, weights: Tensors) -> tuple[bytes, Tensors]:
    """Return the tokenizer and the weights. Text in the Latin script keeps its very vectors."""
    tokenizer = json.loads(tokenizer_file)
    if tokenizer["model"]["type"] != "Unigram":
        raise ModelError(
            "`latin_only` needs a base encoder whose tokenizer is of the Unigram kind."
        )
    vocabulary = tokenizer["model"]["vocab"]
    kept = [id for id, (token, _) in enumerate(vocabulary) if _LATIN.fullmatch(token)]
    # The tokens that mark a text's ends come first, so the file's references to them still hold.
    tokenizer["model"]["vocab"] = [vocabulary[id] for id in kept]
    places = {id: place for place, id in enumerate(kept)}
    for added in tokenizer["added_tokens"]:
        added["id"] = places[added["id"]]
    cut = {name: rows[kept] for name, rows in weights.items() if name.endswith(_EMBEDDINGS)}
    return json.dumps(tokenizer, ensure_ascii=False).encode(), weights | cut
