"""Read pages in child processes, which use another core and which a hostile page can only crash."""

import os
import queue
import signal
import subprocess
import sys
import threading
from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from typing import IO

import msgspec

from smallprint.batching import usable_cores
from smallprint.report import Document
from smallprint.text import limits
from smallprint.text.content import Content, RefusedError
from smallprint.text.language import guess_language
from smallprint.text.reading import read_content
from smallprint.text.screening import screen
from smallprint.text.signposts import LONGEST_SIGNPOST

# Two keep up with all that one process can fetch and save, and each can take 180 MB.
READERS = 2 if usable_cores() > 2 else 1
MAX_SECONDS = 90
# Reading takes a little over 1 KB of memory for each tag.
MAX_TAGS = 100_000
# An opening that is any shorter could be taken for a page that only points to its policy.
_OPENING_CHARACTERS = LONGEST_SIGNPOST + 1
_LENGTH_BYTES = 8


def read_page(content: Content, languages: Collection[str]) -> Document:
    """A long text is accepted on its opening, if that will do. `run` screens all of it later."""
    document = read_content(content, content.url or "")
    text = document.text or ""
    if len(text) > 2 * _OPENING_CHARACTERS:
        opening = screen(replace(document, text=text[:_OPENING_CHARACTERS]), languages).document
        if opening.status == "ok" and opening.language == guess_language(text):
            return replace(opening, text=text)
    return screen(document, languages).document


class PageReaders:
    """Threads may share one. A child starts when it is first needed, and ends with its parent."""

    def __init__(self) -> None:
        self._idle: queue.LifoQueue[subprocess.Popen[bytes] | None] = queue.LifoQueue()
        for _ in range(READERS):
            self._idle.put(None)

    def close(self) -> None:
        while not self._idle.empty():
            if child := self._idle.get():
                _stop(child)

    def read(self, content: Content, languages: Collection[str]) -> Document:
        limits.enforce(content.data.count(b"<"), MAX_TAGS, "tags in a crawl")
        child = self._idle.get()
        try:
            child = child if child and child.poll() is None else _start()
            if answer := _ask(child, msgspec.msgpack.encode((content, list(languages)))):
                return msgspec.msgpack.decode(answer, type=Document)
            _stop(child)
            raise RefusedError("unreadable", f"Reading {content.url} crashed or took too long.")
        finally:
            self._idle.put(child)


def _start() -> "subprocess.Popen[bytes]":
    return subprocess.Popen(
        [sys.executable, "-P", "-m", __name__],  # -P keeps the current folder off the path.
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
    )


def _stop(child: "subprocess.Popen[bytes]") -> None:
    with suppress(OSError), child:
        child.kill()


def _ask(child: "subprocess.Popen[bytes]", question: bytes) -> bytes | None:
    assert child.stdin
    assert child.stdout
    limit = threading.Timer(MAX_SECONDS, child.kill)
    limit.daemon = True
    limit.start()
    try:
        _send(child.stdin, question)
        return _receive(child.stdout)
    except OSError:
        return None
    finally:
        limit.cancel()


def _send(pipe: IO[bytes], message: bytes) -> None:
    pipe.write(len(message).to_bytes(_LENGTH_BYTES) + message)
    pipe.flush()


def _receive(pipe: IO[bytes]) -> bytes | None:
    length = int.from_bytes(pipe.read(_LENGTH_BYTES))
    message = pipe.read(length)
    return message if length and len(message) == length else None


def _serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent.
    while question := _receive(sys.stdin.buffer):
        content, languages = msgspec.msgpack.decode(question, type=tuple[Content, list[str]])
        answer = msgspec.msgpack.encode(read_page(content, languages))
        try:
            _send(sys.stdout.buffer, answer)
        except BrokenPipeError:
            os._exit(0)  # The parent was killed, and an ordinary exit would try to write again.


if __name__ == "__main__":
    _serve()
