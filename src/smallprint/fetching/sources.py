"""Tell files from URLs and domains, and read each."""

import logging
import os
import re
import threading
import zlib
from collections.abc import Iterable
from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Self

from smallprint.batching import usable_cores
from smallprint.fetching.validators import Served, Validators
from smallprint.report import Document
from smallprint.text import parts
from smallprint.text.content import Content, RefusedError
from smallprint.text.languages import known_languages
from smallprint.text.reading import DOCUMENT_SUFFIXES, load_file, read_content, refused
from smallprint.text.screening import screen

if TYPE_CHECKING:
    from smallprint.fetching.fetcher import Fetcher

Source = str | os.PathLike[str]

STANDARD_INPUT = "-"
KIND_TITLES = {"terms": "Terms", "privacy": "Privacy Policy", "cookies": "Cookie Policy"}

_SCHEME = re.compile(r"[a-z][a-z0-9+.-]+://", re.IGNORECASE)
_ADDRESS = re.compile(
    r"(?P<host>(?:[^\W_][\w-]{0,62}\.){1,9}(?:[^\W\d_]{2,24}|xn--[a-z0-9-]+)"
    r"|\d{1,3}(?:\.\d{1,3}){3}|localhost(?=:))(?::\d{1,5})?(?P<path>[/?]\S*)?",
    re.IGNORECASE,
)
# Some of these are also top-level domains, but someone who types one means a file.
_FILE_SUFFIXES = DOCUMENT_SUFFIXES + tuple(
    ".bak .csv .dat .epub .gz .jpeg .jpg .json .jsonl .log .pages .php .png .py .rst .tex "
    ".tmp .tsv .webarchive .xls .xlsx .xml .yaml .yml .zip".split()
)
_FETCHES_AT_ONCE, _BROWSERS_AT_ONCE = 32, 4
_log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Reading:
    """A document that was read.

    `content` is set if any bytes arrived, `kind` if the document was discovered on a site, and
    `path` if it came from a file.
    """

    document: Document
    content: Content | None = None
    kind: str | None = None
    path: str | None = None

    @property
    def validators(self) -> Validators | None:
        """None for a policy in several parts, since any of them can change by itself."""
        if isinstance(self.content, Served) and not parts.is_packed(self.content.data):
            return self.content.validators
        return None

    def original(self) -> bytes | None:
        """Return the bytes to keep for a later extractor, compressed."""
        content = self.content
        return zlib.compress(content.data) if content and self.document.extractor else None

    def screened(self) -> "Reading":
        """A language is accepted whether or not a model for it is at hand."""
        return replace(self, document=screen(self.document, known_languages()).document)


def names_an_address(source: Source) -> bool:
    """Whether the source is a URL or a domain.

    An existing path is always a file, and so is a name that ends in a file suffix.
    """
    if not isinstance(source, str) or os.path.lexists(source):
        return False
    if _SCHEME.match(source.strip()):
        return True
    address = _ADDRESS.fullmatch(source.strip())
    if not address or address["host"].lower().endswith(_FILE_SUFFIXES):
        return False
    return not os.path.lexists(address["host"])


def domain_of(source: str) -> str | None:
    """Return the source's domain in the form that ToS;DR lists, or None for a URL or a file."""
    return bare_domain(source) if names_an_address(source) else None


def bare_domain(typed: str) -> str | None:
    address = _ADDRESS.fullmatch(typed.strip())
    bare = address and address["path"] in (None, "/")
    return address["host"].lower().removeprefix("www.") if address and bare else None


class Reader:
    """Reads sources from any number of threads. The web client starts only if one needs it."""

    def __init__(self, *, public_only: bool = False, render: bool = False) -> None:
        self.fetches_at_once = _BROWSERS_AT_ONCE if render else _FETCHES_AT_ONCE
        self._options = {"public_only": public_only, "render": render}
        self._fetcher: Fetcher | None = None
        self._starting = threading.Lock()
        self._open = ExitStack()
        # Extracting a text takes far more memory than fetching it.
        self._extracting = threading.Semaphore(usable_cores() + 1)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._open.close()

    def read(self, source: Source) -> list[Reading]:
        """Return one reading, or for a domain one for each policy that was found."""
        name = os.fspath(source)
        return self.read_address(name) if names_an_address(source) else [self.read_file(name)]

    def read_address(self, address: str) -> list[Reading]:
        """Read a URL or a domain, and never a file."""
        return self._read_site(address) if bare_domain(address) else [self.read_url(address)]

    def read_file(self, path: str) -> Reading:
        try:
            content = load_file(path)
        except RefusedError as refusal:
            return Reading(refused(path, refusal))
        return Reading(read_content(content, path), content, path=str(Path(path).absolute()))

    def read_url(self, url: str, known: Validators | None = None) -> Reading:
        """Raises NotModifiedError if the page is still the one that `known` came with."""
        from smallprint.fetching.crawler import Crawler
        from smallprint.fetching.following import follow

        url = url.strip()
        source = without_password(url)
        try:
            content = self._web().fetch(url if _SCHEME.match(url) else f"https://{url}", known)
            document = self._extract(content, source)
            if document.status == "not_a_policy" and (
                whole := follow(content, Crawler(self._web()))
            ):
                content, document = whole, self._extract(whole, source)
        except RefusedError as refusal:
            return Reading(refused(source, refusal))
        return Reading(document, content)

    def _read_site(self, domain: str) -> list[Reading]:
        from smallprint.fetching.discovery import discover

        def read(content: Content) -> Document:
            return Reading(self._extract(content, content.url or domain)).screened().document

        try:
            policies = discover(domain.strip().rstrip("/"), self._web(), read)
        except RefusedError as refusal:
            return [Reading(refused(domain, refusal))]
        for policy in policies:
            if policy.document.status == "ok":
                title = KIND_TITLES[policy.kind].lower()
                _log.info("Taking %s for the %s.", policy.document.source, title)
        for note in borrowed_policies(domain, [policy.document for policy in policies]):
            _log.warning("%s", note)
        for kind in sorted({"terms", "privacy"}.difference(policy.kind for policy in policies)):
            _log.info("Found no separate page for the %s.", KIND_TITLES[kind].lower())
        return [Reading(policy.document, policy.content, policy.kind) for policy in policies]

    def _extract(self, content: Content, source: str) -> Document:
        with self._extracting:
            return read_content(content, source)

    def _web(self) -> "Fetcher":
        from smallprint.fetching.fetcher import Fetcher

        with self._starting:
            self._fetcher = self._fetcher or self._open.enter_context(Fetcher(**self._options))
            return self._fetcher


def borrowed_policies(domain: str, documents: Iterable[Document]) -> list[str]:
    """Say whose each policy is, among those discovered for the domain that are on another."""
    from smallprint.fetching.ownership import registered_domain
    from smallprint.fetching.urls import parse_url

    site = registered_domain(parse_url(f"https://{domain.strip()}"))
    return [
        f"{document.source} is a policy of {owner}, where {site} sends its visitors."
        for document in documents
        if document.status == "ok"
        and document.url
        and (owner := registered_domain(parse_url(document.source))) != site
    ]


def without_password(url: str) -> str:
    return re.sub(r"(?<=://)[^/?#]*@", "", url, count=1)
