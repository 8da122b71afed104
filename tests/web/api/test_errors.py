import pytest
from django.test import Client

READERS = ("/api/v1/services", "/api/v1/points/1", "/appdb/version/v2", "/service/v3?id=1")


@pytest.mark.parametrize(
    ("method", "path", "status"),
    [
        ("get", "/api/v1/nothing", 404),
        ("post", "/api/v1/services/1/nothing", 404),
        ("get", "/api/v1/", 404),
        ("get", "/api/v2/services", 404),
        ("get", "/api", 404),
        ("get", "/appdb/version/v1", 404),
        ("get", "/service/v2/", 404),
        ("get", "/search/v4", 404),
        ("get", "/api/v1/analyze", 405),
        ("put", "/api/v1/points/1/decision", 405),
        ("post", "/api/v1/docs", 405),
    ],
)
def test_what_no_route_takes_is_refused_in_json(visitor, method, path, status):
    response = getattr(visitor, method)(path)
    assert (response.status_code, list(response.json())) == (status, ["detail"])
    assert ("Allow" in response) == (status == 405)


def test_a_wrong_host_is_refused_in_json(visitor):
    response = visitor.get(READERS[0], headers={"Host": "elsewhere.example"})
    assert response.status_code == 400
    assert "SMALLPRINT_PUBLIC_URL" in response.json()["detail"]


@pytest.mark.parametrize("path", ["/apiary", "/service/1", "/services/nothing"])
def test_other_unknown_paths_are_still_pages(visitor, path):
    assert "There is no such page" in visitor.get(path).text


def test_a_database_that_is_away_gives_503(new_store, postgres_server):
    new_store("postgresql")
    client = Client(raise_request_exception=False)
    with postgres_server.stopped():
        answers = [client.get(path) for path in READERS]
        answers.append(client.get("/api/v1/queue", headers={"Authorization": "Bearer any"}))
        page = client.get("/services/")
    for answer in answers:
        assert (answer.status_code, answer["Retry-After"]) == (503, "10")
        assert answer.json()["detail"].startswith("The database cannot be used")
    assert (page.status_code, page["Content-Type"]) == (503, "text/html; charset=utf-8")
    assert client.get(READERS[0]).status_code == 200


def test_a_damaged_database_gives_500_in_json(sqlite_store):
    (sqlite_store / "smallprint.sqlite3").write_bytes(b"This is no database." * 100)
    answer = Client(raise_request_exception=False).get(READERS[0])
    assert answer.status_code == 500
    assert answer.json()["detail"].startswith("Something went wrong.")
