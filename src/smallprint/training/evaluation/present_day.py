"""Measure what a reader is shown on present-day policies, against model-labelled judgments."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from statistics import mean
from typing import Any

from smallprint.analysis.engine import Engine
from smallprint.batching import Track, in_order
from smallprint.corpus.reading import Annotation, Corpus, CorpusDocument
from smallprint.grading import grade_letter
from smallprint.report import Finding, Report
from smallprint.text.reading import read_text

GROUPS = {"accusations": ("bad", "blocker"), "blockers": ("blocker",), "promises": ("good",)}
UNREAD = "unread"
_WRONG = ("denies", "no_evidence")
_LEAST_OVERLAP = 0.5
_BAND_EDGES = (0.4, 0.6, 0.8, 0.95)


@dataclass(frozen=True)
class ServiceReport:
    service_id: int
    documents: list[CorpusDocument]
    report: Report


@dataclass(frozen=True)
class JudgedFinding:
    document: CorpusDocument
    finding: Finding
    label: str


def present_day_reports(engine: Engine, corpus: Corpus, track: Track) -> list[ServiceReport]:
    services = defaultdict(list)
    for document in corpus.documents.values():
        if document.present_day:
            services[document.service_id or 0].append(document)

    def report_on(id: int) -> ServiceReport:
        documents = [read_text(document.text, str(document.id)) for document in services[id]]
        return ServiceReport(id, services[id], engine.report(documents))

    reports = in_order(report_on, services, engine.documents_at_once)
    return list(track(reports, "Scoring present-day services", len(services))) if services else []


def judged_findings(reports: Sequence[ServiceReport], corpus: Corpus) -> list[JudgedFinding]:
    """Give each finding the label of the judged passage that its quote overlaps most."""
    judgments = defaultdict(list)
    for judgment in corpus.judgments:
        judgments[judgment.document_id, judgment.case_id].append(judgment)
    return [
        JudgedFinding(document, finding, _label(finding, judgments[document.id, finding.case_id]))
        for service in reports
        for finding in service.report.findings
        for document in [service.documents[finding.document]]
    ]


def present_day_figures(reports: Sequence[ServiceReport], corpus: Corpus) -> dict[str, Any]:
    found = [each for each in judged_findings(reports, corpus) if each.finding.rating != "neutral"]
    ratings = {id: case.rating for id, case in corpus.catalogue.items()}
    supported = {
        (judgment.service_id or 0, judgment.case_id)
        for judgment in corpus.judgments
        if judgment.status == "supports"
        and judgment.case_id in ratings
        and corpus.documents[judgment.document_id or 0].present_day
    }
    groups = {
        name: _shown_figures(
            [each for each in found if each.finding.shown and each.finding.rating in members],
            {pair for pair in supported if ratings[pair[1]] in members},
        )
        for name, members in GROUPS.items()
    }
    counts = defaultdict[int, Counter[str]](Counter)
    for service, case in supported:
        counts[service][ratings[case]] += 1
    return groups | {"calibration": _calibration(found), "grades": _grades(reports, counts)}


def _label(finding: Finding, judgments: Sequence[Annotation]) -> str:
    best, label = _LEAST_OVERLAP, UNREAD
    for judgment in judgments:
        start, end = judgment.start or 0, judgment.end or 0
        shorter = max(min(end - start, finding.end - finding.start), 1)
        if (overlap := (min(end, finding.end) - max(start, finding.start)) / shorter) >= best:
            best, label = overlap, judgment.status
    return label


def _shown_figures(
    shown: Sequence[JudgedFinding], supported: Collection[tuple[int, int]]
) -> dict[str, Any]:
    """An unsure quote counts toward recall, and neither way for precision."""
    labels = Counter(each.label for each in shown)
    kept = {
        (e.document.service_id, e.finding.case_id)
        for e in shown
        if e.label in ("supports", "unsure")
    }
    return {
        "shown": len(shown),
        "precision": _share(
            labels["supports"], sum(labels[label] for label in ("supports", *_WRONG))
        ),
        "recall": _share(len(kept.intersection(supported)), len(supported)),
        UNREAD: _share(labels[UNREAD], len(shown)),
    }


def _calibration(found: Sequence[JudgedFinding]) -> list[dict[str, float]]:
    bands = defaultdict(list)
    for each in found:
        if (probability := each.finding.probability) is not None and each.label in (
            "supports",
            *_WRONG,
        ):
            band = sum(probability >= edge for edge in _BAND_EDGES)
            bands[band].append((probability, each.label == "supports"))
    return [
        {
            "findings": len(band),
            "probability": round(mean(probability for probability, _ in band), 3),
            "right": round(mean(right for _, right in band), 3),
        }
        for _, band in sorted(bands.items())
    ]


def _grades(
    reports: Sequence[ServiceReport], counts: dict[int, Counter[str]]
) -> dict[str, Any] | None:
    """Compare with ToS;DR's formula over the Cases that some judged passage supports."""
    pairs = [
        (letter, service.report.grade)
        for service in reports
        if (
            letter := grade_letter(
                *(counts[service.service_id][r] for r in ("good", "bad", "blocker"))
            )
        )
    ]
    if not pairs:
        return None
    return {
        "services": len(pairs),
        "exact": _share(sum(letter == grade.letter for letter, grade in pairs), len(pairs)),
        "in_range": _share(sum(letter in grade.range for letter, grade in pairs), len(pairs)),
        "range_size": _share(sum(len(grade.range) for _, grade in pairs), len(pairs)),
        "commonest_letter": _share(
            max(Counter(letter for letter, _ in pairs).values()), len(pairs)
        ),
    }


def _share(part: int, whole: int) -> float | None:
    return round(part / whole, 3) if whole else None
