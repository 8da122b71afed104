"""The types that the steps of reading exchange: raw bytes, extracted text, and refusals."""

from dataclasses import dataclass, field

from smallprint.report import Status


class RefusedError(Exception):
    """Ends the reading of one document. It becomes that document's status and message."""

    def __init__(self, status: Status, message: str) -> None:
        super().__init__(status, message)
        self.status: Status = status
        self.message = message


@dataclass(frozen=True, slots=True, kw_only=True)
class Content:
    """`name` is a file's name or a URL's path. The fields after it come from a server."""

    data: bytes = field(repr=False)
    name: str
    media_type: str | None = None
    charset: str | None = None
    url: str | None = None
    fetched_at: str | None = None


@dataclass(frozen=True, slots=True)
class Extracted:
    """`page_starts` has the offset in `text` at which each page begins, for a paged format."""

    text: str
    page_starts: tuple[int, ...] = ()
