"""Analyse what a visitor gives. Nothing is stored, and every fetch goes through the guard."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain
from pathlib import Path

from django.core.files.uploadedfile import UploadedFile

from smallprint.analysis.engine import Engine
from smallprint.fetching.deadline import Deadline
from smallprint.fetching.sources import without_password
from smallprint.model.folder import default_folder, default_folders
from smallprint.report import Document, Report
from smallprint.text.content import RefusedError
from smallprint.text.reading import refused
from smallprint.web import throttling
from smallprint.web.bounded import limits, worker
from smallprint.web.bounded.fetching import BoundedReader
from smallprint.web.bounded.steps import Sent, report_on, within_length
from smallprint.web.pasted_links import links_in


def engine() -> Engine:
    """Return the current default models' engine, so that promotion and rollback need no restart."""
    return _engine(tuple(default_folders()))


@lru_cache(1)
def _engine(folders: tuple[Path, ...]) -> Engine:
    loaded = Engine(cache_scores=True)
    loaded.load()
    return loaded


class Check:
    """One service's text, files and address, as a visitor gave them."""

    def __init__(
        self,
        visitor: str,
        *,
        text: str = "",
        address: str = "",
        files: Sequence["UploadedFile[bytes]"] = (),
    ) -> None:
        pasted_links = links_in(text)
        typed = links_in(address) or filter(None, [address.strip()])
        self.addresses = list(dict.fromkeys([*pasted_links, *typed]))
        self._sent = [Sent.from_text(text)] if text.strip() and not pasted_links else []
        self._sent += (Sent(file.name or "Uploaded file", file.open("rb").read()) for file in files)
        self._visitor = visitor
        self._deadline = Deadline(limits.MAX_SECONDS)

    def report(self, *, all_cases: bool = False) -> Report:
        """Call this during a turn of `throttling.CHECKS`. Raises `TooManyError`.

        Past a limit every document is refused, because a grade of only some would mislead.
        """
        try:
            documents = list(within_length(chain(self._read_sent(), self._fetch())))
            return self._score(documents, all_cases)
        except RefusedError as refusal:
            sources = [*(each.name for each in self._sent), *map(without_password, self.addresses)]
            return engine().report([refused(source, refusal) for source in sources])

    def _read_sent(self) -> Iterator[Document]:
        files = [each.data for each in self._sent]
        if sum(map(len, files)) > limits.LIGHT_BYTES or not limits.has_few_tags(*files):
            with throttling.LARGE_CHECKS.turn(self._visitor):
                documents = worker.run(worker.Read(self._sent), list[Document], self._deadline)
            yield from documents
            return
        for each in self._sent:
            if self._deadline.left <= 0:
                raise RefusedError("too_large", worker.TOO_SLOW)
            yield each.read()

    def _fetch(self) -> Iterator[Document]:
        with BoundedReader(self._deadline) as reader:
            for address in self.addresses:
                yield from (reading.document for reading in reader.read_address(address))

    def _score(self, documents: list[Document], all_cases: bool) -> Report:
        if sum(len(document.text or "") for document in documents) <= limits.LIGHT_CHARACTERS:
            return report_on(engine(), documents, all_cases)
        with throttling.LARGE_CHECKS.turn(self._visitor):
            step = worker.Score(str(default_folder()), documents, all_cases)
            return worker.run(step, Report, self._deadline)
