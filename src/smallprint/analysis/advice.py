"""Advise the owner of a draft policy. The advice concerns practices, never wording."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import accumulate

from smallprint.analysis.engine import Engine
from smallprint.analysis.evidence import CaseHit, Evidence
from smallprint.analysis.grade import MIN_CASES_TO_GRADE, WeighedCase, grade
from smallprint.cases import Case
from smallprint.grading import Letter, grade_letter
from smallprint.report import Finding, Report

HARMS = ("blocker", "bad")

Weigh = Callable[[Mapping[int, float]], Mapping[int, WeighedCase]]


@dataclass(frozen=True)
class Problem:
    finding: Finding
    hits: list[CaseHit]


@dataclass(frozen=True)
class Commitment:
    """A good Case that is not shown, with the shown Cases that currently contradict it."""

    case: Case
    contradicted_by: list[Case]
    unsure: bool


@dataclass(frozen=True)
class Route:
    """Ending the practices in `stop`, and taking on those in `start`, gives `letter`."""

    letter: Letter
    stop: list[Case]
    start: list[Case]


@dataclass(frozen=True)
class Advice:
    """`problems` and `commitments` are shown. `unsure` has the other rated findings."""

    report: Report
    problems: list[Problem]
    commitments: list[Finding]
    unsure: list[Problem]
    missing: list[Commitment]
    route: Route | None


def advise(engine: Engine, evidence: Evidence) -> Advice:
    report, catalogue = engine.assemble(evidence), engine.catalogue
    language = evidence.main_language
    cases = engine.calibration(language).cases
    shown = {finding.case_id: finding for finding in report.findings if finding.shown}
    harms = [finding for finding in shown.values() if finding.rating in HARMS]
    hits = engine.every_hit(evidence, [finding.case_id for finding in harms])
    scores = {finding.case_id: finding.score for finding in report.findings}

    def problem(finding: Finding) -> Problem:
        # The best passage may be sure only together with its neighbours, so it is always kept.
        best = evidence.hits[finding.case_id][0]
        sure = [hit for hit in hits[finding.case_id] if hit.core == best.core or hit.shown]
        return Problem(finding, sure)

    covered = engine.covered(language=language)
    missing = [
        Commitment(
            case,
            [catalogue[id] for id in sorted(case.opposites & shown.keys())],
            unsure=case.id in scores,
        )
        for case in _weightiest_first(catalogue[id] for id in covered if id not in shown)
        if case.rating == "good"
    ]
    # A Case that is never shown cannot raise the grade.
    possible = [c.case for c in missing if not c.contradicted_by and cases[c.case.id].can_be_shown]
    return Advice(
        report=report,
        problems=[problem(finding) for finding in harms],
        commitments=[finding for finding in shown.values() if finding.rating == "good"],
        unsure=[
            Problem(finding, evidence.hits[finding.case_id][:1])
            for finding in report.findings
            if not finding.shown and finding.rating != "neutral"
        ],
        missing=missing,
        route=shortest_route(scores, possible, partial(engine.weigh, calibrations=cases)),
    )


def shortest_route(
    scores: Mapping[int, float], commitments: Sequence[Case], weigh: Weigh
) -> Route | None:
    """Find the fewest changes that raise the grade. Ties go to the route that ends most harms."""
    weighed = weigh(scores)
    if (letter := grade(weighed).letter) in (None, "A"):
        return None

    def counts_after(stop: Sequence[Case], start: Sequence[Case] = ()) -> Counter[str]:
        left = {id: scores[id] for id, each in weighed.items() if each.case not in stop}
        after = grade(weigh(left | {case.id: 1.0 for case in start}))
        return Counter(good=after.good, bad=after.bad, blocker=after.blocker)

    now = counts_after([])
    counted = _weightiest_first(each.case for each in weighed.values() if each.counts_toward_grade)
    outweighing = {id for each in weighed.values() for id in each.conflicts_with}
    # Ending a bad practice can make a good Case count again, if that practice outweighed it.
    freed = {
        case: counts_after([case])["good"] - now["good"] if case.id in outweighing else 0
        for case in counted
    }
    blockers, bad = (
        sorted((case for case in counted if case.rating == rating), key=lambda c: -freed[c])
        for rating in HARMS
    )
    by_blockers, by_bad = ([0, *accumulate(map(freed.__getitem__, c))] for c in (blockers, bad))
    for k, b, g in _smallest_first(len(blockers), len(bad), len(commitments)):
        good = now["good"] + g + by_blockers[k] + by_bad[b]
        if _improved(Counter(good=good, bad=len(bad) - b, blocker=len(blockers) - k), letter):
            stop, start = blockers[:k] + bad[:b], list(commitments[:g])
            if better := _improved(counts_after(stop, start), letter):
                return Route(better, stop, start)
    return None


def _smallest_first(blockers: int, bad: int, good: int) -> Iterator[tuple[int, int, int]]:
    for total in range(1, blockers + bad + good + 1):
        for g in range(min(good, total) + 1):
            for k in range(min(blockers, total - g), max(total - g - bad, 0) - 1, -1):
                yield k, total - g - k, g


def _improved(counts: Counter[str], before: Letter | None) -> Letter | None:
    letter = grade_letter(counts["good"], counts["bad"], counts["blocker"])
    graded = letter and before and counts.total() >= MIN_CASES_TO_GRADE
    return letter if graded and str(letter) < str(before) else None


def _weightiest_first(cases: Iterable[Case]) -> list[Case]:
    return sorted(cases, key=lambda case: (-case.weight, case.id))
