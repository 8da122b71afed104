"""The project's own model-labelled judgments, which point into documents by the text's hash."""

import hashlib
from dataclasses import replace
from pathlib import Path

from smallprint.corpus.reading import Annotation, Corpus
from smallprint.corpus.tables import read_rows

_JUDGMENTS = Path(__file__).parents[1] / "labels" / "judgments"
_HASH_DIGITS = 12


def with_packaged_judgments(corpus: Corpus) -> Corpus:
    """Add the judgments of those texts that the corpus holds."""
    documents = {
        hashlib.sha256(document.text.encode(errors="replace")).hexdigest()[:_HASH_DIGITS]: document
        for document in corpus.documents.values()
    }
    found = [
        Annotation(row["case_id"], row["label"], d.service_id, d.id, row["start"], row["end"])
        for path in sorted(_JUDGMENTS.glob("*.jsonl"))
        for row in read_rows(path, dict)
        if (d := documents.get(row["sha256"]))
    ]
    return replace(corpus, judgments=[*corpus.judgments, *found])
