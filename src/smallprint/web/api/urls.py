"""The routes of the API."""

from django.urls import path, re_path
from ninja import NinjaAPI, Swagger

from smallprint.web.api import analysis, points, review, services, tosdr_routes
from smallprint.web.api.problems import explain_errors, rate_limited

api = NinjaAPI(
    title="Smallprint API",
    version="1",
    description="Find clauses in terms of service, read stored services and review Points.",
    docs=Swagger(settings={"validatorUrl": None}),
    docs_decorator=rate_limited,
)
api.add_decorator(rate_limited, mode="view")
explain_errors(api)
for module in (analysis, services, points, review):
    api.add_router("", module.router)

urlpatterns = [
    path("api/v1/", api.urls),
    re_path(r"^appdb/version/v2/?\Z", tosdr_routes.index),
    re_path(r"^service/v3/?\Z", tosdr_routes.service),
    re_path(r"^search/v5/?\Z", tosdr_routes.search),
]
