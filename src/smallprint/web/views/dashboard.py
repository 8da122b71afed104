"""The dashboard."""

import threading
from datetime import timedelta
from typing import Any

from django.contrib.auth.decorators import login_required
from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from smallprint.store import crawled_sites
from smallprint.store.models import Case, DailyCount
from smallprint.store.review import statistics
from smallprint.store.review.statistics import Outcomes
from smallprint.web.charts import line_chart

_HISTORY = timedelta(days=365)
_CASES_SHOWN = 10
_SITES_SHOWN = 10
_ENOUGH_DECISIONS = 10
_noting = threading.Lock()


@login_required
def dashboard(request: HttpRequest) -> HttpResponse:
    today, approvals = statistics.count_today(), statistics.approvals()
    _note_in_background(today)
    earlier = DailyCount.objects.filter(day__gte=today.day - _HISTORY, day__lt=today.day)
    days = [*earlier.order_by("day"), today]
    cases = _case_rows(approvals.by_case)
    context = {
        "today": today,
        "days": days,
        "queue": line_chart([(day.day, day.pending) for day in days]),
        "coverage": line_chart(
            [(day.day, 100 * day.graded / (day.services or 1)) for day in days], "%"
        ),
        "agreement": statistics.agreement(),
        "overall": approvals.overall,
        "scores": _score_rows(approvals.by_score),
        "cases": cases[:_CASES_SHOWN],
        "more_cases": cases[_CASES_SHOWN:],
        "enough": _ENOUGH_DECISIONS,
        "crawl": _crawl_rows(),
    }
    return render(request, "web/dashboard.html", context)


def _note_in_background(today: DailyCount) -> None:
    """Save the count in a thread, because an import can hold the write lock for minutes."""

    def note() -> None:
        try:
            statistics.note_today(today)
        finally:
            _noting.release()
            connection.close()

    if _noting.acquire(blocking=False):
        threading.Thread(target=note, name="note-today", daemon=True).start()


def _crawl_rows() -> list[dict[str, Any]]:
    counts = crawled_sites.count_outcomes()
    return [
        {
            "label": outcome.label,
            "count": count,
            "share": count / counts.total(),
            "latest": crawled_sites.latest_with(outcome)[:_SITES_SHOWN],
        }
        for outcome, count in crawled_sites.labelled(counts).items()
    ]


def _case_rows(by_case: dict[int, Outcomes]) -> list[dict[str, Any]]:
    def order(id: int) -> tuple[bool, bool, float, int, int]:
        rate, judged = by_case[id].rate, by_case[id].judged
        return judged < _ENOUGH_DECISIONS, rate is None, rate or 0, -judged, id

    cases = Case.objects.only("title", "classification").in_bulk(by_case)
    return [{"case": cases[id], "outcomes": by_case[id]} for id in sorted(by_case, key=order)]


def _score_rows(by_score: dict[float, Outcomes]) -> list[dict[str, Any]]:
    if all(outcomes == Outcomes() for outcomes in by_score.values()):
        return []
    ceilings = (*statistics.SCORE_FLOORS[1:], 1.0)
    return [
        {"label": f"{floor:.2f}–{ceiling:.2f}", "outcomes": outcomes}
        for (floor, outcomes), ceiling in zip(by_score.items(), ceilings, strict=True)
    ][::-1]
