"""Services and their Documents."""

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from smallprint.errors import ReviewError
from smallprint.render.highlights import Spanned, highlight
from smallprint.store.changes import history
from smallprint.store.facts import StoredFacts, stored_facts
from smallprint.store.models import Document, Point, Status
from smallprint.store.quote_contexts import fill_contexts
from smallprint.store.review import editing, grades
from smallprint.store.review.confidence import Confidence, confidences
from smallprint.store.review.estimates import machine_estimates
from smallprint.store.review.search import search_services
from smallprint.store.review.sites import domains_beside_name, domains_of
from smallprint.store.texts import current_language, current_text, with_languages
from smallprint.web import checking
from smallprint.web.estimates import estimate_context
from smallprint.web.facts import facts_by_label, not_checked_notes
from smallprint.web.forms import QuoteForm, cases_by_topic, first_error
from smallprint.web.history import entries
from smallprint.web.passages import marks_of
from smallprint.web.quote_links import Anchor, linked_anchors

_PAGE_SIZE, _CHANGES_SHOWN, _EDITS_SHOWN = 25, 4, 2
_LISTED = (*grades.WITH_MACHINE, Status.PENDING)

_Judged = list[tuple[Point, Confidence]]


@require_safe
def search(request: HttpRequest) -> HttpResponse:
    query = request.GET.get("q", "")[:200]
    page = Paginator(search_services(query), _PAGE_SIZE).get_page(request.GET.get("page"))
    letters = grades.reviewed_grades(list(page))
    estimates = machine_estimates([key for key in letters if not letters[key]], checking.engine())
    rows = [(s, domains_beside_name(s)[:3], letters[s.pk], estimates.get(s.pk)) for s in page]
    return render(request, "web/services.html", {"query": query, "page": page, "rows": rows})


@require_safe
def service(request: HttpRequest, id: int) -> HttpResponse:
    service = get_object_or_404(grades.live_services(), public_id=id)
    points = with_languages(grades.live_points().filter(service=service))
    points = points.select_related("case", "document")
    listed = points.filter(status__in=_LISTED).order_by("position", "pk")
    fill_contexts(ordered := sorted(listed, key=grades.worst_first))
    letter = grades.reviewed_grades([service])[service.pk]
    estimates = {} if letter else machine_estimates([service.pk], checking.engine())
    pending, unsure = _shown_and_unsure([p for p in ordered if p.status == Status.PENDING])
    documents = list(service.documents.live().order_by("pk"))
    latest = history().filter(service=service)[:_CHANGES_SHOWN]
    context = {
        "service": service,
        "domains": domains_of(service),
        "letter": letter,
        "counts": dict(grades.approved_ratings([service.pk])[service.pk]),
        "documents": documents,
        "approved": [point for point in ordered if point.status == Status.APPROVED],
        "machine_approved": [p for p in ordered if p.status == Status.MACHINE_APPROVED],
        "assisted_letter": grades.assisted_grade(service),
        "pending": pending,
        "unsure": unsure,
        "history": [*entries(latest, most=_EDITS_SHOWN)],
        **_facts_context(stored_facts(documents)),
    }
    if estimate := estimates.get(service.pk):
        context |= estimate_context(
            estimate.grade, estimate.languages, by_current_model=estimate.by_current_model
        )
    return render(request, "web/service.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
def document(request: HttpRequest, id: int) -> HttpResponse:
    document = get_object_or_404(Document.objects.live().select_related("service"), public_id=id)
    error = None
    if request.method == "POST":
        if not request.user.is_authenticated:
            return redirect_to_login(request.path)
        if not (error := _submit(request, id)):
            messages.success(request, "The Point is in the queue, for another curator to review.")
            return redirect("document", id)
    points = grades.live_points().filter(document=document, status__in=_LISTED)
    ordered = sorted(points.select_related("case").order_by("start", "pk"), key=grades.worst_first)
    shown, unsure = _shown_and_unsure(ordered)
    stored = stored_facts([document])
    anchors = [*(Anchor(fact.start, fact.end) for fact in stored.facts), *linked_anchors(request)]
    marks: list[Spanned] = [
        *marks_of(ordered, unsure={point for point, _ in unsure}),
        *dict.fromkeys(anchors),
    ]
    context = {
        "document": document,
        "version_count": document.versions.count(),
        "points": shown,
        "unsure": unsure,
        "language": current_language(document.pk),
        "paragraphs": highlight(current_text(document.pk), marks),
        "cases": cases_by_topic(checking.engine().catalogue)
        if request.user.is_authenticated
        else [],
        "typed": request.POST,
        "error": error,
        **_facts_context(stored),
    }
    return render(request, "web/document.html", context, status=400 if error else 200)


def _facts_context(stored: StoredFacts) -> dict[str, object]:
    return {
        "facts": facts_by_label(stored),
        "waiting_for_facts": stored.waiting,
        "facts_not_checked": not_checked_notes(stored),
    }


def _shown_and_unsure(points: list[Point]) -> tuple[_Judged, _Judged]:
    judged = list(zip(points, confidences(points, checking.engine()), strict=True))
    return [j for j in judged if j[1].shown], [j for j in judged if not j[1].shown]


def _submit(request: HttpRequest, id: int) -> str | None:
    form = QuoteForm(request.POST)
    if not form.is_valid():
        return first_error(form)
    try:
        typed, reviewer = form.cleaned_data, request.user.get_username()
        editing.submit(
            id, reviewer, typed["case"], typed["quote"], typed["near"], checking.engine().catalogue
        )
    except ReviewError as error:
        return str(error)
    return None
