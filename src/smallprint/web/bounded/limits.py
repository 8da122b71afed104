"""What one check may hold, and what is light enough to do in the server's own process.

The limits in `text.limits` suit one document on a user's own machine. Within them, a web page of
2 MB can still take 500 MB to read.
"""

import io
import math
import zipfile

MAX_SECONDS = 60
MAX_READING_BYTES = 200_000_000
MAX_PARAGRAPHS = 40_000
MAX_EDITS = 1_000
MAX_FETCHED_BYTES = 10_000_000
MAX_SITE_BYTES = 30_000_000

LIGHT_BYTES = 1_000_000
LIGHT_CHARACTERS = 300_000
# Reading takes a little over 1 KB of memory for each tag.
LIGHT_TAGS = 40_000
_LIGHT_UNZIPPED_BYTES = 5_000_000


def has_few_tags(*files: bytes) -> bool:
    """Whether the files surely have few tags in all, counting those packed inside them."""
    return sum(map(_tags, files)) <= LIGHT_TAGS


def _tags(data: bytes) -> float:
    """Return infinity if they cannot be counted cheaply."""
    if b"multipart/related" in data[:4_000].lower():
        return math.inf  # A web archive may hold its page in Base64.
    if not data.startswith(b"PK\x03\x04"):
        return _opening_tags(data)
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
        if sum(part.file_size for part in archive.infolist()) > _LIGHT_UNZIPPED_BYTES:
            return math.inf
        return sum(_opening_tags(archive.read(part)) for part in archive.infolist())
    except Exception:  # A damaged archive can raise almost anything.
        return math.inf


def _opening_tags(data: bytes) -> int:
    return data.count(b"<") - data.count(b"</")
