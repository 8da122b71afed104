"""Measure how far a report on a translation agrees with the report on its English original."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from functools import cache
from typing import Any

from scipy.stats import binomtest

from smallprint.corpus.editions import Edition
from smallprint.report import Report


def edition_figures(
    editions: Iterable[Edition], report_on: Callable[[str], Report]
) -> dict[str, dict[str, Any]]:
    """Return each language's figures, over the Cases that are shown."""

    @cache
    def shown_lines(text: str) -> dict[int, range]:
        line_of = Edition.line_finder(text)
        return {
            finding.case_id: range(line_of(finding.start), line_of(finding.end - 1) + 1)
            for finding in report_on(text).findings
            if finding.shown
        }

    counts = defaultdict[str, Counter[str]](Counter)
    for edition in editions:
        own, english = shown_lines(edition.text), shown_lines(edition.english)
        both = own.keys() & english.keys()
        same_line = sum(not set(own[id]).isdisjoint(english[id]) for id in both)
        counts[edition.language].update(
            own=len(own), english=len(english), both=len(both), same_line=same_line
        )
    return {
        language: {
            "also_in_english": share_with_interval(count["both"], count["own"]),
            "found_of_english": share_with_interval(count["both"], count["english"]),
            "same_line": share_with_interval(count["same_line"], count["both"]),
        }
        for language, count in counts.items()
    }


def share_with_interval(part: int, whole: int) -> dict[str, Any]:
    """The interval is Wilson's, at 95%. It takes the findings to be independent."""
    if not whole:
        return {"share": 0.0, "of": 0, "interval": [0.0, 1.0]}
    interval = [
        round(float(end), 3) for end in binomtest(part, whole).proportion_ci(0.95, "wilson")
    ]
    return {"share": round(part / whole, 3), "of": whole, "interval": interval}
