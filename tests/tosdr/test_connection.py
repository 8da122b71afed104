from contextlib import closing
from types import SimpleNamespace

import pytest
from servers import free_port
from tosdr.phoenix import KEY

from smallprint.errors import BackendError
from smallprint.tosdr import connection, settings
from smallprint.tosdr.api import Api
from smallprint.tosdr.connection import Connection


@pytest.fixture
def api(phoenix):
    with closing(Connection()) as opened:
        yield Api(opened)


@pytest.fixture
def waits(monkeypatch):
    """The pauses asked for, on a clock that stands still."""
    asked = []
    clock = SimpleNamespace(sleep=asked.append, monotonic=lambda: 0, time=lambda: 2e9)
    monkeypatch.setattr(connection, "time", clock)
    monkeypatch.setattr(connection, "time", clock)
    return asked


@pytest.mark.parametrize(
    ("name", "value", "read"),
    [
        ("PHOENIX_API_URL", "", settings.base_url),
        ("PHOENIX_API_URL", "backend.example", settings.base_url),
        ("PHOENIX_API_URL", "https://me:secret@backend.example", settings.base_url),
        ("PHOENIX_API_URL", "http://backend.example", settings.api_key),
        ("PHOENIX_API_KEY", "", settings.api_key),
        ("PHOENIX_API_KEY", "secret\nsecret", settings.api_key),
        ("PHOENIX_USER_ID", "", settings.user_id),
    ],
)
def test_a_bad_setting_is_named_but_not_shown(phoenix, monkeypatch, name, value, read):
    monkeypatch.setenv(name, value)
    with pytest.raises(BackendError, match=name) as raised:
        read()
    assert "secret" not in str(raised.value)


@pytest.mark.parametrize(
    ("headers", "seconds"),
    [
        ({}, 0),
        ({"Retry-After": 7}, 7),
        ({"X-RateLimit-Remaining": 0}, 5),
        ({"X-RateLimit-Remaining": 0, "X-RateLimit-Reset": 3}, 3),
        ({"X-RateLimit-Remaining": 0, "X-RateLimit-Reset": 2_000_000_004}, 4),
    ],
)
def test_a_rate_limit_is_waited_out(api, phoenix, waits, headers, seconds):
    phoenix.fail("GET", lambda request: request.reply("{}", 429, headers))
    assert api.one("cases", 900)["title"] == "Case 900"
    assert waits == [0, seconds]


def test_a_backend_that_is_not_local_gets_a_pause(phoenix, waits, monkeypatch):
    monkeypatch.setattr(settings, "is_loopback", lambda url: False)
    for pause in (None, 0.25):
        with closing(Connection(pause)) as opened:
            opened.get("/document/v2")
            opened.get("/document/v2")
    assert waits == [0, 1, 0, 0.25]


def test_a_wait_of_hours_ends_the_command(api, phoenix):
    phoenix.fail("GET", lambda request: request.reply("{}", 429, {"Retry-After": 7200}))
    with pytest.raises(BackendError, match="wants no calls for"):
        api.one("cases", 900)


@pytest.mark.parametrize(("fault", "calls"), [(429, 11), (503, 5), (lambda request: None, 5)])
def test_retries_are_bounded(api, phoenix, fault, calls):
    phoenix.fail("GET", *[fault] * 20)
    with pytest.raises(BackendError, match="later"):
        api.points(900)
    assert len(phoenix.requests) == calls


def test_a_closed_port_is_explained(phoenix, monkeypatch):
    monkeypatch.setenv("PHOENIX_API_URL", f"http://127.0.0.1:{free_port()}")
    with closing(Connection()) as opened, pytest.raises(BackendError, match="PHOENIX_API_URL"):
        opened.get("/document/v2")


def test_the_key_goes_to_no_other_host_or_proxy(phoenix, start_site, monkeypatch):
    other = start_site()
    monkeypatch.setenv("http_proxy", other.url())
    moved = {"Location": other.url("/docbotrecord/v1/")}
    phoenix.fail("GET", lambda request: request.reply("", 307, moved))
    with closing(Connection()) as opened, pytest.raises(BackendError, match="answered 307"):
        Api(opened).recorded(900, "m1")
    assert other.requests == []


def test_a_refused_key_is_not_shown(api, monkeypatch):
    monkeypatch.setenv("PHOENIX_API_KEY", f"old-{KEY}")
    with pytest.raises(BackendError, match=r"Bad key \[key\].*PHOENIX_API_KEY"):
        api.recorded(900, "m1")


def test_a_missing_route_is_not_a_missing_document(api, phoenix):
    phoenix.routes.remove("/document/v2")
    with pytest.raises(BackendError, match="neither /document/v2 nor /document/v1"):
        api.one("documents", 71)
    phoenix.routes.add("/document/v1")
    assert api.one("documents", 404) is None
    assert api.one("documents", 71) == phoenix.documents[71]


def test_a_page_that_is_not_json_is_not_an_empty_case(api, phoenix):
    phoenix.fail("GET", lambda request: request.reply("<h1>Maintenance</h1>"))
    with pytest.raises(BackendError, match="Maintenance"):
        api.points(900)


def test_pages_in_no_order_are_read_until_all_is_seen(api, phoenix):
    phoenix.scramble()
    for _ in range(7):
        phoenix.add_point(71)
    listing = api.points(900)
    assert listing.complete
    assert sorted(point["id"] for point in listing.items) == [1, 2, 3, 4, 5, 6, 7]
