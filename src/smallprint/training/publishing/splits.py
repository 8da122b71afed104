"""Build the splits in turn, keeping out of each whatever an earlier one holds."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from smallprint.batching import Track
from smallprint.cases import Catalogue
from smallprint.corpus.present_day import load_corpora
from smallprint.corpus.reading import TEST, TRAIN, VALIDATION, Corpus
from smallprint.corpus.tables import JsonRow
from smallprint.text.sentences import Sentence
from smallprint.training.data.annotated_spans import annotated_spans, marked_documents
from smallprint.training.data.judgments import (
    TEST_JUDGMENTS,
    with_judgments,
    with_packaged_judgments,
)
from smallprint.training.data.labelled_spans import LabelledSpan, labelled_spans, strongest
from smallprint.training.data.spans import Kind
from smallprint.training.publishing.quoting import Allowance, plain
from smallprint.training.publishing.tables import DOCUMENTS, SPANS, TEXTS, Rows
from smallprint.training.recipe import Recipe

SPLITS = (TRAIN, VALIDATION, TEST)
_Identities = set[tuple[str, str]]


@dataclass(frozen=True)
class Split:
    """`tables` has only those with rows. `withheld` and `repeated` count the rows left out."""

    name: str
    tables: dict[str, list[JsonRow]]
    withheld: int
    repeated: Counter[str]


@dataclass(frozen=True)
class _Labelled:
    """One split, before anything is left out."""

    corpus: Corpus
    documents: dict[int, list[Sentence]]
    spans: list[LabelledSpan]


def build_splits(
    folders: Sequence[Path], recipe: Recipe, catalogue: Catalogue, track: Track, *, with_text: bool
) -> list[Split]:
    labelled = [
        _label(load_corpora(folders, name, catalogue), recipe)
        for name in track(SPLITS, "Building the splits", len(SPLITS))
    ]
    documents = (sentences for each in labelled for sentences in each.documents.values())
    allowance = None if with_text else Allowance(documents)
    # The splits share the allowance, so all must choose together for the best labels to come first.
    spans = [span for each in labelled for span in each.spans]
    kept = set(map(id, allowance.choose(spans) if allowance else spans))
    earlier: _Identities = set()
    return [
        _split(each, [span for span in each.spans if id(span) in kept], allowance, earlier)
        for each in labelled
    ]


def _label(corpus: Corpus, recipe: Recipe) -> _Labelled:
    corpus = with_packaged_judgments(corpus)
    if corpus.split == TEST:
        corpus = with_judgments(corpus, [TEST_JUDGMENTS])
    documents = marked_documents(corpus)
    passages = list(annotated_spans(corpus, documents))
    spans = labelled_spans(corpus, documents, passages, recipe, written=corpus.split == TRAIN)
    return _Labelled(corpus, documents, [s for s in strongest(spans) if s.kind is not Kind.UNKNOWN])


def _split(
    labelled: _Labelled, kept: list[LabelledSpan], allowance: Allowance | None, earlier: _Identities
) -> Split:
    """A model may have seen what is in `earlier`, so it is left out. This split is then added."""
    rows = Rows(labelled.corpus, labelled.documents)
    every = {SPANS: list(map(rows.span, kept)), DOCUMENTS: list(rows.documents(allowance))}
    tables = {
        table: [row for row in its_rows if earlier.isdisjoint(_identities(row))]
        for table, its_rows in every.items()
    }
    repeated = Counter({table: len(every[table]) - len(tables[table]) for table in every})
    # Withheld spans count too, because Smallprint's own models are trained on them.
    for row in (
        *({"text": span.text} for span in labelled.spans),
        *tables[SPANS],
        *tables[DOCUMENTS],
    ):
        earlier |= _identities(row)
    if not allowance:
        named = {row["document_id"] for table in tables.values() for row in table} - {None}
        tables[TEXTS] = list(map(rows.text, sorted(named)))
    filled = {table: its_rows for table, its_rows in tables.items() if its_rows}
    return Split(labelled.corpus.split, filled, len(labelled.spans) - len(kept), repeated)


def _identities(row: JsonRow) -> _Identities:
    """A service is known by its name, because a corpus may list one twice under two ids."""
    columns = ("service", "document_sha256", "text", "quote")
    return {(column, plain(row[column])) for column in columns if row.get(column)}
