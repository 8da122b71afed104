"""Read pages in child processes, which use another core and which a hostile page can only crash."""

import gc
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
_PAGES_IN_HAND = 2
# Nearly all that reading a page makes is freed without the collector.
_OBJECTS_BETWEEN_COLLECTIONS = 20_000
_PIPE_BYTES = 2**19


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
        self._readers = [_Reader() for _ in range(READERS)]
        self._places: queue.LifoQueue[_Reader] = queue.LifoQueue()
        # A child that had to wait for each next page would be idle for a quarter of the time.
        for reader in self._readers * _PAGES_IN_HAND:
            self._places.put(reader)

    def close(self) -> None:
        for reader in self._readers:
            reader.stop()

    def read(self, content: Content, languages: Collection[str]) -> Document:
        limits.enforce(content.data.count(b"<"), MAX_TAGS, "tags in a crawl")
        reader = self._places.get()
        try:
            answer = reader.ask(msgspec.msgpack.encode((content, list(languages))))
        finally:
            self._places.put(reader)
        if not answer:
            raise RefusedError("unreadable", f"Reading {content.url} crashed or took too long.")
        return msgspec.msgpack.decode(answer, type=Document)


class _Reader:
    """One child at a time. It answers in order, so a question can be sent while it works."""

    def __init__(self) -> None:
        self._child: subprocess.Popen[bytes] | None = None
        self._sending, self._receiving = threading.Lock(), threading.Lock()

    def stop(self) -> None:
        if self._child:
            _stop(self._child)

    def ask(self, question: bytes) -> bytes | None:
        """Return nothing if this question made the child crash or take too long."""
        with self._sending:
            child = self._send(question)
            self._receiving.acquire()
            if child.returncode is not None:  # The question before this one ended it.
                child = self._send(question)
        try:
            if not (answer := _answer(child)):
                _stop(child)
            return answer
        finally:
            self._receiving.release()

    def _send(self, question: bytes) -> "subprocess.Popen[bytes]":
        if not self._child or self._child.poll() is not None:
            self._child = _start()
        assert self._child.stdin
        with suppress(OSError, ValueError):  # The child has ended, so it gives no answer.
            _send(self._child.stdin, question)
        return self._child


def _start() -> "subprocess.Popen[bytes]":
    return subprocess.Popen(
        [sys.executable, "-P", "-m", __name__],  # -P keeps the current folder off the path.
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        pipesize=_PIPE_BYTES,
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
    )


def _stop(child: "subprocess.Popen[bytes]") -> None:
    with suppress(OSError), child:
        child.kill()


def _answer(child: "subprocess.Popen[bytes]") -> bytes | None:
    assert child.stdout
    limit = threading.Timer(MAX_SECONDS, child.kill)
    limit.daemon = True
    limit.start()
    try:
        return _receive(child.stdout)
    except (OSError, ValueError):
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
    gc.freeze()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    while question := _receive(sys.stdin.buffer):
        content, languages = msgspec.msgpack.decode(question, type=tuple[Content, list[str]])
        answer = msgspec.msgpack.encode(read_page(content, languages))
        try:
            _send(sys.stdout.buffer, answer)
        except BrokenPipeError:
            os._exit(0)  # The parent was killed, and an ordinary exit would try to write again.


if __name__ == "__main__":
    _serve()
