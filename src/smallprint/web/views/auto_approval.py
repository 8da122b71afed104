"""The page that shows auto-approval, tries other rules, and takes its approvals back."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from smallprint.store.auto_approval import approving
from smallprint.store.auto_approval.proposal import grade_effects, propose
from smallprint.store.models import AutoApproval
from smallprint.store.review.grades import live_points
from smallprint.web import checking
from smallprint.web.forms import DryRunForm, first_error

_PAGE_SIZE = 25


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def auto_approval(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        count = approving.revoke_all(request.user.get_username())
        messages.success(request, f"Auto-approval is off. Points that are pending again: {count}.")
        return redirect("auto-approval")
    rule = AutoApproval.current()
    form = DryRunForm(request.GET if "min_score" in request.GET else None, initial=vars(rule))
    proposal = (
        propose(AutoApproval(**form.cleaned_data), checking.engine().catalogue)
        if form.is_valid()
        else None
    )
    points = (approving.machine_approved() & live_points()).select_related("case", "service")
    context = {
        "rule": rule,
        "record": approving.track_record(),
        "form": form,
        "error": first_error(form) if form.errors else None,
        "proposal": proposal,
        "effects": grade_effects(proposal.points) if proposal else [],
        "page": Paginator(points.order_by("-second_look", "pk"), _PAGE_SIZE).get_page(
            request.GET.get("page")
        ),
    }
    return render(request, "web/auto_approval.html", context)
