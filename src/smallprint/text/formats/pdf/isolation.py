"""Run pdfium in a child process.

It is not thread-safe, it can crash, and it decompresses streams without any limit on size.
"""

import re
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import msgspec

from smallprint.text.content import RefusedError
from smallprint.text.formats.pdf.geometry import Page
from smallprint.text.limits import MAX_CHARACTERS, MAX_PAGES, enforce

MAX_MEMORY_BYTES = 400_000_000
MAX_SECONDS = 60

_OBJECT_START = re.compile(rb"\d \d{1,5} obj\b")
_ADVICE = "Download it again, or save the policy's text and give that."


class _Answer(msgspec.Struct):
    pages: list[Page] = []
    locked: bool = False
    page_count: int = 0
    character_count: int = 0


def read_pages(data: bytes) -> list[Page]:
    if _is_cut_short(data):
        raise RefusedError("unreadable", f"The PDF is damaged or cut short. {_ADVICE}")
    answer = _ask_worker(data)
    if answer.locked:
        raise RefusedError(
            "unreadable",
            "The PDF needs a password. Open it, save a copy without the password, and give that.",
        )
    enforce(answer.page_count, MAX_PAGES, "pages")
    enforce(answer.character_count, MAX_CHARACTERS, "characters")
    return answer.pages


def _is_cut_short(data: bytes) -> bool:
    """Detect a truncated file, which pdfium might repair by showing the missing pages as blank."""
    end = max(data.rfind(b"startxref"), data.rfind(b"%%EOF"))
    return end < 0 or _OBJECT_START.search(data, end) is not None


def _ask_worker(data: bytes) -> _Answer:
    library = find_spec("pypdfium2")
    if library is None or library.origin is None:
        raise ModuleNotFoundError("No module named 'pypdfium2'")
    limits = (MAX_PAGES, MAX_CHARACTERS, MAX_MEMORY_BYTES, MAX_SECONDS)
    # -I keeps the current directory off the import path, and -S saves start-up time.
    script = [sys.executable, "-I", "-S", str(Path(__file__).with_name("worker.py"))]
    try:
        worker = subprocess.run(
            [*script, *map(str, limits), str(Path(library.origin).parents[1])],
            input=data,
            capture_output=True,
            timeout=MAX_SECONDS,
            check=True,
        )
        return msgspec.json.decode(worker.stdout, type=_Answer)
    except subprocess.TimeoutExpired:
        raise RefusedError(
            "too_large",
            f"The PDF takes over {MAX_SECONDS} seconds to read. Save its text and give that.",
        ) from None
    except (subprocess.CalledProcessError, msgspec.DecodeError) as error:
        raise RefusedError(
            "unreadable",
            f"The PDF is damaged, or unpacks to over {MAX_MEMORY_BYTES // 10**6} MB. {_ADVICE}",
        ) from error
