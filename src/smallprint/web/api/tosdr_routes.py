"""The routes that ToS;DR's extension and apps call. They give reviewed grades only."""

from collections.abc import Callable
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.templatetags.static import static
from django.views.decorators.csrf import csrf_exempt
from pydantic import BaseModel, ValidationError

from smallprint.store.models import Document, Service, Status
from smallprint.store.review.grades import live_points, live_services, reviewed_grades
from smallprint.store.review.search import search_services
from smallprint.store.review.sites import sites_in
from smallprint.web.api import tosdr_shapes as shapes
from smallprint.web.api.inputs import DEFAULT_LIMIT, Id, PageNumber, Words
from smallprint.web.api.problems import first_mistake, problem, rate_limited

SERVICES_A_PAGE = 500
_NEVER_SHOWN = (Status.DELETED, Status.MACHINE_APPROVED)
_METHODS = "GET, HEAD, OPTIONS"
_CORS = {
    "Access-Control-Allow-Origin": "*",
    "Access-Control-Allow-Methods": _METHODS,
    "Access-Control-Allow-Headers": "apikey, content-type",
    "Access-Control-Max-Age": "86400",
}


class Asked(BaseModel):
    id: Id | None = None
    page: PageNumber = 1
    show_all: bool = False
    query: Words = ""


def _route(view: Callable[[HttpRequest, Asked], HttpResponse]) -> Callable[..., HttpResponse]:
    @rate_limited
    def answer(request: HttpRequest) -> HttpResponse:
        if request.method == "OPTIONS":
            return HttpResponse(status=204)
        if request.method not in ("GET", "HEAD"):
            return problem(405, "This route can only be read.", {"Allow": _METHODS})
        try:
            asked = Asked.model_validate(request.GET.dict())
        except ValidationError as error:
            return problem(400, first_mistake(error.errors()))
        return view(request, asked)

    @csrf_exempt
    def for_any_origin(request: HttpRequest) -> HttpResponse:
        response: HttpResponse = answer(request)
        for name, value in _CORS.items():
            response[name] = value
        return response

    return for_any_origin


@_route
def index(request: HttpRequest, asked: Asked) -> HttpResponse:
    needed = ("public_id", "name", "url", "is_comprehensively_reviewed")
    services = list(live_services().only(*needed).order_by("public_id"))
    return JsonResponse(shapes.index(services, reviewed_grades(services)), safe=False)


@_route
def search(request: HttpRequest, asked: Asked) -> HttpResponse:
    services = search_services(asked.query)[:DEFAULT_LIMIT]

    def has_no_grade_for_domain(found: tuple[Service, dict[str, Any]]) -> bool:
        hosts = [site.host for site in sites_in(found[0].url) if not site.path]
        return asked.query not in hosts or found[1]["rating"] == "N/A"

    # The extension reads only the first result, and only if it has exactly this domain.
    ordered = sorted(zip(services, _summaries(services), strict=True), key=has_no_grade_for_domain)
    return JsonResponse({"services": [summary for _, summary in ordered]})


@_route
def service(request: HttpRequest, asked: Asked) -> HttpResponse:
    if asked.id is None:
        return _page_of_services(asked.page)
    if not (found := live_services().filter(public_id=asked.id).first()):
        return problem(404, f"There is no service {asked.id}.")
    documents = Document.objects.live().filter(service=found).order_by("public_id")
    points = live_points().filter(service=found).exclude(status__in=_NEVER_SHOWN)
    if not asked.show_all:
        points = points.filter(status=Status.APPROVED)
    points = points.select_related("case", "document").order_by("public_id")
    details = {
        "image": request.build_absolute_uri(static("web/icon.svg")),
        "documents": [shapes.document(document) for document in documents],
        "points": [shapes.point(point, point.case) for point in points if point.case],
    }
    return JsonResponse(_summaries([found])[0] | details)


def _page_of_services(number: int) -> HttpResponse:
    pages = Paginator(live_services().order_by("public_id"), SERVICES_A_PAGE)
    if number > pages.num_pages:
        return problem(400, f"The last page is {pages.num_pages}.")
    page = {"total": pages.count, "current": number, "start": 1, "end": pages.num_pages}
    return JsonResponse({"services": _summaries(list(pages.page(number))), "page": page})


def _summaries(services: list[Service]) -> list[dict[str, Any]]:
    grades = reviewed_grades(services)
    return [shapes.service_summary(service, grades[service.pk]) for service in services]
