"""What each model version has examined."""

from django.db import models

from smallprint.store.models.fields import Text
from smallprint.store.models.services import TextVersion

FAILED = "failed"
# A span's start, end and score.
ScoredSpan = tuple[int, int, float]


class Examination(models.Model):
    """One model's examination of one text.

    It holds what the text's Records have in common, because there are millions of Records. `status`
    is a report's document status, or `FAILED` after an unexpected error.
    """

    version = models.ForeignKey(
        TextVersion, models.PROTECT, related_name="examinations", db_index=False
    )
    model = models.CharField(max_length=100)
    status = models.CharField(max_length=30)
    message = Text(null=True)
    created_at = models.DateTimeField()

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=("version", "model"), name="one_examination"),
        )


class Record(models.Model):
    """The best span for one Case. There is none if the text was refused or all off limits."""

    examination = models.ForeignKey(
        Examination, models.PROTECT, related_name="records", db_index=False
    )
    case_id = models.IntegerField()
    # A hash of the spans that were off limits, or empty if there were none.
    off_limits = models.CharField(max_length=16, default="")
    start = models.IntegerField(null=True)
    end = models.IntegerField(null=True)
    score = models.FloatField(null=True)
    # The next best `ScoredSpan`s that reach the threshold, or null if none does.
    runners_up = models.JSONField(null=True)

    class Meta:
        constraints = (
            models.UniqueConstraint(
                fields=("examination", "case_id", "off_limits"), name="one_record"
            ),
        )
