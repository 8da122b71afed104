import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from limits import parse
from sample_corpus import WAIVER, document, point, service

from smallprint.store.models import Document, Examination
from smallprint.store.quote_contexts import save_contexts
from smallprint.web import throttling


def ids(client, path, **query):
    return [row["id"] for row in client.get(f"/api/v1/{path}", query).json()[path]]


def test_services_are_searched_and_paged(store, fill, visitor):
    fill()
    assert visitor.get("/api/v1/services", {"limit": 1, "page": 2}).json() == {
        "services": [
            {"id": 2, "name": "Service 2", "domains": ["s2.example"], "reviewed_grade": None}
        ],
        "total": 2,
    }
    assert ids(visitor, "services", query="s1.test") == [1]
    assert ids(visitor, "services", page=1_000_000) == []
    for query in ("query=%00", f"page={10**30}", "limit=0"):
        assert visitor.get(f"/api/v1/services?{query}").status_code == 422


def test_a_service_keeps_its_two_grades_apart(sqlite_store, fill, visitor):
    fill()
    assert visitor.get("/api/v1/services/1").json() == {
        "id": 1,
        "name": "Service 1",
        "domains": ["s1.example", "s1.test"],
        "reviewed_grade": "D",
        "documents": [
            {"id": 1, "name": "Terms", "url": "https://s1.example/terms", "language": "en"}
        ],
        "facts": [],
        "waiting_for_facts": [1],
        "provisional_machine_grade": None,
    }
    text = Document.objects.get(public_id=2).current
    Examination.objects.create(version=text, model="m", status="ok", created_at=text.created_at)
    second = visitor.get("/api/v1/services/2").json()
    assert second["reviewed_grade"] is None
    assert second["provisional_machine_grade"] == {
        **{"letter": None, "range": [], "provisional": True, "complete": True},
        **{"good": 0, "bad": 1, "blocker": 0},
    }
    assert visitor.get("/api/v1/services/3").status_code == 404
    assert visitor.get(f"/api/v1/services/{10**30}").status_code == 422


def test_a_visitor_sees_approved_points_only(store, fill, visitor):
    fill()
    assert ids(visitor, "points") == ids(visitor, "points", status="approved") == [1, 4]
    assert visitor.get("/api/v1/points/1").json() == {
        **{"id": 1, "service_id": 1, "document_id": 1, "case_id": 117},
        **{"title": "No class actions", "rating": "bad", "status": "approved"},
        **{"decline_reason": None, "score": None, "level": None, "revision": 0},
        **{"lead_in": None, "heading": "Terms of Service", "language": "en"},
        **{"quote": WAIVER, "start": 18, "end": 18 + len(WAIVER)},
    }
    assert [visitor.get(f"/api/v1/points/{id}").status_code for id in (2, 3, 6)] == [404] * 3
    assert visitor.get("/api/v1/points?status=pending").status_code == 401


def test_a_curator_filters_and_pages_every_live_point(store, fill, curator):
    fill()
    client = curator()
    first = client.get("/api/v1/points?limit=3").json()
    last = client.get("/api/v1/points", {"limit": 3, "cursor": first["next_cursor"]}).json()
    assert [row["id"] for row in first["points"] + last["points"]] == [1, 2, 3, 4, 5, 9]
    assert last["next_cursor"] is None
    assert ids(client, "points", status="pending", service_id=2) == [5, 9]
    assert ids(client, "points", status="declined", case_id=117, topic_id=42, rating="bad") == [3]
    for nothing in ({"case_id": 1}, {"topic_id": 1}, {"rating": "good"}, {"cursor": "9" * 18}):
        assert ids(client, "points", **nothing) == []


def test_queries_do_not_multiply_with_rows(sqlite_store, load, curator):
    client = curator()
    paths = ["/api/v1/" + path for path in ("services", "services/1", "points", "queue")]
    paths += ["/appdb/version/v2", "/service/v3", "/service/v3?id=1", "/search/v5?query=s"]

    def queries(path):
        with CaptureQueriesContext(connection) as captured:
            assert client.get(path).status_code == 200
        return len(captured)

    def counts(rows):
        load(
            services=[service(n) for n in range(1, rows)],
            documents=[document(n) for n in range(1, rows)],
            points=[
                point(n, ("pending", "approved")[n % 2], document_id=n) for n in range(1, rows)
            ],
        )
        save_contexts(Document.objects.all())
        return {path: queries(path) for path in paths}

    assert counts(3) == counts(20)


@pytest.mark.parametrize("path", ["/api/v1/queue", "/api/v1/openapi.json", "/search/v5"])
def test_every_call_counts_against_its_client(sqlite_store, visitor, monkeypatch, path):
    monkeypatch.setattr(throttling, "API_CALLS", parse("1/hour"))
    first = visitor.get(path).status_code
    refused = visitor.get(path)
    assert refused.status_code == 429 != first
    assert f"{int(refused['Retry-After'])} seconds" in refused.json()["detail"]
    assert visitor.get(path, REMOTE_ADDR="192.0.2.9").status_code == first
