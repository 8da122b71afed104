"""A Service's history: each time that a text changed, and what that did to its Cases."""

from django.db import models

from smallprint.store.models.fields import Text
from smallprint.store.models.services import Document, Service, TextVersion


class Change(models.Model):
    """The TextChanges that came together, compared as one, since a clause may only have moved."""

    service = models.ForeignKey(Service, models.PROTECT, related_name="changes")
    created_at = models.DateTimeField()
    summary = Text()  # `analysis.changes.Changes` as JSON, which has its own `schema`.
    notable = models.BooleanField()  # Some Case changed.

    class Meta:
        indexes = (models.Index(fields=("notable", "created_at"), name="notable_changes"),)


class TextChange(models.Model):
    document = models.ForeignKey(Document, models.PROTECT, related_name="text_changes")
    before = models.ForeignKey(TextVersion, models.PROTECT, related_name="+", db_index=False)
    after = models.ForeignKey(TextVersion, models.PROTECT, related_name="+", db_index=False)
    created_at = models.DateTimeField()
    # Null until the texts have been compared, which cannot be done while writing.
    change = models.ForeignKey(Change, models.PROTECT, null=True, related_name="text_changes")
