"""A Service's history: its changed texts, what they did to its Cases, and curators' amendments."""

from django.db import models

from smallprint.store.models.fields import Text
from smallprint.store.models.services import Document, Service, TextVersion


class Change(models.Model):
    """A group of TextChanges.

    They are compared as one, because a clause may only have moved from one Document to another.
    """

    service = models.ForeignKey(Service, models.PROTECT, related_name="changes")
    created_at = models.DateTimeField()
    summary = Text()  # `analysis.diff.Changes` as JSON, which has its own `schema`.
    # True if it is no flip, and has an edit above the minor ones or changed a shown finding.
    notable = models.BooleanField()
    # True if its Documents only went back and forth between texts that had been compared before.
    flip = models.BooleanField(default=False)
    reported = models.BooleanField(default=False)  # True once `refresh` has printed it.

    class Meta:
        indexes = (models.Index(fields=("notable", "created_at"), name="notable_changes"),)


class TextChange(models.Model):
    document = models.ForeignKey(Document, models.PROTECT, related_name="text_changes")
    before = models.ForeignKey(TextVersion, models.PROTECT, related_name="+", db_index=False)
    after = models.ForeignKey(TextVersion, models.PROTECT, related_name="+", db_index=False)
    created_at = models.DateTimeField()
    # True if `add` or `refresh` read the new text. An imported change alerts nobody.
    watched = models.BooleanField(default=False)
    # This is null until the texts are compared, which cannot be done while holding the write lock.
    change = models.ForeignKey(Change, models.PROTECT, null=True, related_name="text_changes")
    # What the comparison's model found in the new text, as `ScoredSpan`s by Case. The Service's
    # estimate uses them until `run` has examined the text.
    model = models.CharField(max_length=100, default="")
    spans = models.JSONField(default=dict)


class Amendment(models.Model):
    """A curator's change to the name or status of either a Service or a Document."""

    service = models.ForeignKey(Service, models.PROTECT, null=True, related_name="amendments")
    document = models.ForeignKey(Document, models.PROTECT, null=True, related_name="amendments")
    column = models.CharField(max_length=20)
    before = Text(null=True)
    after = Text(null=True)
    curator = Text()
    created_at = models.DateTimeField()
