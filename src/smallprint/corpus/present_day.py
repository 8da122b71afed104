"""Add folders of present-day policies, which have model-labelled judgments and no Points."""

import hashlib
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from smallprint.cases import Catalogue
from smallprint.corpus.reading import (
    TRAIN,
    Annotation,
    Corpus,
    CorpusDocument,
    Service,
    judgment,
    load_corpus,
    read_services,
)
from smallprint.corpus.tables import JsonRow, find_table, optional_text, read_table
from smallprint.errors import CorpusError


def is_present_day(folder: Path) -> bool:
    """Such a folder names each document's service, and so has no table of services."""
    return bool(find_table(folder, "documents")) and not find_table(folder, "services")


def sort_folders(folders: Sequence[Path]) -> tuple[Path | None, list[Path]]:
    """Return the corpus of Points, if there is one, and the present-day folders."""
    present_day = [folder for folder in folders if is_present_day(folder)]
    others = [folder for folder in folders if folder not in present_day]
    if len(others) > 1:
        raise CorpusError(
            f"Neither {others[0]} nor {others[1]} is a folder of present-day policies, and only "
            "one corpus of Points can be used. Import both into a store, and export that."
        )
    return next(iter(others), None), present_day


def load_corpora(
    folders: Sequence[Path], split: str, catalogue: Catalogue, languages: Collection[str] = ("en",)
) -> Corpus:
    """Read one split of a corpus of Points and of any present-day folders, in any order.

    `languages` chooses among the present-day documents, which alone state their language.
    """
    with_points, present_day = sort_folders(folders)
    if not with_points:
        raise CorpusError(f"{folders[0]} has no services or Points. Give a corpus folder as well.")
    return _with_present_day(load_corpus(with_points, split, catalogue), present_day, languages)


def _with_present_day(
    corpus: Corpus, folders: Sequence[Path], languages: Collection[str]
) -> Corpus:
    """Add the documents of the corpus's split, with their judgments.

    A service that the corpus already has keeps its id. If the two disagree on its split, its
    present-day documents are left out, and none of its documents is trained on.
    """
    known = {service.name.casefold(): service for service in read_services(corpus.folder)}
    services, documents = dict(corpus.services), dict(corpus.documents)
    judgments, disputed = list(corpus.judgments), set[int]()
    for folder in folders:
        added: dict[int, CorpusDocument] = {}
        rows = read_table(folder, "documents", partial(_document, languages=languages))
        for service, document in filter(None, rows):
            same = known.get(service.name.casefold(), service)
            if same.split == service.split == corpus.split:
                services.setdefault(same.id, same)
                added[document.id] = replace(document, service_id=same.id)
            elif same.split == corpus.split == TRAIN:
                disputed.add(same.id)
        documents |= added
        judgments += (
            replace(each, service_id=added[each.document_id].service_id)
            for each in read_table(folder, "judgments", _judgment, required=False)
            if each.document_id in added
        )
    merged = replace(corpus, services=services, documents=documents, judgments=judgments)
    return merged.without(disputed)


def _document(row: JsonRow, languages: Collection[str]) -> tuple[Service, CorpusDocument] | None:
    if row.get("language", "en") not in languages:
        return None
    service = Service(_id(row["service"]), row["service"], row["split"], False)
    text = optional_text(row, "text")
    return service, CorpusDocument(_id(row["id"]), service.id, text, present_day=True)


def _judgment(row: JsonRow) -> Annotation:
    return judgment(row, _id(row["document_id"]))


def _id(name: object) -> int:
    """These folders use names as ids. A negative number cannot clash with one of ToS;DR's."""
    return -1 - int.from_bytes(hashlib.sha256(str(name).encode()).digest()[:6])
