"""Findings that are written out, for tests that need no model."""

from dataclasses import replace

from smallprint.cases import load_catalogue
from smallprint.report import Finding

# The packaged shares change with the model, so these stand in for them.
_SHARES = {378: 0.05, 504: 0.9}
CATALOGUE = {
    id: replace(case, commonness=_SHARES.get(id, 0.5)) for id, case in load_catalogue().items()
}


def finding(case_id, **changes):
    """Return a sure finding, with a quote that no other Case's overlaps."""
    case = CATALOGUE[case_id]
    sure = Finding(
        case_id=case_id,
        title=case.title,
        topic=case.topic,
        rating=case.rating,
        score=0.9,
        threshold=0.5,
        found=True,
        level="strong",
        counts_toward_grade=case.rating != "neutral",
        experimental=False,
        conflicts_with=(),
        document=0,
        start=100 * case_id,
        end=100 * case_id + 11,
        quote=f"Clause {case_id}.",
        lead_in=None,
        more_passages=(),
        probability=0.95,
        shown=True,
        commonness=case.commonness,
    )
    return replace(sure, **changes)
