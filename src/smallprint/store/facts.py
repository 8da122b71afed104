"""Keep each text's Facts, and read those of Documents' present texts."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import msgspec
from django.db.models import QuerySet

from smallprint.analysis.facts.reconciling import reconciled
from smallprint.analysis.facts.version import FACTS_VERSION
from smallprint.report import Fact
from smallprint.store.models import Document, FactSheet
from smallprint.store.writing import writing


@dataclass(frozen=True)
class StoredFacts:
    """A Fact's `document` is an index in `documents`. `waiting` are yet to be read for Facts."""

    documents: Sequence[Document]
    facts: list[Fact]
    waiting: list[Document]


def lacking_facts() -> QuerySet[Document]:
    """Return the Documents whose present texts have not been read by today's extractors."""
    return Document.objects.live().exclude(current__fact_sheet__facts_version=FACTS_VERSION)


def save_facts(version: int, facts: Sequence[Fact]) -> None:
    sheet = {"facts_version": FACTS_VERSION, "facts": msgspec.json.encode(facts).decode()}
    with writing():
        FactSheet.objects.update_or_create(version_id=version, defaults=sheet)


def stored_facts(documents: Sequence[Document]) -> StoredFacts:
    """Earlier extractors' Facts serve until the next run. An earlier text's never do."""
    versions = [document.current_id or 0 for document in documents]
    sheets = dict(FactSheet.objects.filter(version__in=versions).values_list("version", "facts"))
    facts = [
        replace(fact, document=index)
        for index, version in enumerate(versions)
        for fact in msgspec.json.decode(sheets.get(version, "[]"), type=list[Fact])
    ]
    waiting = [document for document in documents if document.current_id not in sheets]
    return StoredFacts(documents, reconciled(facts), waiting)
