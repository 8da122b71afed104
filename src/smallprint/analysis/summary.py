"""Choose the few findings that open a report."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from smallprint.cases import NOT_COMMITMENTS, Case, Catalogue
from smallprint.report import Finding

MOST_CONCERNS, MOST_COMMITMENTS = 5, 3
# Stakes run from 0 to 100 within each rating, so a blocker's are raised.
_BLOCKER_FACTOR = 2
_COMMONNESS_IF_UNKNOWN = 0.5


@dataclass(frozen=True, slots=True)
class Pick:
    """A finding for the summary. `others` say the same thing, or share its quote."""

    finding: Finding
    others: tuple[Finding, ...]


@dataclass(frozen=True, slots=True)
class Summary:
    """Each list has the most important first, and no finding is in two picks."""

    concerns: list[Pick]
    commitments: list[Pick]


def summarise(
    findings: Iterable[Finding], catalogue: Catalogue, experimental_documents: Collection[int] = ()
) -> Summary:
    """Experimental findings are left out, except in documents whose whole language is."""
    standing = (f for f in findings if _stands(f, f.document in experimental_documents))
    left = sorted(standing, key=lambda f: -importance(catalogue[f.case_id], f.probability))
    concerns = [f for f in left if f.rating != "good"]
    commitments = [f for f in left if f.rating == "good" and f.case_id not in NOT_COMMITMENTS]
    worst = _pick(concerns, commitments, MOST_CONCERNS, catalogue)
    named = [finding for pick in worst for finding in pick.others]
    best = _pick([f for f in commitments if f not in named], [], MOST_COMMITMENTS, catalogue)
    return Summary(worst, best)


def importance(case: Case, probability: float | None = None) -> float:
    """Multiply the Case's stakes, the share of services without it, and the chance of being right.

    A clause that nearly every service has is no reason to choose one service over another.
    """
    stakes = case.stakes * (_BLOCKER_FACTOR if case.rating == "blocker" else 1)
    commonness = _COMMONNESS_IF_UNKNOWN if case.commonness is None else case.commonness
    return stakes * (1 - commonness) * (1 if probability is None else probability)


def _stands(finding: Finding, may_be_experimental: bool) -> bool:
    doubted = (finding.experimental and not may_be_experimental) or finding.conflicts_with
    return finding.shown and finding.rating != "neutral" and not doubted


def _pick(
    ranked: Sequence[Finding], also: Sequence[Finding], most: int, catalogue: Catalogue
) -> list[Pick]:
    """Take the first of `ranked` that do not repeat each other. `also` can only be repeats."""
    picks: list[Pick] = []
    left = [*ranked, *also]
    while left and left[0] in ranked and len(picks) < most:
        first, *rest = left
        synonyms = catalogue[first.case_id].synonyms
        others = tuple(f for f in rest if f.case_id in synonyms or _share_a_quote(first, f))
        picks.append(Pick(first, others))
        left = [finding for finding in rest if finding not in others]
    return picks


def _share_a_quote(one: Finding, other: Finding) -> bool:
    """Quotes are whole sentences, so two that overlap have a sentence in common."""
    overlap = one.document == other.document and one.start < other.end and other.start < one.end
    return overlap or one.quote == other.quote
