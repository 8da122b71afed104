"""What a manifest says about where its model came from."""

import hashlib
import json
from datetime import date

from smallprint.training.corpus import Corpus


def new_version() -> str:
    return f"{date.today():%Y.%m}.0"


def data_sha256(labels: object) -> str:
    return hashlib.sha256(json.dumps(labels).encode()).hexdigest()


def services_marked(corpus: Corpus) -> list[int]:
    marks = (*corpus.points, *corpus.judgments, *corpus.quotes)
    return sorted({mark.service_id for mark in marks if mark.service_id is not None})
