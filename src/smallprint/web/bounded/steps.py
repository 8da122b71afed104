"""Read what a visitor sent, and report on it or compare it. Any step can run in the worker."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from smallprint.analysis.diff import Changes, compare
from smallprint.analysis.engine import Engine
from smallprint.analysis.evidence import language_of
from smallprint.render.languages import mismatch_words
from smallprint.report import Document, Report
from smallprint.text.blocks import find_blocks, unwrap
from smallprint.text.content import Content, RefusedError
from smallprint.text.limits import MAX_CHARACTERS, MAX_SENTENCES
from smallprint.text.markup import mask
from smallprint.text.reading import read_content, read_pasted
from smallprint.text.screening import Screened
from smallprint.web import wording
from smallprint.web.bounded.limits import MAX_EDITS, MAX_PARAGRAPHS

PASTED = "Pasted text"
GIVE_LESS = "Give fewer or shorter documents at a time."


@dataclass(frozen=True)
class Sent:
    """A file, or else pasted text in UTF-8."""

    name: str
    data: bytes
    pasted: bool = False

    @classmethod
    def from_text(cls, text: str) -> "Sent":
        return cls(PASTED, text.encode(errors="surrogatepass"), pasted=True)

    def read(self) -> Document:
        if self.pasted:
            return read_pasted(self.data.decode(errors="surrogatepass"), self.name)
        return read_content(Content(data=self.data, name=self.name), self.name)


def within_length(documents: Iterable[Document]) -> Iterator[Document]:
    """Raise `RefusedError` as soon as the texts are too long together, so that no more is read."""
    characters = 0
    for document in documents:
        characters += len(document.text or "")
        _enforce(characters, MAX_CHARACTERS, "characters")
        yield document


def report_on(engine: Engine, documents: Sequence[Document], all_cases: bool) -> Report:
    return engine.assemble(engine.search(_screened(engine, documents)), all_cases=all_cases)


def changes_between(engine: Engine, old: Document, new: Document) -> Changes:
    """Raise `RefusedError` if either cannot be read, or it would seem to have no clauses."""
    versions = _screened(engine, list(within_length([old, new])))
    for document in (each.document for each in versions):
        if document.status != "ok":
            raise RefusedError(document.status, f"{document.source}: {document.message}")
    old_language, new_language = ([language_of(each.document)] for each in versions)
    if mismatch := mismatch_words(old_language, new_language):
        raise RefusedError("unsupported_language", mismatch)
    before, after = (engine.search([each]) for each in versions)
    for document in (*before.documents, *after.documents):
        if document.status == "model_unavailable":
            raise RefusedError(document.status, wording.reason(document))
    return compare(engine, before, after).with_first_edits(MAX_EDITS)


def _screened(engine: Engine, documents: Sequence[Document]) -> list[Screened]:
    """Raise `RefusedError` before any scoring if the documents hold too much together."""
    screened, sentences, paragraphs = [], 0, 0
    for document in documents:
        screened.append(latest := engine.screen(document))
        if latest.sentences:
            sentences += len(latest.sentences)
            # The report's page has an element for each paragraph, even one without words.
            blocks = find_blocks(unwrap(mask(document.text or "")))
            paragraphs += sum(1 for _ in islice(blocks, MAX_PARAGRAPHS + 1))
        _enforce(sentences, MAX_SENTENCES, "sentences")
        _enforce(paragraphs, MAX_PARAGRAPHS, "paragraphs")
    return screened


def _enforce(count: int, limit: int, unit: str) -> None:
    if count > limit:
        raise RefusedError("too_large", f"One check may hold {limit:,} {unit} in all. {GIVE_LESS}")
