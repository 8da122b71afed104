import pytest
from django.contrib.auth.models import User
from django.db.models import Q
from django.test import Client
from sample_corpus import SECOND_WAIVER, TERMS, WAIVER, document, point, service

from smallprint.cases import load_catalogue
from smallprint.corpus.reading import load_corpus
from smallprint.errors import ReviewError
from smallprint.jobs.retraining.material import labels_hash
from smallprint.store.auto_approval import approving
from smallprint.store.auto_approval.precision import Precision, precisions
from smallprint.store.auto_approval.proposal import propose
from smallprint.store.models import AutoApproval, Point, Reason, ReviewRules
from smallprint.store.review import audit, decisions, editing, queue, triage
from smallprint.store.transfer.folder import export_folder, import_folder
from smallprint.tosdr.offers import unsent
from smallprint.training.data.annotated_spans import annotated_spans, marked_documents
from smallprint.training.data.spans import Kind

SURE = {"ml_score": 0.995, "docbot_version": "m1"}


def of_service(id, status="pending", **more):
    return point(id, status, **{"service_id": id, "document_id": id, **SURE} | more)


@pytest.fixture
def backlog(load):
    """Services 1 to 12 await a decision, and service 99 has the record of decided Points."""

    def fill(right=40, wrong=0, *extra):
        decided = ["approved"] * right + ["declined"] * wrong
        load(
            services=[
                service(id, is_comprehensively_reviewed=True, split="train" if id < 99 else "test")
                for id in [*range(1, 13), 99]
            ],
            documents=[document(id, service_id=id) for id in [*range(1, 13), 99]],
            points=[
                *(of_service(99, status) | {"id": id} for id, status in enumerate(decided, 100)),
                *map(of_service, range(1, 11)),
                of_service(11, ml_score=0.98),
                of_service(12, docbot_version="m2"),
                of_service(1, quote=SECOND_WAIVER, ml_score=0.991) | {"id": 13},
                *extra,
            ],
        )

    return fill


def proposed():
    return [point.public_id for point in propose(AutoApproval(), load_catalogue()).points]


def turn_on():
    approving.note_dry_run(AutoApproval())
    approving.turn_on()
    return approving.approve_due(load_catalogue())


def statuses(*ids):
    return [Point.objects.get(public_id=id).status for id in ids]


def test_the_lower_bound_is_wilsons():
    bounds = [Precision(*counts).lower_bound for counts in ((81, 263), (15, 148), (0, 20), (0, 0))]
    assert bounds == pytest.approx([0.2553, 0.0624, 0, 0], abs=1e-4)


@pytest.mark.parametrize(("right", "wrong", "count"), [(35, 0, 10), (34, 0, 0), (40, 1, 0)])
def test_only_a_proven_case_and_model_qualify(sqlite_store, backlog, right, wrong, count):
    backlog(right, wrong)
    assert proposed() == list(range(1, count + 1))
    assert propose(AutoApproval(), load_catalogue()).decisions_needed == 35


def test_edits_count_against_the_model_and_duplicates_do_not(store, backlog):
    backlog()
    decisions.decline(1, "curator", Reason.DUPLICATE)
    decisions.decline(2, "curator", Reason.BETTER_QUOTE)
    editing.edit(3, "curator", 0, 339, "", None, load_catalogue())
    editing.edit(4, "curator", 0, 117, SECOND_WAIVER, None, load_catalogue())
    decisions.approve(4, "curator")
    assert precisions(0.99) == {(117, "m1"): Precision(40, 43)}


def test_a_declined_point_bars_its_twin(sqlite_store, backlog):
    backlog(80)
    turn_on()
    decisions.decline(1, "curator", Reason.WRONG)
    assert precisions(0.99)[117, "m1"].lower_bound > 0.9
    assert (approving.approve_due(load_catalogue()), statuses(13)) == (0, ["pending"])


def test_a_copy_of_the_store_follows_revocations_and_reopenings(new_store, backlog, tmp_path):
    new_store()
    backlog()
    turn_on()
    audit.reopen(100, "curator", load_catalogue())
    export_folder(tmp_path / "first")
    approving.revoke_all()
    decisions.approve(100, "curator")
    export_folder(tmp_path / "second")
    new_store()
    for export, expected in [
        ("first", ["machine-approved", "pending"]),
        ("second", ["pending", "approved"]),
        ("first", ["pending", "approved"]),
    ]:
        import_folder(tmp_path / export)
        assert statuses(2, 100) == expected


def test_it_never_bypasses_a_rule_for_two_approvals(sqlite_store, backlog):
    backlog()
    decisions.change_rules(ReviewRules(pk=1, bad=2))
    assert proposed() == []


def test_it_is_off_until_after_a_dry_run(sqlite_store, backlog, smallprint):
    backlog()
    assert approving.approve_due(load_catalogue()) == 0
    with pytest.raises(ReviewError, match="dry run"):
        approving.turn_on()
    report = smallprint("auto-approve", "dry-run").stdout
    assert "Service 3: no grade to D" in report
    assert "Points to approve: 10. Grades that would change: 10." in report
    assert not approving.machine_approved()
    assert "approved now: 10" in smallprint("auto-approve", "on").stderr
    backlog(40, 0, of_service(11, quote=SECOND_WAIVER) | {"id": 14})
    assert "machine-approved: 1." in smallprint("run", "--limit", 0).stderr
    assert "11, with 2 queued" in smallprint("auto-approve", "status").stdout
    assert "pending again: 11" in smallprint("auto-approve", "revoke").stderr
    assert approving.approve_due(load_catalogue()) == 0


def test_a_sample_goes_to_curators_whose_word_outlasts_a_revocation(store, backlog):
    backlog()
    turn_on()
    waiting = queue.points_at(queue.waiting("curator", queue.Filters(), 99))
    (sampled,) = (point for point in waiting if point.status == "machine-approved")
    other = next(id for id in (1, 2) if id != sampled.public_id)
    decisions.decline(sampled.public_id, "curator", Reason.WRONG)
    decisions.approve(other, "curator")
    assert approving.track_record() == approving.TrackRecord(8, 0, 1, 1)
    assert approving.revoke_all("curator") == 8
    assert statuses(sampled.public_id, other) == ["declined", "approved"]
    assert Point.objects.filter(status="pending").count() == 11


def test_an_undo_brings_the_machines_approval_back_unless_it_was_revoked(store, backlog):
    backlog()
    turn_on()
    standing = approving.machine_approved().values_list("public_id", "second_look", "decided_here")
    before = set(standing.all())
    sampled = approving.machine_approved().get(second_look=True).public_id
    other = 1 + (sampled == 1)
    for id in (sampled, other):
        decisions.decline(id, "first", Reason.WRONG)
        decisions.approve(id, "second")
        assert decisions.undo(id, "first").status == "approved"
        decisions.undo(id, "second")
    assert set(standing.all()) == before
    decisions.approve(other, "first")
    approving.revoke_all()
    assert decisions.undo(other, "first").status == "pending"


def test_triage_has_the_sample_ahead_of_its_duplicates(sqlite_store, backlog):
    backlog()
    turn_on()
    approving.machine_approved().update(second_look=Q(public_id=1))
    triage.triage_pending()
    rows = triage.triaged().values_list("public_id", "triage__duplicate_of__public_id")
    assert list(rows) == [(1, None), (11, None), (12, None), (13, 1)]
    assert not triage.has_untriaged()
    Point.objects.filter(public_id=2).update(second_look=True)
    assert triage.has_untriaged()


def test_they_are_no_labels_and_are_not_pushed(sqlite_store, backlog, tmp_path):
    backlog()
    Point.objects.filter(public_id=2).update(public_id=1_500_000_000, offer="ours")
    labels, could_be_pushed = labels_hash(), unsent("backend").count()
    assert turn_on() == 10
    assert (could_be_pushed, unsent("backend").count(), labels_hash()) == (1, 0, labels)
    export_folder(tmp_path)
    corpus = load_corpus(tmp_path, "train", load_catalogue())
    assert {p.kind for p in annotated_spans(corpus, marked_documents(corpus))} == {Kind.UNKNOWN}


def test_they_are_marked_everywhere_and_kept_from_the_extension(sqlite_store, backlog):
    backlog()
    turn_on()
    (curator := Client()).force_login(User.objects.create(username="curator"))
    for path in "services/2 documents/2 review review/points/2 review/auto-approval".split():
        assert "machine-approved" in curator.get(f"/{path}/").text.lower()
    page = curator.get("/review/services/2/").text
    assert "Machine-approved Points (1)" in page
    assert "/review/points/2/" in page
    theirs = Client().get("/service/v3?id=2&show_all=true").json()
    assert (theirs["points"], theirs["rating"]) == ([], "N/A")
    assert [row["id"] for row in Client().get("/appdb/version/v2").json()] == [99]
    ours = Client().get("/api/v1/services/2").json()
    assert (ours["reviewed_grade"], ours["grade_with_machine_approvals"]) == (None, "D")
    curator.post("/review/auto-approval/")
    assert statuses(2) == ["pending"]


def test_a_lost_quote_or_a_decision_from_tosdr_ends_one(store, backlog, load):
    backlog()
    turn_on()
    load(
        services=[],
        documents=[document(2, TERMS.replace(WAIVER, ""), service_id=2)],
        points=[of_service(3, "declined")],
    )
    assert statuses(2, 3, 4) == ["pending-not-found", "declined", "machine-approved"]
    assert not Point.objects.exclude(status="machine-approved").filter(second_look=True)
