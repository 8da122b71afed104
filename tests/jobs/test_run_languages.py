from collections import Counter

import pytest
from django.utils import timezone
from sample_corpus import TERMS, document, point, service, tables
from tiny_languages import ARBITRATION, FRENCH, FRENCH_CLAUSES, POLISH, tiny_multilingual_model
from tiny_model import tiny_model_with_odds

from smallprint.analysis.engine import Engine
from smallprint.jobs.audit import audit_quotes
from smallprint.jobs.batch import run_locally
from smallprint.jobs.diff import compare_waiting
from smallprint.jobs.retraining.material import labels_hash
from smallprint.store.auto_approval.precision import precisions
from smallprint.store.auto_approval.proposal import propose
from smallprint.store.changes import changes_of, uncompared
from smallprint.store.models import Audit, AutoApproval, Examination, Point, Service, TextVersion
from smallprint.store.planning import Scopes, documents_with_work
from smallprint.store.review.confidence import confidences
from smallprint.store.review.estimates import machine_estimates
from smallprint.store.side_by_side.column import stored_column
from smallprint.store.transfer.folder import export_folder, import_folder
from smallprint.text.reading import read_text

CASES = [tables()["cases"][0] | {"id": ARBITRATION}]
JAPANESE = "当社はお客様の個人情報を第三者に販売しません。"


def engine_of(english="tiny-odds", other="tiny-languages", **changes):
    models = (
        tiny_model_with_odds().with_manifest(version=english),
        tiny_multilingual_model(other).with_manifest(**changes),
    )
    return Engine(models)


@pytest.fixture(scope="module")
def both():
    return engine_of()


def run(engine):
    scopes = Scopes(engine)
    counts = sum(run_locally(engine, scopes, documents_with_work(scopes)), Counter())
    return {status: n for status, n in counts.items() if status not in ("records", "points")}


def due(engine):
    texts = TextVersion.objects.filter(document__in=documents_with_work(Scopes(engine)))
    return sorted(texts.values_list("language", flat=True))


def french_point(id, status, clause=2, **more):
    start, quote = FRENCH.index(FRENCH_CLAUSES[clause]), FRENCH_CLAUSES[clause]
    place = {"quote_text": quote, "quote_start": start, "quote_end": start + len(quote)}
    return point(id, status, case_id=ARBITRATION, **more) | place


def test_a_new_model_examines_only_its_own_languages_again(sqlite_store, load, both):
    load(documents=[document(1), document(2, FRENCH), document(3, JAPANESE)])
    assert run(both) == {"ok": 2, "unsupported_language": 1}
    assert run(both) == {}
    french = both.models["fr"].version
    assert Examination.objects.get(version__language="fr").model == french
    assert {p.docbot_version for p in Point.objects.filter(document__public_id=2)} == {french}
    assert due(engine_of(other="next")) == ["fr"]
    assert due(engine_of(english="next")) == ["en", "ja"]


def test_what_an_earlier_release_refused_is_examined(sqlite_store, load, both):
    load(documents=[document(1, FRENCH), document(2, JAPANESE)])
    TextVersion.objects.update(language="en")
    for version in TextVersion.objects.all():
        version.examinations.create(
            model=both.model.version, status="unsupported_language", created_at=timezone.now()
        )
    assert run(both) == {"ok": 1, "unsupported_language": 1}
    assert run(both) == {}
    assert Point.objects.filter(case=ARBITRATION).exists()


def test_an_export_names_the_language_that_was_examined(sqlite_store, load, both, tmp_path):
    load(documents=[document(1, FRENCH), document(2, JAPANESE)])
    run(both)
    export_folder(tmp_path / "out")
    TextVersion.objects.update(language="en")
    import_folder(tmp_path / "out")
    assert sorted(TextVersion.objects.values_list("language", flat=True)) == ["fr", "ja"]
    assert due(both) == []


def test_a_document_waits_while_its_model_cannot_be_fetched(sqlite_store, load, both):
    load(documents=[document(1), document(2, FRENCH)])
    offline = engine_of(
        base=type(both.model.manifest.base)("smallprint-tests/no", "1" * 40, "", "")
    )
    assert run(offline) == {"ok": 1, "model_unavailable": 1}
    assert due(offline) == ["fr"]


@pytest.mark.parametrize("texts", [[FRENCH], [TERMS, FRENCH], [POLISH]], ids=["fr", "mixed", "pl"])
def test_the_store_says_what_analyze_says(sqlite_store, load, both, texts):
    load(documents=[document(id, text) for id, text in enumerate(texts, 1)])
    run(both)
    report, stored = both.report([read_text(text, "") for text in texts]), Service.objects.get()
    assert machine_estimates([stored.pk], both)[stored.pk].grade == report.grade
    chances = {finding.case_id: finding.probability for finding in report.findings}
    column = stored_column(stored, "Acme", both)
    assert {id: cell.probability for id, cell in column.cases.items()} == chances
    points = list(Point.objects.filter(case=ARBITRATION))
    assert max(each.probability for each in confidences(points, both)) == chances[ARBITRATION]


def test_a_stored_change_is_compared_only_within_a_language(sqlite_store, load, both):
    without = "\n\n".join(FRENCH_CLAUSES[:2] + FRENCH_CLAUSES[3:])
    gained = []
    for year, text in enumerate([TERMS, without, FRENCH], 2030):
        load(documents=[document(1, text, updated_at=f"{year}-01-01T00:00:00Z")])
        gained += ([f.case_id for f in changes_of(c).added] for c in compare_waiting(both))
    assert gained == [[], [ARBITRATION]]
    assert not uncompared().exists()


def test_french_quotes_are_audited_by_their_own_model(sqlite_store, load, both):
    points = [french_point(1, "approved"), french_point(2, "approved", clause=1)]
    load(cases=CASES, documents=[document(1, FRENCH)], points=points)
    assert audit_quotes(both, Point.objects.all(), lambda items, *_: items) == 2
    audits = Audit.objects.order_by("point__public_id")
    assert [each.doubt is not None for each in audits] == [False, True]
    assert {each.model for each in audits} == {both.models["fr"].version}


def test_french_points_are_not_auto_approved_nor_english_labels(sqlite_store, load, both):
    sure, before = {"ml_score": 0.995, "docbot_version": "m1"}, labels_hash()
    rows = {
        "cases": CASES,
        "services": [service(1), service(2), service(3)],
        "documents": [
            document(1, FRENCH),
            document(2, FRENCH, service_id=2),
            document(3, service_id=3),
        ],
    }
    french = [french_point(id, "approved", **sure) for id in range(1, 41)]
    french.append(french_point(41, "pending", service_id=2, document_id=2, **sure))
    load(**rows, points=french)
    assert (precisions(0.99), labels_hash()) == ({}, before)
    english = {"service_id": 3, "document_id": 3, "case_id": ARBITRATION, **sure}
    load(**rows, points=[*french, *(point(id, **english) for id in range(50, 90))])
    proposal = propose(AutoApproval(), both.catalogue)
    assert (proposal.cases[0].qualifies, proposal.points) == (True, [])
