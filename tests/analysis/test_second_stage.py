import numpy as np
import pytest
from msgspec.structs import replace
from safetensors.numpy import save
from sample_corpus import document, point
from tiny_model import WIDTH

from smallprint import Analyzer, ModelError
from smallprint.analysis.audit import QuoteAuditor
from smallprint.analysis.diff import compare
from smallprint.analysis.engine import Engine
from smallprint.jobs.audit import audit_quotes
from smallprint.model.encoder import GraphRunner
from smallprint.model.folder import CONTEXT_ENCODER, CONTEXT_WORDS, load_model
from smallprint.model.second_stage.encoder import ContextEncoder
from smallprint.model.second_stage.excerpts import Excerpt
from smallprint.model.second_stage.words import ExcerptTerms
from smallprint.store.review import audit
from smallprint.text.reading import read_text
from smallprint.text.screening import screen
from smallprint.training.recipe import load_recipe

CLASS_ACTION, MORAL_RIGHTS, CHANGES, NOT_SOLD, PIXELS, SOLD, GPS = 117, 118, 121, 193, 323, 396, 400
OPENING = (
    "# Privacy Policy\n\nThis policy explains how we collect and use your personal data. "
    "You agree to these terms by using our service.\n\n"
)
CHANGE = "We may change these terms."


def context_words(cases):
    """Some words after or above a quote reverse it, and "maybe" in it weakens it."""
    meanings = {
        Excerpt("", after="warn"): (0, 40),
        Excerpt("", above="kids"): (0, 40),
        Excerpt("maybe"): (-2, 0),
    }
    weights = {}
    for column in range(cases):
        biases = set(ExcerptTerms(Excerpt("")).features(column, 0).tolist())
        for excerpt, meaning in meanings.items():
            own = set(ExcerptTerms(excerpt).features(column, 0).tolist()) - biases
            weights |= dict.fromkeys(own, meaning)
    return {
        "features": np.array(list(weights), np.uint32),
        "weights": np.array(list(weights.values()), np.float16),
        "groups": np.zeros(cases, np.uint8),
    }


@pytest.fixture(scope="module")
def model(tiny_folder):
    first = load_model(tiny_folder)
    count = len(first.manifest.cases)
    outputs = {
        f"{name}.weight": np.zeros((count, 3 * WIDTH), np.float32) for name in ("claim", "denial")
    }
    outputs |= {f"{name}.bias": np.zeros(count, np.float32) for name in ("claim", "denial")}
    stage = replace(
        load_recipe().second_stage,
        quick=(1.0, 1.0, 0.0),
        full=(1.0, 1.0, 1.0, 0.0),
        unsure=dict.fromkeys(("blocker", "bad", "good"), (-2.0, 2.5)),
        suspect_from=1.0,
        veto=2.0,
        veto_from=0.0,
        words_share_of_reversal=1.0,
    )
    cases = [
        replace(case, odds=(1.0, 0.0), shown_from=None if case.id == MORAL_RIGHTS else 0.9)
        for case in first.manifest.cases
    ]
    model = first.with_manifest(second_stage=stage, cases=cases)
    model = model.with_weights(CONTEXT_WORDS, save(context_words(count)))
    return model.with_weights(CONTEXT_ENCODER, save(outputs))


@pytest.fixture(scope="module")
def engine(model):
    return Engine(model)


def findings(engine, text, **options):
    report = engine.report([read_text(OPENING + text, "policy")], **options)
    assert report.documents[0].status == "ok"
    for finding in report.findings:
        assert (OPENING + text)[finding.start : finding.end] == finding.quote
    return {finding.case_id: finding for finding in report.findings}


def test_boilerplate_is_encoded_once_in_each_stage(model, engine, monkeypatch):
    text, caching = (
        f"{CHANGE} We will warn you first. We use GPS.",
        Engine(model, cache_scores=True),
    )
    expected, encoded, outputs = findings(engine, text), [], GraphRunner.outputs
    monkeypatch.setattr(
        GraphRunner, "outputs", lambda self, items: encoded.extend(items) or outputs(self, items)
    )
    assert findings(caching, text) == expected
    assert {type(item) for item in encoded} == {str, Excerpt}
    encoded.clear()
    assert findings(caching, text) == expected
    assert not encoded


def test_a_finding_has_its_heading_and_its_probability(engine):
    finding = findings(engine, f"## Updates\n\n{CHANGE}")[CHANGES]
    assert (finding.heading, finding.shown, finding.counts_toward_grade) == ("Updates", True, True)
    assert finding.probability == round(finding.score, 3)


@pytest.mark.parametrize(
    ("case_id", "text"),
    [
        (CHANGES, f"{CHANGE} We will warn you first."),
        (NOT_SOLD, "## For kids\n\nWe do not sell your data."),
        (NOT_SOLD, "## Job applicants\n\nWe do not sell your data."),
        (GPS, "## Fleet\n\nThis section applies only to our employees. We use GPS."),
        (CLASS_ACTION, "## Class Action Waiver\n\nWrite to us first."),
        (GPS, "## Definitions\n\n| Term | Meaning |\n|---|---|\n| Position | Where GPS puts you |"),
        (GPS, "| Data | Collected |\n|---|---|\n| Email | Yes |\n| GPS | No |"),
        (PIXELS, "Do we use tracking pixels? No."),
    ],
)
def test_a_passage_that_its_context_undoes_is_not_even_found(engine, tiny_folder, case_id, text):
    assert case_id not in findings(engine, text)
    assert case_id in findings(Engine(tiny_folder), text)


def test_a_heading_that_states_something_is_evidence(engine):
    text = "## We never sell your data\n\nThat is our promise."
    assert findings(engine, text)[NOT_SOLD].quote == "We never sell your data"


def test_a_question_is_quoted_with_its_answer(engine):
    found = findings(engine, "Do we sell your data? No.\n\nDo we use GPS? Yes, for maps.")
    assert found[NOT_SOLD].quote == "Do we sell your data? No."
    assert found[GPS].quote == "Do we use GPS? Yes, for maps."
    assert SOLD not in found


def test_a_lead_in_is_quoted_with_its_list_unless_that_is_off_limits(engine):
    text = "We use GPS for:\n\n- maybe maps\n- maybe the weather"
    assert findings(engine, text)[GPS].quote == text
    items = (len(OPENING) + text.index("maybe"), len(OPENING + text))
    assert findings(engine, text, off_limits=[{GPS: [items]}])[GPS].quote == "We use GPS for:"


def test_the_second_stage_picks_the_quote(engine):
    text = f"## A\n\n{CHANGE} We will warn you.\n\n## B\n\nWe may change the rules."
    finding = findings(engine, text)[CHANGES]
    assert (finding.quote, finding.more_passages) == ("We may change the rules.", ())


def test_no_reversed_passage_is_reported_however_many_there_are(engine):
    warned = "".join(
        f"## Part {n}\n\nWe may change rule {n}. We will warn you.\n\n" for n in range(6)
    )
    assert CHANGES not in findings(engine, warned)
    for text in (f"## A\n\n{CHANGE}\n\n{warned}", f"{warned}## A\n\n{CHANGE}"):
        finding = findings(engine, text)[CHANGES]
        assert (finding.quote, finding.more_passages) == (CHANGE, ())
        old, new = (engine.examine([read_text(OPENING + t, "policy")]) for t in (text, warned))
        assert [finding.quote for finding in compare(engine, old, new).removed] == [CHANGE]


def test_stored_points_are_audited_in_their_context(engine, sqlite_store, load):
    text = f"{OPENING}Do we sell your data? No.\n\n## Changes\n\n{CHANGE} We will warn you."
    quotes = {NOT_SOLD: "Do we sell your data? No.", CHANGES: CHANGE}
    points = [
        point(id, quote=quote, case_id=id, quote_start=text.index(quote))
        | {"quote_end": text.index(quote) + len(quote)}
        for id, quote in quotes.items()
    ]
    cases = [{"id": id, "title": "A Case", "topic_id": 42} for id in quotes]
    load(cases=cases, documents=[document(1, text)], points=points)
    audit_quotes(engine, audit.auditable(), lambda items, *_: items)
    assert [doubted.case_id for doubted in audit.doubted()] == [CHANGES]


def test_an_unsure_finding_is_found_but_neither_shown_nor_counted(engine):
    finding = findings(engine, "Maybe we may change these terms.")[CHANGES]
    assert (finding.found, finding.shown, finding.counts_toward_grade) == (True, False, False)
    assert 0.5 < finding.probability < 0.9


def test_a_blocker_that_is_never_shown_is_found_and_named(engine):
    report = engine.report([read_text("You waive your moral rights.", "policy")])
    (finding,) = report.findings
    assert (finding.case_id, finding.found, finding.shown) == (MORAL_RIGHTS, True, False)
    assert report.cannot_vouch_for == (MORAL_RIGHTS, 386, 491)


def test_the_context_encoder_reads_only_what_is_unsure(engine, monkeypatch):
    read, logits = [], ContextEncoder.logits
    monkeypatch.setattr(
        ContextEncoder, "logits", lambda e, items: read.extend(items) or logits(e, items)
    )
    findings(engine, f"## A\n\n{CHANGE}\n\n## B\n\nMaybe we use GPS.")
    assert [excerpt.quote for excerpt in read] == ["Maybe we use GPS."]


def test_every_path_to_a_score_reads_the_context(engine):
    text = f"{OPENING}## A\n\n{CHANGE} We will warn you.\n\n## B\n\nWe may change the rules."
    evidence = engine.examine([read_text(text, "policy")])
    (hit,) = engine.every_hit(evidence, [CHANGES])[CHANGES]
    assert hit.passage == evidence.hits[CHANGES][0].passage
    sentences = screen(read_text(text, "policy")).sentences
    reversed_, standing = (
        QuoteAuditor(engine).audit(CHANGES, [s]) for s in sentences if "may change" in s.text
    )
    assert reversed_.score < reversed_.threshold
    assert standing.score == hit.passage.score


def test_diff_sees_a_case_that_only_the_next_sentence_changed(engine):
    warned, unwarned = (
        engine.examine([read_text(f"{OPENING}{CHANGE} {after}", "policy")])
        for after in ("We will warn you first.", "The new terms apply at once.")
    )
    assert [finding.quote for finding in compare(engine, warned, unwarned).added] == [CHANGE]
    assert [finding.quote for finding in compare(engine, unwarned, warned).removed] == [CHANGE]


def changes_between(engine, *texts):
    return compare(engine, *(engine.examine([read_text(OPENING + t, "policy")]) for t in texts))


def test_diff_loses_no_case_to_a_new_neighbour_that_qualifies_nothing(engine):
    text = f"## Updates\n\nSome of our games are for kids. {CHANGE}"
    assert CHANGES not in findings(engine, text)
    changes = changes_between(engine, f"## Updates\n\n{CHANGE}", text)
    assert (len(changes.edits), changes.lost) == (1, [])


@pytest.mark.parametrize(
    ("heading", "after", "gained"),
    [("Updates", "", [CHANGES]), ("Updates", " We will warn you.", []), ("What is not so", "", [])],
)
def test_diff_reads_a_new_sentence_alone_unless_it_is_qualified(engine, heading, after, gained):
    old = f"## {heading}\n\nSome of our games are for kids."
    assert CHANGES not in findings(engine, f"{old} {CHANGE}{after}")
    changes = changes_between(engine, old + after, f"{old} {CHANGE}{after}")
    assert [finding.case_id for finding in changes.gained if finding.shown] == gained
    assert [edit.cases for edit in changes.edits] == [(CHANGES,)]


def test_diff_gains_and_loses_no_case_by_an_idle_word(engine):
    sure, unsure = (f"We may change these terms{word} in the spring." for word in ("", " maybe"))
    assert [findings(engine, text)[CHANGES].shown for text in (sure, unsure)] == [True, False]
    for texts in ((sure, unsure), (unsure, sure)):
        changes = changes_between(engine, *texts)
        assert (len(changes.edits), changes.gained, changes.lost) == (1, [], [])


def test_a_folder_keeps_its_second_stage_and_needs_all_of_it(model, tmp_path):
    model.save(tmp_path)
    assert Analyzer(tmp_path).model_version == model.version
    (tmp_path / CONTEXT_WORDS).unlink()
    with pytest.raises(ModelError, match=CONTEXT_WORDS):
        Analyzer(tmp_path)


def test_whatever_decides_what_is_shown_is_part_of_the_version(model):
    first, *others = model.manifest.cases
    changed = [
        model.with_manifest(second_stage=replace(model.manifest.second_stage, veto=3)),
        model.with_manifest(cases=[replace(first, shown_from=0.8), *others]),
        model.with_manifest(cases=[replace(first, odds=(1, 1)), *others]),
        model.with_manifest(grade_coverage=0.5),
        model.with_weights(CONTEXT_WORDS, b"other"),
    ]
    assert len({each.version for each in (model, *changed)}) == 6


def test_an_earlier_model_shows_what_is_likely_and_has_no_probability(tiny_folder, driftwood):
    report = Analyzer(tiny_folder).analyze(driftwood, all_cases=True)
    assert {finding.probability for finding in report.findings} == {None}
    assert all(f.shown == (f.level in ("likely", "strong")) for f in report.findings)
    assert report.grade.range == (report.grade.letter,)
