import pytest
from django.contrib.auth.models import User

from smallprint.store.models import Point, ReviewRules

APPROVE = {"decision": "approve"}
DECLINE = {"decision": "decline", "reason": "duplicate"}


def decide(client, id, body):
    return client.post(f"/api/v1/points/{id}/decision", body, content_type="application/json")


def listed(client, path):
    return [row["id"] for row in client.get(f"/api/v1/{path}").json()["points"]]


def test_only_a_current_token_opens_the_review_routes(sqlite_store, fill, visitor):
    fill()
    visitor.force_login(User.objects.create(username="first"))
    refusals = [
        visitor.get("/api/v1/queue"),
        decide(visitor, 2, APPROVE),
        visitor.delete("/api/v1/points/2/decision"),
        visitor.get("/api/v1/points", headers={"Authorization": "Bearer wrong\xff"}),
    ]
    assert {(r.status_code, r["WWW-Authenticate"]) for r in refusals} == {(401, "Bearer")}


def test_the_queue_is_paged_by_score_and_filtered(store, fill, curator):
    fill()
    first, seen, query = curator(), [], {"limit": 1}
    for _ in range(3):
        page = first.get("/api/v1/queue", query).json()
        seen += [row["id"] for row in page["points"]]
        query["cursor"] = page["next_cursor"]
    assert (seen, query["cursor"]) == ([5, 2, 9], None)
    assert listed(first, "queue?service_id=2") == [5, 9]
    assert listed(first, "queue?min_score=0.5&max_score=0.7&case_id=117&topic_id=42") == [2]
    assert listed(first, "queue?rating=good") == []
    assert listed(first, f"queue?cursor=1e-999_{'9' * 18}") == [9]
    for query in ("cursor=nan_1", "min_score=nan", f"case_id={10**30}"):
        assert first.get(f"/api/v1/queue?{query}").status_code == 422


def test_a_decision_is_made_and_undone(sqlite_store, fill, curator):
    fill()
    first = curator()
    assert decide(first, 2, APPROVE | {"revision": 0}).json()["status"] == "approved"
    assert decide(first, 2, APPROVE).json()["status"] == "approved"
    assert "Undo" in decide(first, 2, DECLINE).json()["detail"]
    assert first.delete("/api/v1/points/2/decision").json()["status"] == "pending"
    assert first.delete("/api/v1/points/2/decision").status_code == 409
    declined = decide(first, 2, DECLINE).json()
    assert (declined["status"], declined["decline_reason"]) == ("declined", "duplicate")
    history = Point.objects.get(public_id=2).reviews.filter(reviewer="first").order_by("pk")
    assert [review.action for review in history] == ["approve", "undo", "decline"]


def test_refused_decisions_change_nothing(sqlite_store, fill, curator):
    fill()
    first = curator()
    for id, body, status in [
        (2, APPROVE | {"revision": 10**30}, 409),
        (1, APPROVE, 409),
        (7, APPROVE, 404),
        (404, APPROVE, 404),
        (2, {"decision": "decline"}, 422),
        (2, APPROVE | {"reason": "wrong"}, 422),
        (2, {"decision": "\ud800"}, 422),
        (2, DECLINE | {"reason": "\ud800"}, 422),
    ]:
        assert decide(first, id, body).status_code == status
    assert not Point.objects.filter(verdicts__isnull=False).exists()


@pytest.mark.parametrize(("body", "status"), [(APPROVE, "approved"), (DECLINE, "declined")])
def test_a_second_look_is_blind_on_every_route(store, fill, curator, body, status):
    fill()
    ReviewRules(pk=1, second_look_percent=100).save()
    first, second = curator("first"), curator("second")
    paths = ["queue", "points", "points/2", "points?status=pending", f"points?status={status}"]
    before = [second.get(f"/api/v1/{path}").json() for path in paths]
    assert decide(first, 2, body).json()["status"] == status
    assert [second.get(f"/api/v1/{path}").json() for path in paths] == before
    assert listed(second, "queue") == [5, 2, 9]
    assert listed(first, "queue") == [5, 9]
    assert decide(second, 2, body).json()["status"] == status
