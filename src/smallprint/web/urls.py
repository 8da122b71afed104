"""Every route."""

from django.contrib.auth.views import LogoutView
from django.urls import include, path, register_converter
from django.urls.converters import IntConverter

from smallprint.web.views import (
    accounts,
    adding,
    amending,
    audit,
    auto_approval,
    changes,
    check,
    dashboard,
    diff,
    draft,
    points,
    queue,
    retraining,
    services,
    side_by_side,
    triage,
    versions,
)
from smallprint.web.views.unsent_forms import keeping_form


class _Id(IntConverter):
    regex = "[0-9]{1,10}"


register_converter(_Id, "id")

handler400 = "smallprint.web.views.errors.bad_request"
handler404 = "smallprint.web.views.errors.not_found"
handler500 = "smallprint.web.views.errors.server_error"

urlpatterns = [
    path("", check.check_policy, name="check"),
    path("add/", adding.add_checked, name="add"),
    path("add/suggestions/", adding.suggestions, name="add-suggestions"),
    path("draft/", draft.draft, name="draft"),
    path("changes/", changes.changes, name="changes"),
    path("changes/<id:id>/", changes.change, name="change"),
    path("changes/compare/", diff.diff, name="diff"),
    path("changes/feed.atom", changes.feed, name="feed"),
    path("login/", accounts.Login.as_view(), name="login"),
    path("logout/", LogoutView.as_view(), name="logout"),
    path("services/", services.search, name="services"),
    path("services/<id:id>/", services.service, name="service"),
    path("services/<id:id>/changes/", changes.changes, name="history"),
    path("services/<id:id>/feed.atom", changes.feed, name="service-feed"),
    path("compare/", side_by_side.compare, name="compare"),
    path("documents/<id:id>/", keeping_form(services.document), name="document"),
    path("documents/<id:id>/versions/", versions.compare, name="compare-versions"),
    path("documents/<id:id>/versions/<id:version_id>/", versions.version, name="version"),
    path("review/", queue.table, name="queue"),
    path("review/next/", points.next_point, name="next"),
    path("review/points/<id:id>/", points.point, name="point"),
    path("review/points/<id:id>/decide/", keeping_form(points.decide), name="decide"),
    path("review/points/<id:id>/edit/", keeping_form(points.edit), name="edit"),
    path("review/points/<id:id>/withdraw/", keeping_form(amending.withdraw), name="withdraw"),
    path("review/amendments/", amending.amendments, name="amendments"),
    *(
        path(
            f"review/{kind}s/<id:id>/{verb}/", keeping_form(view), {"kind": kind}, f"{verb}-{kind}"
        )
        for kind in ("service", "document")
        for verb, view in (("amend", amending.amend), ("remove", amending.remove))
    ),
    path("review/services/", queue.by_service, name="by-service"),
    path("review/services/<id:id>/", keeping_form(queue.settle), name="settle"),
    path("review/disagreements/", queue.disagreements, name="disagreements"),
    path("review/triage/", triage.triage, name="triage"),
    path("review/audit/", audit.audit, name="audit"),
    path("review/audit/<id:id>/", keeping_form(audit.answer), name="answer-audit"),
    path("review/auto-approval/", keeping_form(auto_approval.auto_approval), name="auto-approval"),
    path("review/retraining/", retraining.retraining, name="retraining"),
    path("review/rules/", keeping_form(queue.rules), name="rules"),
    path("review/dashboard/", dashboard.dashboard, name="dashboard"),
    path("", include("smallprint.web.api.urls")),
]
