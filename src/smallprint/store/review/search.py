"""Find Services by name or domain."""

from django.db.models import Case, F, Q, QuerySet, When

from smallprint.store.models import Service
from smallprint.store.review.grades import live_services

BY_POPULARITY = (F("rank").asc(nulls_last=True), "name", "pk")


def search_services(query: str) -> QuerySet[Service]:
    """Return the matches, with an exact domain or name first. An empty query finds all."""
    query = query.replace("\0", "").strip()  # PostgreSQL refuses NUL in a pattern.
    if not query:
        return live_services().order_by(*BY_POPULARITY)
    domain = query.lower().split("://")[-1].partition("/")[0].removeprefix("www.") or query
    exact = Q(url__iexact=domain) | Q(name__iexact=query) | Q(url__icontains=f",{domain},")
    exact |= Q(url__istartswith=f"{domain},") | Q(url__iendswith=f",{domain}")
    matches = live_services().filter(Q(name__icontains=query) | Q(url__icontains=domain))
    return matches.order_by(Case(When(exact, then=0), default=1), *BY_POPULARITY)


def domains_of(service: Service) -> list[str]:
    return [domain.strip() for domain in (service.url or "").split(",") if domain.strip()]
