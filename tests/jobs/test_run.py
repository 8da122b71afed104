import pytest
from redis import Redis
from sample_corpus import SECOND_WAIVER, TERMS, WAIVER, document, long_documents, point, service
from servers import wait_until

from smallprint.analysis.engine import Engine
from smallprint.jobs.batch import engine_scope, examine
from smallprint.store.models import FIRST_LOCAL_ID, Examination, Point, Reason, Record, Status
from smallprint.store.planning import documents_with_work
from smallprint.store.recording import assign, forget_failures, save
from smallprint.store.review import decisions


@pytest.fixture(scope="module")
def engine():
    return Engine()


def offered():
    return list(Point.objects.filter(case=117, offer__isnull=False).order_by("pk"))


def everything():
    records = Record.objects.values_list(
        "examination__version__sha256", "case_id", "off_limits", "start", "end", "score"
    )
    points = Point.objects.values_list("document__public_id", "case", "quote_text", "ml_score")
    return sorted(records), sorted(points)


def test_each_finding_is_queued_once(store, load, run, analyzer):
    load()
    expected = analyzer.analyze_text(TERMS).findings
    assert run() == {"ok": 1, "records": 234, "points": len(expected)}
    assert run() == {}
    points = Point.objects.order_by("public_id")
    assert {(p.case_id, p.quote_text, p.ml_score, p.status) for p in points} == {
        (finding.case_id, finding.quote, finding.score, "pending") for finding in expected
    }
    assert points[0].public_id == FIRST_LOCAL_ID


def test_every_case_is_examined_and_a_point_that_stands_is_not_repeated(store, load, run):
    numbered = list(enumerate(Status.values, 1))
    load(
        documents=[document(id) for id, _ in numbered],
        points=[point(id, status, document_id=id) for id, status in numbered],
    )
    run()
    statuses = {Status.values[p.document.public_id - 1] for p in offered()}
    assert statuses - {"deleted"} == {"declined", "draft"}
    assert Record.objects.filter(case_id=117).count() == len(numbered) + 1


@pytest.mark.parametrize("reason", [Reason.WRONG, Reason.BETTER_QUOTE])
def test_after_a_decline_it_looks_elsewhere(store, load, run, reason):
    load(documents=[document(1, f"{TERMS}\n\nWe love you.\n\n{WAIVER}")])
    run()
    for _ in range(2):
        decisions.decline(offered()[-1].public_id, "curator", reason)
        assert run()["records"] == 1
    assert sorted(point.quote_text for point in offered()) == [SECOND_WAIVER, WAIVER]
    assert run() == {}


def test_a_duplicate_makes_no_work_and_is_never_offered_again(store, load, run):
    load(documents=[document(1, WAIVER)])
    run()
    decisions.decline(offered()[0].public_id, "curator", Reason.DUPLICATE)
    assert run() == {}
    load(documents=[document(1, f"Terms\n\n{WAIVER.replace(' to ', '  to ')}")])
    assert run()["ok"] == 1
    assert len(offered()) == 1


def test_an_imported_decline_makes_it_look_elsewhere(store, load, run):
    load(points=[point(1, "pending")])
    run()
    load(points=[point(1, "declined")])
    assert run() == {"ok": 1, "records": 1, "points": 1}
    assert offered()[0].quote_text == SECOND_WAIVER


def test_bad_documents_are_recorded_and_deleted_ones_left_out(store, load, run):
    texts = [None, "404 Not Found", "Wir verkaufen Ihre Daten nicht an Dritte."]
    documents = [document(id, text) for id, text in enumerate(texts, 1)]
    hidden = [document(8, status="deleted"), document(9, service_id=2)]
    load(documents=documents + hidden, services=[service(1), service(2, status="deleted")])
    assert run() == {"empty": 1, "not_a_policy": 1, "unsupported_language": 1, "records": 3 * 234}
    assert run() == {}


def test_an_unexpected_error_is_passed_over_until_a_retry(store, load, run, engine, monkeypatch):
    load()
    with monkeypatch.context() as patch:
        patch.setattr(engine, "report", lambda *_, **__: 1 / 0)
        assert run() == {"failed": 1}
    assert run() == {}
    forget_failures(engine_scope(engine))
    assert run()["ok"] == 1


def test_work_that_was_overtaken_is_not_saved(store, load, engine):
    load()
    scope = engine_scope(engine)
    assignment = assign(*documents_with_work(scope), scope)
    report = examine(engine, assignment)
    load(points=[point(1, "declined")])
    assert save(assignment, scope, report)["records"] == 234
    assert save(assignment, scope, report)["records"] == 0
    assert not offered()


@pytest.fixture
def clean_run(new_store, load, run):
    new_store()
    load(documents=long_documents(12))
    run()
    return everything()


@pytest.mark.parametrize("kind", ["sqlite", "postgresql"])
def test_a_kill_and_two_runs_at_once_give_what_a_clean_run_gives(
    clean_run, kind, new_store, load, background, smallprint, monkeypatch, tmp_path
):
    new_store(kind)
    load(documents=long_documents(12))
    assert "Documents left: 11" in smallprint("run", "--limit", 1).stderr
    killed = background("run", stall_at="Edition 4.")
    wait_until(lambda: Examination.objects.count() > 1)
    killed.kill()
    assert Examination.objects.count() < 12
    first = background("run")
    if kind == "postgresql":
        monkeypatch.setenv("SMALLPRINT_HOME", str(tmp_path))  # As on another machine.
    assert (smallprint("run").returncode, first.wait()) == (0, 0)
    assert everything() == clean_run
    assert "Nothing is new" in smallprint("run").stderr


def test_workers_finish_the_run_when_one_is_killed(
    clean_run, new_store, load, redis_url, background, monkeypatch
):
    new_store("postgresql")
    load(documents=long_documents(12))
    monkeypatch.setenv("SMALLPRINT_BROKER_URL", redis_url)
    doomed, run = background("worker", stall_at="Edition"), background("run", "--distributed")
    with Redis.from_url(redis_url) as redis:
        wait_until(lambda: redis.keys("smallprint:hold:*"))
        background("worker")
        doomed.kill()
    assert run.wait() == 0
    assert "12 ok" in run.stderr
    assert everything() == clean_run


def test_a_worker_on_another_store_stops_the_run(
    new_store, load, redis_url, background, smallprint, monkeypatch
):
    monkeypatch.setenv("SMALLPRINT_BROKER_URL", redis_url)
    new_store()
    load()
    background("worker")
    new_store()
    load()
    result = smallprint("run", "--distributed")
    assert result.returncode == 1
    assert "another store" in result.stderr


def test_a_distributed_run_needs_a_broker(smallprint):
    assert "SMALLPRINT_BROKER_URL" in smallprint("run", "--distributed").stderr
