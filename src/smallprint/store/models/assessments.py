"""What `audit` and `triage` worked out. None of it is a decision, and all can be made again."""

from django.db import models

from smallprint.store.models.points import Point


class Assessment(models.Model):
    """A model's opinion of a Point's own quote. It has no score if the model cannot judge that."""

    point = models.OneToOneField(Point, models.CASCADE, primary_key=True)
    stamp = models.CharField(
        max_length=32
    )  # A hash of the model, the Case, the quote and its text.
    model = models.CharField(max_length=100)
    score = models.FloatField(null=True)
    threshold = models.FloatField(null=True)
    doubt = models.FloatField(null=True, db_index=True)  # Null unless it is under the threshold.
    better_case = models.IntegerField(null=True)
    trained_on = models.BooleanField()


class Triage(models.Model):
    """A pending Point's place in the triaged queue."""

    point = models.OneToOneField(Point, models.CASCADE, primary_key=True)
    position = models.FloatField()
    chance = models.FloatField()  # Of changing its Service's grade.
    duplicate_of = models.ForeignKey(Point, models.CASCADE, null=True, related_name="repeats")

    class Meta:
        indexes = (models.Index(fields=("position", "point"), name="triaged_queue"),)
