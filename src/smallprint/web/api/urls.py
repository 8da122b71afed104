"""The routes of the API."""

from typing import Any

from django.urls import URLPattern, path, re_path
from ninja import NinjaAPI, Swagger
from ninja.openapi.schema import OpenAPISchema

from smallprint.web.api import (
    analysis,
    changes,
    points,
    report_fields,
    review,
    services,
    tosdr_routes,
)
from smallprint.web.api.problems import explain_errors, naming_methods, rate_limited


class _DescribedAPI(NinjaAPI):
    def get_openapi_schema(self, **options: Any) -> OpenAPISchema:
        schema = super().get_openapi_schema(**options)
        for name, descriptions in report_fields.DESCRIPTIONS.items():
            for field, description in descriptions.items():
                schema["components"]["schemas"][name]["properties"][field]["description"] = (
                    description
                )
        return schema


api = _DescribedAPI(
    title="Smallprint API",
    version="1",
    description="Find clauses in terms of service, read stored services and review Points.",
    docs=Swagger(settings={"validatorUrl": None}),
    docs_decorator=rate_limited,
)
api.add_decorator(rate_limited, mode="view")
explain_errors(api)
for module in (analysis, services, changes, points, review):
    api.add_router("", module.router)
version_1 = api.urls
for route in version_1[0]:
    if isinstance(route, URLPattern):
        route.callback = naming_methods(route.callback)

urlpatterns = [
    path("api/v1/", version_1),
    re_path(r"^appdb/version/v2/?\Z", tosdr_routes.index),
    re_path(r"^service/v3/?\Z", tosdr_routes.service),
    re_path(r"^search/v5/?\Z", tosdr_routes.search),
]
