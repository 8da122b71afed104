import httpx2
import pytest
from servers import wait_until

from smallprint.errors import BackendError
from smallprint.store.models import Submission
from smallprint.tosdr import connection, pushing

POST, LOOK = "POST /point/v1", "GET /point/v1"


@pytest.fixture
def queued(sqlite_store, tosdr, offer):
    tosdr("pull")
    return offer(71)


@pytest.mark.parametrize("stored", [True, False])
@pytest.mark.parametrize("status", [200, 500, 504, None])
def test_a_point_is_sent_again_only_if_it_did_not_arrive(queued, phoenix, tosdr, stored, status):
    def fault(request):
        if stored:
            phoenix.act(request)
        if status:
            request.reply("{}", status)

    phoenix.scramble()
    for _ in range(5):
        phoenix.add_point(73)
    phoenix.fail(POST, fault)
    assert "Points: 1 sent." in tosdr("push", "--confirm").stderr
    assert [point["document_id"] for point in phoenix.points[5:]] == [71]
    assert Submission.objects.get().confirmed


def test_a_point_that_is_stored_after_the_time_out_is_awaited(queued, phoenix, tosdr, monkeypatch):
    def store_after_the_first_look(request):
        looks = len(phoenix.calls(LOOK))
        phoenix.fail(LOOK, 400)
        wait_until(lambda: len(phoenix.calls(LOOK)) > looks)
        phoenix.act(request)

    monkeypatch.setattr(connection, "TIMEOUT", httpx2.Timeout(0.3))
    monkeypatch.setattr(pushing, "SECONDS_AFTER_SILENCE", 60)
    phoenix.fail(POST, store_after_the_first_look)
    tosdr("push", "--confirm")
    assert (len(phoenix.calls(POST)), len(phoenix.points)) == (1, 1)


def test_nothing_is_sent_again_while_pages_hide_points(queued, phoenix, tosdr):
    def store_out_of_sight(request):
        phoenix.add_point(73)
        phoenix.act(request)
        phoenix.routes.remove("/service/v3")
        phoenix.page_size, phoenix.shuffle = 1, lambda items: items.insert(0, items[0])
        request.reply("{}", 500)

    phoenix.fail(POST, store_out_of_sight)
    assert "1 unconfirmed" in tosdr("push", "--confirm", status=1).stderr
    phoenix.shuffle = None
    assert "1 found to have arrived earlier" in tosdr("push", "--confirm").stderr
    assert len(phoenix.calls(POST)) == 1


@pytest.mark.parametrize(("faults", "outcome"), [([422], "refused"), ([500] * 3, "lost")])
def test_a_point_that_fails_holds_up_no_other(queued, phoenix, tosdr, offer, faults, outcome):
    offer(73, score=0.8)
    phoenix.fail(POST, *faults, 429)
    assert f"Points: 1 {outcome}, 1 sent." in tosdr("push", "--confirm", status=1).stderr
    tosdr("push", "--confirm")
    assert [point["document_id"] for point in phoenix.points] == [73, 71]


def test_a_wrong_key_stops_the_push_and_leaves_no_doubt(queued, tosdr, monkeypatch):
    monkeypatch.setenv("PHOENIX_API_KEY", "expired")
    with pytest.raises(BackendError, match="Check PHOENIX_API_KEY"):
        tosdr("push", "--confirm")
    assert not Submission.objects.exists()


@pytest.mark.parametrize("stored", [True, False])
def test_a_killed_push_doubles_and_loses_nothing(queued, phoenix, tosdr, start, stored):
    phoenix.fail(POST, lambda request: (stored and phoenix.act(request), process.kill()))
    process = start("push", "--confirm")
    assert process.wait() == -9
    assert not Submission.objects.get().confirmed
    tosdr("push", "--confirm")
    assert len(phoenix.points) == 1
    assert Submission.objects.get().confirmed


def test_two_pushes_at_once_double_nothing(store, phoenix, tosdr, offer, start):
    tosdr("pull")
    offer(71), offer(72), offer(73)
    phoenix.fail(POST, lambda request: request.reply("{}", 429, {"Retry-After": 1}))
    process = start("push", "--confirm")
    wait_until(lambda: phoenix.calls(POST))
    tosdr("push", "--confirm")
    assert process.wait() == 0
    assert [point["document_id"] for point in phoenix.points] == [71, 73]
