"""A crowd at one route, or behind an import, leaves the server to other people."""

import re
import threading
from concurrent.futures import ThreadPoolExecutor

import httpx2
import pytest
from django.contrib.auth.models import User
from django.test import RequestFactory
from sample_corpus import point
from servers import wait_until

from smallprint.store.models import Verdict
from smallprint.store.writing import writing
from smallprint.web import turns
from smallprint.web.models import issue_token

INDEX, CROWDING, OTHER = "/appdb/version/v2", "192.0.2.1", "192.0.2.99"


class Server:
    """Its app holds each request whose query is "hold", until it is released."""

    def __init__(self, pool):
        self.turns, self.begun = turns.TakingTurns(self._app), []
        self.released, self._pool = threading.Event(), pool

    def ask(self, path, address, method="GET"):
        answer = {}
        environ = RequestFactory().generic(method, path, REMOTE_ADDR=address).environ
        body = self.turns(environ, lambda status, headers: answer.update(headers, status=status))
        return answer | {"body": b"".join(body).decode()}

    def hold(self, path, addresses, method="GET"):
        size = self._size() + len(addresses)
        held = [self._pool.submit(self.ask, f"{path}?hold", each, method) for each in addresses]
        wait_until(lambda: self._size() == size)
        return held

    def answers(self, path, address, method="GET"):
        return self._pool.submit(self.ask, path, address, method).result(20)["status"] == "200 OK"

    def _size(self):
        return self.turns.readers.size + self.turns.writers.size

    def _app(self, environ, start):
        if environ["QUERY_STRING"] == "hold":
            self.begun.append(environ["REMOTE_ADDR"])
            self.released.wait()
        start("200 OK", [])
        return [b""]


@pytest.fixture
def server():
    with ThreadPoolExecutor(200) as pool:
        yield (server := Server(pool))
        server.released.set()


@pytest.mark.parametrize("path", [INDEX, "/services/1/", "/api/v1/points"])
def test_one_address_has_one_place_at_a_route(server, path):
    held = server.hold(path, [CROWDING] * 80)
    assert server.answers(path, OTHER)
    assert server.answers("/review/", CROWDING)
    assert len(server.begun) == 1
    server.released.set()
    assert {each.result()["status"] for each in held} == {"200 OK"}


def test_many_addresses_have_two_places_at_a_route(server):
    for id in range(1, 4):
        server.hold(f"/services/{id}/", [f"192.0.2.{10 * id + n}" for n in range(10)])
    assert server.answers("/", OTHER)
    wait_until(lambda: len(server.begun) == 2)


def test_one_address_has_two_places_in_all(server):
    for path in (INDEX, "/services/", "/changes/", "/search/v5"):
        server.hold(path, [CROWDING] * 3)
    assert server.answers("/search/v5", OTHER)
    wait_until(lambda: len(server.begun) == 2)


def test_waiting_writers_hold_up_no_reader_or_check(server):
    for path in ("/review/rules/", "/review/points/1/decide/"):
        server.hold(path, [CROWDING] * 40, "POST")
    assert server.answers("/review/rules/", CROWDING)
    for path in ("/", "/draft/", "/api/v1/analyze", "/api/v1/analyze/files"):
        assert server.answers(path, CROWDING, "POST")


def test_only_the_crowd_is_refused_when_the_lines_are_full(server, monkeypatch):
    monkeypatch.setattr(turns, "CROWD", 3)
    server.hold(INDEX, [CROWDING] * 3)
    refused = server.ask(INDEX, CROWDING)
    assert (refused["status"], refused["Retry-After"]) == ("429 Too Many Requests", "10")
    assert refused["body"].startswith('{"detail": "Too many requests at once')
    assert server.answers(INDEX, OTHER)


def test_decisions_wait_for_an_import_and_pages_do_not(store, load, background):
    ids = range(1, 81)
    load(points=[point(id, "pending") for id in ids])
    token = {"Authorization": f"Bearer {issue_token(User.objects.create(username='first'))}"}
    served = background("serve", "--port", 0)
    address = wait_until(lambda: re.search(r"http://\S+\d", served.stderr))[0]
    sent = []

    def note(event, _):
        if event == "http11.send_request_body.complete":
            sent.append(event)

    def approve(id):
        path, body = f"/api/v1/points/{id}/decision", {"decision": "approve"}
        return client.post(path, json=body, headers=token, extensions={"trace": note}).status_code

    client = httpx2.Client(base_url=address, trust_env=False, timeout=60)
    with client, ThreadPoolExecutor(len(ids)) as pool:
        with writing():
            statuses = pool.map(approve, ids)
            wait_until(lambda: len(sent) == len(ids))
            for path in ("/", "/services/", "/static/web/site.css", "/api/v1/queue"):
                assert client.head(path).status_code < 500  # A body would spoil the next answer.
                assert client.get(path, headers=token).status_code == 200
        assert set(statuses) == {200}
    assert Verdict.objects.count() == len(ids)
