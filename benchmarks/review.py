"""Time the queue's pages and decisions over HTTP with 300,000 Points, alone and during a `run`.

SMALLPRINT_HOME=NEW_FOLDER [SMALLPRINT_DATABASE_URL=EMPTY_DATABASE] python benchmarks/review.py
"""

import json
import random
import re
import secrets
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from statistics import quantiles

import httpx2

from smallprint.cases import RATINGS_WORST_FIRST, load_catalogue
from smallprint.web.settings import open_web_store

ROUNDS, CURATORS, PASSWORD = 40, 10, secrets.token_urlsafe()


class Curator:
    def __init__(self, address: str, name: str) -> None:
        self.times: defaultdict[str, list[float]] = defaultdict(list)
        self._client = httpx2.Client(base_url=address, trust_env=False, timeout=60)
        self._client.get("/login/")
        self._post("/login/", username=name, password=PASSWORD)
        self._client.headers["X-Requested-With"] = "fetch"

    def browse(self, chance: random.Random) -> None:
        case, service = chance.choice(list(load_catalogue().values())), chance.randint(1, 10_000)
        for name, path in {
            "queue": "?",
            "queue by case": f"?case={case.id}",
            "queue by topic": f"?topic={case.topic_id}",
            "queue by rating": f"?rating={chance.choice(RATINGS_WORST_FIRST)}",
            "queue by service": f"?service={service}",
            "queue by score": f"?max_score={chance.random()}",
            "services": "services/",
            "one service": f"services/{service}/",
        }.items():
            with self._timing(name):
                self._client.get(f"/review/{path}").raise_for_status()

    def review(self) -> None:
        with self._timing("next point"):
            card = self._client.get("/review/next/").raise_for_status().text
        (path,) = re.findall('data-decide="([^"]+)', card)
        with self._timing("decision"):
            self._post(path, action="approve", revision="0").raise_for_status()

    def _post(self, path: str, **fields: str) -> httpx2.Response:
        token = {"csrfmiddlewaretoken": self._client.cookies["csrftoken"]}
        return self._client.post(path, data=fields | token)

    @contextmanager
    def _timing(self, name: str) -> Iterator[None]:
        start = time.perf_counter()
        yield
        self.times[name].append(1_000 * (time.perf_counter() - start))


@contextmanager
def command(*arguments: str) -> Iterator["subprocess.Popen[str]"]:
    line = [sys.executable, "-m", "smallprint", *arguments]
    with subprocess.Popen(line, stderr=subprocess.PIPE, text=True) as process:
        try:
            yield process
        finally:
            process.kill()


def address_of(server: "subprocess.Popen[str]") -> str:
    lines = server.stderr or ()
    return next(found[0] for line in lines if (found := re.search(r"http://\S+\d", line)))


def review_ten(curator: Curator) -> None:
    for _ in range(10):
        curator.review()


def measure(curator: Curator) -> dict[str, int]:
    """Return the 95th percentile of each kind of request, in milliseconds."""
    curator.times.clear()
    chance = random.Random(0)
    for _ in range(ROUNDS):
        curator.browse(chance)
        curator.review()
    return {name: round(quantiles(times, n=20)[-1]) for name, times in curator.times.items()}


def main() -> None:
    open_web_store()
    from review_store import fill

    from smallprint.store.models import Examination, Service, Verdict
    from smallprint.web.users import add_user

    if Service.objects.exists():
        sys.exit("This store is in use. Give the benchmark an empty one.")
    fill()
    names = [add_user(f"curator{n}", PASSWORD).username for n in range(CURATORS)]
    with command("serve", "--port", "0") as server:
        address = address_of(server)
        curators = [Curator(address, name) for name in names]
        results: dict[str, object] = {"alone": measure(curators[0])}
        with command("run"):
            while not Examination.objects.exists():
                time.sleep(0.1)
            results["during a run"] = measure(curators[0])
            before = Verdict.objects.count()
            with ThreadPoolExecutor(CURATORS) as pool:
                list(pool.map(review_ten, curators))
            results["ten at once"] = {
                "sent": 10 * CURATORS,
                "kept": Verdict.objects.count() - before,
            }
    print(json.dumps(results))


if __name__ == "__main__":
    main()
