"""Add placeholder rows for Cases that the store has not imported."""

from collections.abc import Collection

from smallprint.cases import Catalogue
from smallprint.store.models import Case, Topic


def add_missing_cases(ids: Collection[int], catalogue: Catalogue) -> None:
    """Add the Cases that the store lacks, from the catalogue. Call this inside `writing`.

    A later import replaces the catalogue's wording with ToS;DR's.
    """
    for id in set(ids).difference(Case.objects.filter(pk__in=ids).values_list("pk", flat=True)):
        case = catalogue[id]
        Topic.objects.get_or_create(id=case.topic_id, defaults={"title": case.topic})
        Case.objects.create(
            id=id,
            title=case.title,
            description=case.explanation,
            classification=case.rating,
            score=case.weight,
            topic_id=case.topic_id,
        )
