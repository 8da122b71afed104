"""The page that lists the reports of `retrain`."""

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from smallprint.jobs.retraining.reports import read_reports
from smallprint.training.evaluation.contest_result import Contest, PairedFigures
from smallprint.web import checking

_PAGE_SIZE = 25


@login_required
@require_safe
def retraining(request: HttpRequest) -> HttpResponse:
    page = Paginator(list(read_reports().values()), _PAGE_SIZE).get_page(request.GET.get("page"))
    attempts = [(report, _rows(report.contest) if report.contest else []) for report in page]
    engine = checking.engine()
    in_use = dict.fromkeys(model.version for model in (engine.model, *engine.models.values()))
    context = {"in_use": list(in_use), "page": page, "attempts": attempts}
    return render(request, "web/retraining.html", context)


def _rows(contest: Contest) -> list[tuple[str, PairedFigures]]:
    blockers = [
        (checking.engine().catalogue[id].title, standing)
        for id, standing in contest.blockers.items()
    ]
    return [(f"Mean of {contest.cases} Cases", contest.overall), *blockers]
