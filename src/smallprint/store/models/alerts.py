"""Where alerts go, and which of them need not be sent again."""

from django.db import models

from smallprint.store.models.changes import Change
from smallprint.store.models.services import Document


class UnreadableSpell(models.Model):
    """The refreshes in a row that could not read a Document. It is deleted when one can."""

    document = models.OneToOneField(Document, models.PROTECT, related_name="unreadable_spell")
    since = models.DateTimeField()
    refreshes = models.IntegerField(default=0)


class Subscription(models.Model):
    """A destination of alerts. Its address holds secrets, so only a fingerprint is kept."""

    fingerprint = models.CharField(max_length=64, unique=True)
    since = models.DateTimeField()  # Earlier changes are not sent to it.


class SettledAlert(models.Model):
    """A Change or a spell that was sent to a destination, or that its filters left out."""

    subscription = models.ForeignKey(Subscription, models.PROTECT, related_name="settled")
    change = models.ForeignKey(Change, models.PROTECT, null=True, related_name="settled")
    spell = models.ForeignKey(UnreadableSpell, models.CASCADE, null=True, related_name="settled")
