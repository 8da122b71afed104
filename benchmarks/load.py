"""Time other people's pages, and weigh the server, while each of three crowds uses it.

SMALLPRINT_HOME=NEW_FOLDER [SMALLPRINT_DATABASE_URL=EMPTY_DATABASE] python benchmarks/load.py

It needs Linux, where every address in 127.0.0.0/8 can stand for a visitor. Exits with 1 if a page
takes a second, the server takes 600 MB, or a decision is lost.
"""

import json
import sys
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

import httpx2
from django.db.models import F
from review import PASSWORD, address_of, command

from smallprint.web.settings import open_web_store

MOST_SECONDS, MOST_MEGABYTES = 1, 600
POINTS, DECISIONS, CALLS, CHECKS = 30_000, 100, 30, 8
IMPORT_SECONDS = 4
VISITORS_PAGES = ("/", "/services/", "/services/?q=s77.example", "/services/77/")
CURATORS_PAGES = ("/review/", "/review/next/")
COSTLY_ROUTES = (
    "/appdb/version/v2",
    "/service/v3?page=7",
    "/search/v5?query=service",
    "/api/v1/points?limit=100",
    "/api/v1/openapi.json",
)
POLICY = (Path(__file__).parents[1] / "examples" / "driftwood-terms.md").read_text("utf-8")

Call = Callable[[], httpx2.Response]


def client_at(address: str, number: int) -> httpx2.Client:
    limits = httpx2.Limits(max_connections=None)
    transport = httpx2.HTTPTransport(local_address=f"127.0.0.{number}", limits=limits, verify=False)
    return httpx2.Client(base_url=address, transport=transport, trust_env=False, timeout=120)


def megabytes(process: int) -> float:
    """Return the resident memory of a process and its children, or 0 once it has ended."""
    with suppress(OSError):
        status = Path(f"/proc/{process}/status").read_text().splitlines()
        own = sum(int(line.split()[1]) for line in status if line.startswith("VmRSS")) * 1024 / 1e6
        return own + sum(map(megabytes, children_of(process)))
    return 0


def children_of(process: int) -> Iterator[int]:
    for path in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            parent = int(path.read_text().rpartition(")")[2].split()[1])
            # Until a child starts its own program, it reports its parent's memory.
            if parent == process and command_line(int(path.parent.name)) != command_line(process):
                yield int(path.parent.name)


def command_line(process: int) -> str:
    return Path(f"/proc/{process}/cmdline").read_text()


@dataclass
class Bystanders:
    """A visitor and a curator, who go on reading pages."""

    server: int
    visitor: httpx2.Client
    curator: httpx2.Client
    pages: list[tuple[float, str]] = field(default_factory=list)
    peak: float = 0

    def read_pages(self) -> None:
        for client, paths in ((self.visitor, VISITORS_PAGES), (self.curator, CURATORS_PAGES)):
            for path in paths:
                start = time.perf_counter()
                client.get(path).raise_for_status()
                self.pages.append((time.perf_counter() - start, path))

    def read_for(self, seconds: float) -> None:
        end = time.monotonic() + seconds
        while time.monotonic() < end:
            self.read_pages()
            time.sleep(0.3)

    @contextmanager
    def during(self, calls: list[Call]) -> Iterator[dict[str, Any]]:
        """Send the calls at once. The figures are filled in once all have been answered."""
        self.pages, self.peak = [], 0
        figures: dict[str, Any] = {}
        with ThreadPoolExecutor(len(calls) + 1) as pool:
            ended = threading.Event()
            answers = [pool.submit(call) for call in calls]
            weighing = pool.submit(self._weigh, ended)
            try:
                yield figures
                while not all(map(Future.done, answers)):
                    self.read_for(0.1)
            finally:
                ended.set()
        weighing.result()
        seconds, page = max(self.pages)
        figures |= {"slowest seconds": round(seconds, 2), "slowest page": page}
        figures |= {"pages": len(self.pages), "peak MB": round(self.peak)}
        figures["the crowd's statuses"] = Counter(each.result().status_code for each in answers)

    def _weigh(self, ended: threading.Event) -> None:
        while not ended.wait(0.1):
            self.peak = max(self.peak, megabytes(self.server))


def decisions_during_import(others: Bystanders, address: str) -> dict[str, Any]:
    """An import is one transaction, so holding the store's write lock stands in for it."""
    from smallprint.store.models import Point, Verdict
    from smallprint.store.writing import writing
    from smallprint.web.models import issue_token
    from smallprint.web.users import add_user

    client = client_at(address, 10)
    client.headers["Authorization"] = f"Bearer {issue_token(add_user('decider', PASSWORD))}"
    ids = Point.objects.filter(status="pending").values_list("public_id", flat=True)[:DECISIONS]
    body = {"decision": "approve"}
    calls: list[Call] = [
        partial(client.post, f"/api/v1/points/{id}/decision", json=body) for id in ids
    ]
    with ExitStack() as importing:
        importing.enter_context(writing())
        with others.during(calls) as figures, importing:
            others.read_for(IMPORT_SECONDS)
    return figures | {"decisions lost": DECISIONS - Verdict.objects.count()}


def anonymous_calls(
    others: Bystanders, clients: list[httpx2.Client], paths: tuple[str, ...]
) -> dict[str, Any]:
    calls: list[Call] = [
        partial(clients[n % len(clients)].get, paths[n % len(paths)]) for n in range(CALLS)
    ]
    with others.during(calls) as figures:
        others.read_pages()
    return figures


def checks_from_one_address(others: Bystanders, address: str) -> dict[str, Any]:
    """Half of the checks are long texts, and half are pages that take much memory to read."""
    client = client_at(address, 11)
    long = "\n\n".join(POLICY.replace(" you ", f" you, user {n}, ") for n in range(200))[:320_000]
    files = [("terms.txt", long.encode()), ("page.html", b"<html>" + b"<p a b c d>we" * 399_000)]
    calls: list[Call] = [
        partial(client.post, "/api/v1/analyze/files", files={"files": files[n % 2]})
        for n in range(CHECKS)
    ]
    with others.during(calls) as figures:
        others.read_for(2)
        start = time.perf_counter()
        others.visitor.post("/api/v1/analyze", json={"text": POLICY}).raise_for_status()
        figures["another visitor's check, seconds"] = round(time.perf_counter() - start, 2)
    return figures


def fill_store() -> None:
    import review_store

    from smallprint.store.models import Point, Service
    from smallprint.web.users import add_user

    if Service.objects.exists():
        sys.exit("This store is in use. Give the benchmark an empty one.")
    review_store.POINTS = POINTS
    review_store.fill()
    # `run` saves the contexts of the Points that it queues. Imported ones lack them, and are slow.
    Point.objects.filter(status="pending").update(context_start=F("start"))
    Service.objects.update(is_comprehensively_reviewed=True)
    add_user("curator", PASSWORD)


def signed_in(client: httpx2.Client) -> httpx2.Client:
    token = client.get("/login/").cookies["csrftoken"]
    fields = {"username": "curator", "password": PASSWORD, "csrfmiddlewaretoken": token}
    client.post("/login/", data=fields)
    return client


def crowds(others: Bystanders, address: str) -> Iterator[tuple[str, dict[str, Any]]]:
    many, index = [client_at(address, 100 + n) for n in range(CALLS)], COSTLY_ROUTES[:1]
    yield "decisions during an import", decisions_during_import(others, address)
    yield "the index, from one address", anonymous_calls(others, many[:1], index)
    yield "five costly routes, from thirty", anonymous_calls(others, many, COSTLY_ROUTES)
    yield "checks from one address", checks_from_one_address(others, address)


def main() -> None:
    open_web_store()
    fill_store()
    missed = False
    with command("serve", "--port", "0") as server:
        address = address_of(server)
        others = Bystanders(server.pid, client_at(address, 2), signed_in(client_at(address, 3)))
        others.read_pages()
        for name, figures in crowds(others, address):
            print(json.dumps({"crowd": name, **figures}), flush=True)
            missed |= figures["slowest seconds"] >= MOST_SECONDS
            missed |= figures["peak MB"] >= MOST_MEGABYTES or bool(figures.get("decisions lost"))
    sys.exit(int(missed))


if __name__ == "__main__":
    main()
