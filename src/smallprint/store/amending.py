"""Rename, remove and restore Services and Documents. Removal hides a row, and erases nothing."""

from django.db.models import Q, QuerySet
from django.utils import timezone

from smallprint.errors import StoreError
from smallprint.store.models import Amendment, Document, Service
from smallprint.store.models.services import DELETED
from smallprint.store.naming import checked_name, services_named
from smallprint.store.review.triage import regroup
from smallprint.store.writing import writing

Amendable = Service | Document


def rename(row: Amendable, typed: str, curator: str) -> None:
    name = checked_name(typed)
    with writing():
        row.refresh_from_db()
        # `add` finds a Service by its name.
        if name != row.name and isinstance(row, Service) and set(services_named(name)) - {row}:
            raise StoreError(f"Another service is named “{name}” already.")
        _amend(row, "name", name, curator)


def remove(row: Amendable, curator: str) -> None:
    with writing():
        row.refresh_from_db()
        _amend(row, "status", DELETED, curator)
        _regroup(row)


def restore(row: Amendable, curator: str) -> None:
    with writing():
        row.refresh_from_db()
        if row.status == DELETED:
            removal = amendments(row).filter(column="status").first()
            if removal and isinstance(row, Document):
                _refuse_if_added_again(row, removal)
            _amend(row, "status", removal.before if removal else None, curator)
            _regroup(row)


def amendments(row: Amendable) -> QuerySet[Amendment]:
    """Return what curators have done to this row, latest first."""
    return row.amendments.order_by("-pk")


def _amend(row: Amendable, column: str, value: str | None, curator: str) -> None:
    if (before := getattr(row, column)) == value:
        return
    setattr(row, column, value)
    row.updated_at = now = timezone.now()
    row.save()
    row.amendments.create(
        column=column, before=before, after=value, curator=curator, created_at=now
    )


def _refuse_if_added_again(document: Document, removal: Amendment) -> None:
    same = Q(current__sha256=document.current and document.current.sha256)
    same |= Q(url=document.url) if document.url else Q()
    same |= Q(path=document.path) if document.path else Q()
    later = Document.objects.live().filter(created_at__gte=removal.created_at)
    if again := later.filter(same, service=document.service_id).first():
        raise StoreError(
            f"This has since been added again, as document {again.public_id}. "
            "Remove that one first, or the Points would be doubled."
        )


def _regroup(row: Amendable) -> None:
    """A Document's Points may have led those of the Service's other Documents."""
    if isinstance(row, Document):
        regroup(row.service_id, set(row.points.values_list("case", flat=True)))
