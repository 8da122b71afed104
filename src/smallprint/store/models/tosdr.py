"""How far pulls and pushes have got with each ToS;DR backend, named by its base URL."""

from django.db import models

from smallprint.store.models.fields import Text
from smallprint.store.models.points import Point


class Submission(models.Model):
    """An attempt to send a Point, saved before sending.

    Until it is `confirmed`, the Point may or may not have arrived.
    """

    point = models.ForeignKey(Point, models.PROTECT, related_name="submissions", db_index=False)
    backend = Text()
    confirmed = models.BooleanField(default=False)
    attempted_at = models.DateTimeField()

    class Meta:
        constraints = (models.UniqueConstraint(fields=("point", "backend"), name="one_submission"),)


class Bookmark(models.Model):
    backend = Text()
    name = Text()
    value = models.JSONField()

    class Meta:
        constraints = (models.UniqueConstraint(fields=("backend", "name"), name="one_bookmark"),)
