"""The corpora's real documents in the other languages, with the judgments made on them."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from zlib import crc32

from smallprint.cases import Catalogue
from smallprint.corpus.present_day import load_corpora
from smallprint.corpus.reading import Corpus
from smallprint.text.language import detect_language
from smallprint.training.data.judgments import with_judgments
from smallprint.training.multilingual.written import TRANSLATED

JUDGMENTS = TRANSLATED / "judgments"


def corpora_by_language(
    folders: Sequence[Path], split: str, catalogue: Catalogue, languages: Sequence[str]
) -> dict[str, Corpus]:
    corpus = load_corpora(folders, split, catalogue, languages)
    corpus = with_judgments(corpus, sorted(JUDGMENTS.glob("*.jsonl")))
    ids = defaultdict(set)
    for id, document in corpus.documents.items():
        ids[detect_language(document.text)].add(id)
    return {language: _with_documents(corpus, ids[language]) for language in languages}


def reserved_services(corpus: Corpus, share: float) -> set[int]:
    """The choice depends on the id alone, so a service is reserved in all its languages."""
    return {id for id in corpus.services if crc32(str(id).encode()) < share * 2**32}


def _with_documents(corpus: Corpus, ids: set[int]) -> Corpus:
    documents = {id: corpus.documents[id] for id in sorted(ids)}
    owners = {document.service_id for document in documents.values()}
    return replace(
        corpus,
        services={id: service for id, service in corpus.services.items() if id in owners},
        documents=documents,
        points=[each for each in corpus.points if each.document_id in ids],
        judgments=[each for each in corpus.judgments if each.document_id in ids],
        quotes=[],
    )
