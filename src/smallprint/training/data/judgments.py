"""The project's own model-labelled judgments, which point into documents by the text's hash."""

import hashlib
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from smallprint.corpus.reading import Corpus, judgment
from smallprint.corpus.tables import read_rows
from smallprint.training.data.denials import LABELS

_JUDGMENTS = LABELS / "judgments"
# These are for measuring alone, so they lie outside the folder that training reads.
TEST_JUDGMENTS = LABELS / "test" / "judgments.jsonl"
_HASH_DIGITS = 12


def with_packaged_judgments(corpus: Corpus, names: Iterable[str] | None = None) -> Corpus:
    """Add the judgments of those texts that the corpus holds, from the named files or from all."""
    paths = [_JUDGMENTS / f"{name}.jsonl" for name in names or ()]
    return with_judgments(corpus, sorted(_JUDGMENTS.glob("*.jsonl")) if names is None else paths)


def with_judgments(corpus: Corpus, paths: Iterable[Path]) -> Corpus:
    documents = {text_hash(document.text): document for document in corpus.documents.values()}
    found = [
        replace(judgment(row, document.id), service_id=document.service_id)
        for path in paths
        for row in read_rows(path, dict)
        if (document := documents.get(row["sha256"]))
    ]
    return replace(corpus, judgments=[*corpus.judgments, *found])


def text_hash(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:_HASH_DIGITS]
