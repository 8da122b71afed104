"""Topics and Cases. Only ToS;DR makes them, so its ids are the keys."""

from django.db import models

from smallprint.store.models.fields import Imported, Text


class Topic(Imported):
    id = models.IntegerField(primary_key=True)
    title = Text(null=True)


class Case(Imported):
    id = models.IntegerField(primary_key=True)
    title = Text(null=True)
    description = Text(null=True)
    classification = Text(null=True)
    score = models.IntegerField(null=True)
    topic = models.ForeignKey(Topic, models.PROTECT, null=True, related_name="cases")
