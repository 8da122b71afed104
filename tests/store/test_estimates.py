"""A Service's estimate is what `analyze` gives for its present texts, less what was declined."""

import random
from collections import Counter
from dataclasses import replace

import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from sample_corpus import WAIVER, document, point, tables
from tiny_model import tiny_model_with_odds

from smallprint.analysis.engine import Engine
from smallprint.fetching.sources import Reader
from smallprint.jobs.adding import add_service
from smallprint.jobs.batch import engine_scope, run_locally
from smallprint.jobs.diff import compare_waiting
from smallprint.jobs.refreshing import refresh, refreshable
from smallprint.store.models import Point, Reason, Record, Service
from smallprint.store.opening import open_store
from smallprint.store.planning import documents_with_work
from smallprint.store.review import decisions
from smallprint.store.review.confidence import confidences
from smallprint.store.review.estimates import machine_estimates
from smallprint.text.reading import read_text

MORAL = "You waive all moral rights in your content."
STRONG_WAIVER = "You waive your right to a class action or a representative action."
ARBITRATION = "You agree to settle every dispute by binding arbitration."
CLOSING = "We may close your account."
NEVER, MAY = (f"We {verb}:\n\n- sell your personal data" for verb in ("will never", "may"))
GOOD = [
    "You keep ownership of your content.",
    "You can protect your account with two-factor authentication.",
    "You can download a complete archive of your personal data.",
]
CLAUSES = [
    *(MORAL, WAIVER, STRONG_WAIVER, ARBITRATION, CLOSING, NEVER, MAY, *GOOD),
    *(clause.replace("You waive", "You hereby waive") for clause in (MORAL, WAIVER)),
    "We may close your account at any time.",
    "We may read your private messages.",
]


def policy(*clauses, name="terms"):
    """Its title differs by name, or `add` would take one for the other's next edition."""
    title = "Terms of Service" if name == "terms" else f"{name.title()} Notice"
    sections = (f"## Part {'ABCDEFGHIJKLMNOP'[n]}\n\n{clause}" for n, clause in enumerate(clauses))
    opening = "By using our service you agree to these terms. You must be 16 years old."
    return "\n\n".join([f"# {title}", opening, *sections])


@pytest.fixture(scope="module")
def odds():
    return Engine(tiny_model_with_odds(), cache_scores=True)


class Acme:
    """One Service, driven as an operator would, with its own account of what is declined."""

    def __init__(self, folder, engine):
        self.folder, self.engine, self.clauses, self.declined = folder, engine, {}, {}

    def write(self, name, *clauses):
        is_new, path = name not in self.clauses, self.folder / f"{name}.md"
        self.clauses[name] = clauses
        path.write_text(policy(*clauses, name=name))
        with Reader() as reader:
            if is_new:
                add_service("Acme", reader.read(path))
            else:
                list(refresh(refreshable([]), reader))
        list(compare_waiting(self.engine))

    def run(self):
        scope = engine_scope(self.engine)
        return sum(run_locally(self.engine, scope, documents_with_work(scope)), Counter())

    def decline(self, point, reason=Reason.WRONG):
        decisions.decline(point.public_id, "curator", reason)
        if reason != Reason.DUPLICATE:
            name = point.document.name.removesuffix(".md")
            before = policy(*self.clauses[name], name=name)[: point.start]
            clause = self.clauses[name][before.count("## Part") - 1] if "##" in before else None
            self.declined[point.pk] = (name, clause, point.case_id, point.quote_text)

    def undo(self, point):
        decisions.undo(point.public_id, "curator")
        self.declined.pop(point.pk, None)

    def estimate(self):
        key = Service.objects.get().pk
        return machine_estimates([key], self.engine).get(key)

    def report(self):
        documents = [
            read_text(policy(*each, name=name), name) for name, each in self.clauses.items()
        ]
        return self.engine.report(documents, off_limits=list(map(self._off_limits, documents)))

    def _off_limits(self, document):
        spans = {}
        for name, clause, case, quote in self.declined.values():
            if name == document.source and clause in (None, *self.clauses[name]):
                start = document.text.index(quote, document.text.index(clause or quote))
                spans.setdefault(case, []).append((start, start + len(quote)))
        return spans

    def assert_follows_its_text(self):
        assert self.estimate().grade == self.report().grade
        assert self.estimate().by_current_model


@pytest.fixture
def acme(sqlite_store, tmp_path, engine):
    return Acme(tmp_path, engine)


def pending(case):
    points = Point.objects.filter(case=case, status="pending").order_by("pk")
    return list(points.values_list("quote_text", flat=True))


@pytest.mark.parametrize(("seed", "kind"), [(5, "sqlite"), (24, "sqlite"), (2, "postgresql")])
def test_the_estimate_follows_any_sequence(seed, kind, new_store, tmp_path, engine, odds):
    new_store(kind)
    chance, acme, editions = random.Random(seed), Acme(tmp_path, (engine, odds)[seed % 2]), []

    def edit():
        name = chance.choice(["terms", "privacy"])
        kept = [clause for clause in acme.clauses.get(name, ()) if chance.random() < 0.7]
        editions.append((name, *dict.fromkeys(kept + chance.sample(CLAUSES, 3))))
        is_new = name not in acme.clauses
        acme.write(*editions[-1])
        if is_new:
            run()

    def revert():
        acme.write(*chance.choice(editions))

    def run():
        acme.run()
        assert acme.run() == {}
        standing = Point.objects.filter(start__isnull=False).exclude(pk__in=acme.declined)
        found = {finding.case_id for finding in acme.report().findings}
        assert found <= set(standing.values_list("case", flat=True))

    def decide():
        if waiting := list(Point.objects.filter(status="pending").order_by("pk")):
            point, reason = chance.choice(waiting), chance.choice([None, Reason.WRONG, *Reason])
            if reason:
                acme.decline(point, reason)
            else:
                decisions.approve(point.public_id, "curator")

    def undo():
        if decided := list(Point.objects.filter(verdicts__isnull=False).order_by("pk")):
            acme.undo(chance.choice(decided))

    def change_model():
        acme.engine = odds if acme.engine is engine else engine
        run()

    steps = [edit, revert, run, decide, undo, change_model]
    for step in [edit, *chance.choices(steps, [4, 2, 3, 7, 1, 1], k=20)]:
        step()
        acme.assert_follows_its_text()


def test_a_reworded_clause_still_counts_and_is_queued_again(acme):
    acme.write("terms", MORAL, WAIVER, *GOOD)
    acme.run()
    before = acme.estimate().grade
    reworded = [clause.replace("waive", "hereby waive") for clause in (MORAL, WAIVER)]
    acme.write("terms", *reworded, *GOOD)
    acme.run()
    assert (before.letter, before.blocker, acme.estimate().grade) == ("C", 1, before)
    assert pending(118) + pending(117) == reworded


def test_a_weak_point_hides_no_strong_clause(acme, odds):
    acme.engine = odds
    acme.write("terms", WAIVER, *GOOD)
    acme.run()
    assert acme.estimate().grade.bad == 0
    acme.write("terms", WAIVER, *GOOD, STRONG_WAIVER)
    acme.run()
    assert (acme.estimate().grade.bad, pending(117)) == (1, [WAIVER, STRONG_WAIVER])


def test_an_unrelated_edit_or_another_model_queues_nothing_twice(acme, odds):
    acme.write("terms", MORAL, WAIVER, STRONG_WAIVER, NEVER)
    acme.run()
    acme.write("terms", "We love you.", NEVER, MORAL, WAIVER, STRONG_WAIVER, MORAL)
    assert acme.run()["points"] == 0
    acme.engine = odds
    assert acme.run()["points"] == 0


def test_a_decline_bars_only_the_claim_that_was_declined(acme):
    acme.write("terms", CLOSING, NEVER)
    acme.run()
    for each in Point.objects.filter(case__in=(193, 201)):
        acme.decline(each)
    acme.write("terms", longer := "We may close your account at any time.", NEVER)
    acme.run()
    assert (pending(201), pending(193)) == ([longer], [])


def test_an_approval_is_lost_while_its_lead_in_says_the_opposite(acme):
    acme.write("privacy", NEVER, *GOOD)
    acme.run()
    decisions.approve(Point.objects.get(case=193).public_id, "curator")
    acme.write("privacy", MAY, *GOOD)
    lost = Point.objects.get(case=193)
    assert (lost.status, lost.lead_in) == ("approved-not-found", "We will never:")
    acme.write("privacy", NEVER.replace("will never", "do not"), *GOOD)
    kept = Point.objects.get(case=193)
    assert (kept.status, kept.lead_in) == ("approved", "We do not:")


def test_a_text_that_nothing_has_read_leaves_no_estimate(acme, load):
    def store(*clauses):
        load(documents=[document(1, policy(*clauses)), document(2, policy(ARBITRATION, *GOOD))])

    store(MORAL, MAY, WAIVER)
    acme.run()
    before = acme.estimate().grade
    store(MORAL, MAY, WAIVER, CLOSING)
    assert acme.estimate() is None
    acme.run()
    assert acme.estimate().grade.bad == before.bad + 1


@pytest.mark.parametrize(
    "claim",
    [
        point(1, "pending", "We love you.", ml_score=0.99, docbot_version="v3"),
        point(1, "pending", WAIVER, ml_score=0.01, docbot_version="v3"),
        point(1, "approved-not-found", "You gave up class actions."),
        point(1, "changes-requested", "We love you."),
    ],
)
def test_an_imported_point_neither_adds_nor_hides_evidence(acme, load, claim):
    acme.clauses = {"terms": ("We love you.", WAIVER, *GOOD)}
    load(documents=[document(1, policy(*acme.clauses["terms"]))], points=[claim])
    acme.run()
    acme.assert_follows_its_text()
    assert pending(117).count(WAIVER) == 1


def test_an_imported_decline_of_an_approved_passage_is_a_duplicate(acme, load):
    load(documents=[document(1, policy(WAIVER))], points=[point(1), point(2, "declined")])
    acme.run()
    assert acme.estimate().grade.bad == 1


def test_a_case_that_tosdr_retires_leaves_the_estimate(acme, load):
    load(documents=[document(1, policy(WAIVER))])
    acme.run()
    load(topics=[{"id": 55}], cases=[tables()["cases"][0] | {"topic_id": 55}], documents=[])
    assert (acme.estimate().grade.bad, acme.run()) == (0, {})


def test_a_points_confidence_is_that_of_the_present_reading(acme, load):
    claims = [point(1, "pending", WAIVER, ml_score=0.01, docbot_version="v3")]
    claims += [point(2, "pending", WAIVER, case_id=118, ml_score=0.99, level="strong")]
    cases = [{"id": 117}, {"id": 118}]
    load(cases=cases, documents=[document(1, policy(WAIVER))], points=claims)

    def judged():
        points = list(Point.objects.filter(public_id__in=(1, 2)).order_by("public_id"))
        return [(each.level, each.shown) for each in confidences(points, acme.engine)]

    assert judged() == [(None, False), ("strong", True)]
    acme.run()
    assert judged() == [("strong", True), (None, False)]


def test_a_released_store_gets_the_records_that_it_skipped(acme):
    acme.write("terms", MORAL, WAIVER, NEVER, *GOOD)
    acme.run()
    acme.write("terms", MORAL.replace("waive", "hereby waive"), WAIVER, NEVER, *GOOD)
    acme.run()
    # The released version examined no Case that had a Point, and so queued nothing new.
    Point.objects.filter(case=118, status="pending").delete()
    Record.objects.filter(case_id__in=Point.objects.values("case")).delete()
    MigrationExecutor(connection).migrate([("store", "0004_earlier_changes")])
    open_store()
    assert acme.estimate().grade == replace(acme.report().grade, complete=False)
    assert acme.run()["points"] == 1
    acme.assert_follows_its_text()
    assert Point.objects.get(case=193).lead_in == "We will never:"
