"""Every route."""

from django.contrib.auth.views import LogoutView
from django.urls import include, path, register_converter
from django.urls.converters import IntConverter

from smallprint.web.views import (
    accounts,
    adding,
    audit,
    auto_approval,
    changes,
    check,
    dashboard,
    draft,
    points,
    queue,
    retraining,
    services,
    triage,
)


class _Id(IntConverter):
    regex = "[0-9]{1,10}"


register_converter(_Id, "id")

handler400 = "smallprint.web.views.errors.bad_request"
handler404 = "smallprint.web.views.errors.not_found"
handler500 = "smallprint.web.views.errors.server_error"

urlpatterns = [
    path("", check.check_policy, name="check"),
    path("add/", adding.add_checked, name="add"),
    path("draft/", draft.draft, name="draft"),
    path("changes/", changes.changes, name="changes"),
    path("changes/<id:id>/", changes.change, name="change"),
    path("changes/feed.atom", changes.feed, name="feed"),
    path("login/", accounts.Login.as_view(), name="login"),
    path("logout/", LogoutView.as_view(), name="logout"),
    path("services/", services.search, name="services"),
    path("services/<id:id>/", services.service, name="service"),
    path("services/<id:id>/changes/", changes.changes, name="history"),
    path("services/<id:id>/feed.atom", changes.feed, name="service-feed"),
    path("documents/<id:id>/", services.document, name="document"),
    path("review/", queue.table, name="queue"),
    path("review/next/", points.next_point, name="next"),
    path("review/points/<id:id>/", points.point, name="point"),
    path("review/points/<id:id>/decide/", points.decide, name="decide"),
    path("review/points/<id:id>/edit/", points.edit, name="edit"),
    path("review/services/", queue.by_service, name="by-service"),
    path("review/services/<id:id>/", queue.settle, name="settle"),
    path("review/disagreements/", queue.disagreements, name="disagreements"),
    path("review/triage/", triage.triage, name="triage"),
    path("review/audit/", audit.audit, name="audit"),
    path("review/audit/<id:id>/", audit.answer, name="answer-audit"),
    path("review/auto-approval/", auto_approval.auto_approval, name="auto-approval"),
    path("review/retraining/", retraining.retraining, name="retraining"),
    path("review/rules/", queue.rules, name="rules"),
    path("review/dashboard/", dashboard.dashboard, name="dashboard"),
    path("", include("smallprint.web.api.urls")),
]
