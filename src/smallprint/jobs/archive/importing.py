"""Import an archive's files, a Service at a time. Nothing is compared here."""

import logging
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from difflib import get_close_matches

from django.utils.text import slugify

from smallprint.batching import batches
from smallprint.corpus.archive import Archive, ArchivedFile, Revision
from smallprint.errors import CorpusError, StoreError
from smallprint.jobs.archive.bookmarks import bookmarked_documents, progress_of, revisions_left
from smallprint.jobs.archive.matching import imported_before, matching_document, matching_service
from smallprint.jobs.archive.versions import UNREADABLE, Step, take_step
from smallprint.report import Document as ReadDocument
from smallprint.store.models import Document, Service
from smallprint.store.models.services import DELETED
from smallprint.store.naming import checked_name, services_named
from smallprint.store.writing import local_ids, writing
from smallprint.text.content import Content
from smallprint.text.diff import wording
from smallprint.text.reading import read_content

SERVICES, DOCUMENTS = "services", "documents"
_STEPS_AT_ONCE = 25
_log = logging.getLogger(__name__)


def by_service(files: Iterable[ArchivedFile], only: Sequence[str]) -> list[list[ArchivedFile]]:
    """Group the files by their folder. If `only` names any folders, the others are left out."""
    groups = defaultdict[str, list[ArchivedFile]](list)
    for file in files:
        groups[file.service.casefold()].append(file)
    # A shell ends a folder's name with a slash when it completes it.
    chosen = {name.rstrip("/\\").casefold(): name for name in only}
    if unknown := [key for key in chosen if key not in groups]:
        near = get_close_matches(unknown[0], groups, n=1)
        hint = f' Did you mean "{groups[near[0]][0].service}"?' if near else ""
        raise CorpusError(f'The archive has no folder named "{chosen[unknown[0]]}".{hint}')
    return [groups[key] for key in sorted(chosen or groups)]


def import_services(
    archive: Archive, services: Iterable[Sequence[ArchivedFile]]
) -> Iterator[Counter[str]]:
    """Yield each Service's counts as it is saved."""
    bookmarked = bookmarked_documents()
    for files in services:
        try:
            checked_name(files[0].service)
        except StoreError as error:
            _log.warning("The folder %.80s was left out. %s", files[0].service, error)
        else:
            yield _ServiceImport(archive, files, bookmarked).run()


class _ServiceImport:
    def __init__(
        self, archive: Archive, files: Sequence[ArchivedFile], bookmarked: Mapping[str, Document]
    ) -> None:
        self._archive, self._files, self._counts = archive, files, Counter[str]()
        latest = (self._read(file, file.revisions[-1]).text or "" for file in files)
        self._service = matching_service(files, bookmarked, latest)
        self._documents = {f: found for f in files if (found := imported_before(f, bookmarked))}

    def run(self) -> Counter[str]:
        if self._service and self._service.status == DELETED:
            return self._counts
        self._match_documents()
        for steps in batches(self._steps(), _STEPS_AT_ONCE):
            with writing():
                for step in steps:
                    if document := self._document_for(step):
                        self._counts += take_step(document, step)
                    else:
                        self._counts[UNREADABLE] += 1
        return self._counts

    def _match_documents(self) -> None:
        for file in self._files:
            if self._service and file not in self._documents:
                latest, taken = self._read(file, file.revisions[-1]), self._documents.values()
                if document := matching_document(self._service, file, latest, taken):
                    self._documents[file] = document

    def _steps(self) -> Iterator[Step]:
        """Yield the new revisions of all the files in the order of their commits."""
        left, words = [], dict[ArchivedFile, str]()
        for file in self._files:
            document = self._documents.get(file)
            if document and document.status == DELETED:
                continue
            bookmark = progress_of(document) if document else None
            revisions = revisions_left(file, bookmark)
            left += [(file, revision) for revision in revisions]
            if document and bookmark and revisions:
                last = document.versions.filter(sha256=bookmark.sha256).first()
                words[file] = wording((last and last.text) or "")
        for file, revision in sorted(left, key=lambda pair: pair[1].position):
            text, before = self._read(file, revision).text, words.get(file)
            if text and text.strip():
                words[file] = wording(text)
                yield Step(file, revision, text, changes_words=words[file] != before)
            else:
                yield Step(file, revision, None, changes_words=False)

    def _read(self, file: ArchivedFile, revision: Revision) -> ReadDocument:
        path = file.paths[-1]
        return read_content(Content(data=self._archive.content(revision), name=path), path)

    def _document_for(self, step: Step) -> Document | None:
        """Return the Document as it is now. It is made at the first text that can be read."""
        file = step.file
        if file not in self._documents:
            if step.text is None:
                return None
            # Another import may have made it since this one began.
            self._service = self._service or self._named_service(step)
            made = bookmarked_documents(self._service)
            self._documents[file] = imported_before(file, made) or self._new_document(step)
        return Document.objects.get(pk=self._documents[file].pk)

    def _named_service(self, step: Step) -> Service:
        name = step.file.service.strip()
        if known := services_named(name):
            return known[0]
        self._counts[SERVICES] += 1
        return Service.objects.create(
            public_id=next(local_ids(Service)),
            name=name,
            slug=slugify(name),
            created_at=step.revision.recorded,
        )

    def _new_document(self, step: Step) -> Document:
        self._counts[DOCUMENTS] += 1
        return Document.objects.create(
            public_id=next(local_ids(Document)),
            service=self._service,
            name=step.file.name,
            created_at=step.revision.recorded,
        )
