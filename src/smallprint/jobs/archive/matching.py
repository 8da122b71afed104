"""Find the stored Service and Document that an archived file belongs to."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from smallprint.corpus.archive import ArchivedFile
from smallprint.fetching.sources import Reading
from smallprint.jobs.archive.bookmarks import bookmark_of
from smallprint.jobs.namesakes import service_of_name
from smallprint.jobs.recognising import Recogniser
from smallprint.report import Document as ReadDocument
from smallprint.store.models import Document, Service
from smallprint.store.naming import services_named


def imported_before(file: ArchivedFile, bookmarked: Mapping[str, Document]) -> Document | None:
    return next((bookmarked[path] for path in reversed(file.paths) if path in bookmarked), None)


def matching_service(
    files: Sequence[ArchivedFile], bookmarked: Mapping[str, Document], texts: Iterable[str]
) -> Service | None:
    """An earlier import counts for more than the name, which a curator may have changed since."""
    earlier = (document.service for f in files if (document := imported_before(f, bookmarked)))
    name = files[0].service
    return (
        next(earlier, None)
        or next(iter(services_named(name)), None)
        or service_of_name(name, texts)
    )


def matching_document(
    service: Service, file: ArchivedFile, latest: ReadDocument, taken: Collection[Document]
) -> Document | None:
    """Return the Document that has the file's name, or else an edition of its latest text."""
    recogniser = Recogniser(service)
    free = [each for each in recogniser.documents if each not in taken and not bookmark_of(each)]
    named = [each for each in free if (each.name or "").strip().casefold() == file.name.casefold()]
    if len(named) == 1 or not free:
        return next(iter(named), None)
    reading = Reading(latest)
    if (same := recogniser.with_same_words(reading)) in free:
        return same
    closest = recogniser.closest(reading, taken)
    return closest.document if closest and closest.is_edition and closest.document in free else None
