"""What the review of Points needs besides their history, including audit and triage."""

from django.db import models

from smallprint.store.models.fields import Text
from smallprint.store.models.points import Point, Reason

MACHINE_APPROVALS_SAMPLED = 0.1


class Verdict(models.Model):
    """A curator's current decision on a Point.

    An undo or an edit deletes the Verdict, but its Review stays in the history.
    """

    class Replaces(models.TextChoices):
        MACHINE_APPROVAL = "machine approval"
        SAMPLED_MACHINE_APPROVAL = "sampled machine approval"

    point = models.ForeignKey(Point, models.PROTECT, related_name="verdicts", db_index=False)
    reviewer = Text()
    approves = models.BooleanField()
    reason = models.CharField(max_length=30, choices=Reason, null=True)
    # The fewest approvals that the rules have asked of the Point while this Verdict stood, so that
    # stricter rules take nothing back. Null means as many as they ask now.
    approvals_needed = models.PositiveSmallIntegerField(null=True)
    # What comes back when the last of the Point's Verdicts is undone.
    replaces = models.CharField(max_length=30, choices=Replaces, null=True)

    class Meta:
        constraints = (models.UniqueConstraint(fields=("point", "reviewer"), name="one_verdict"),)


class ReviewRules(models.Model):
    """A single row, which says how many curators must approve a Point of each rating."""

    blocker = models.PositiveSmallIntegerField(default=1)
    bad = models.PositiveSmallIntegerField(default=1)
    neutral = models.PositiveSmallIntegerField(default=1)
    good = models.PositiveSmallIntegerField(default=1)
    second_look_percent = models.PositiveSmallIntegerField(default=10)

    @classmethod
    def current(cls) -> "ReviewRules":
        return cls.objects.filter(pk=1).first() or cls(pk=1)

    def approvals_needed(self, rating: str | None) -> int:
        needed = {"blocker": self.blocker, "bad": self.bad, "good": self.good}
        return needed.get(rating or "", self.neutral)


class AutoApproval(models.Model):
    """A single row, which holds the rule and the score and precision of the last dry run."""

    enabled = models.BooleanField(default=False)
    min_score = models.FloatField(default=0.99)
    min_precision = models.FloatField(default=0.9)
    tried = models.JSONField(default=list)
    tried_at = models.DateTimeField(null=True)

    @classmethod
    def current(cls) -> "AutoApproval":
        return cls.objects.filter(pk=1).first() or cls(pk=1)


class DailyCount(models.Model):
    """The last count that was taken on a day."""

    day = models.DateField(unique=True)
    pending = models.IntegerField()
    services = models.IntegerField()
    graded = models.IntegerField()


class Audit(models.Model):
    """A model's audit of a Point's own quote. The score is null if the model cannot judge it."""

    point = models.OneToOneField(Point, models.CASCADE, primary_key=True)
    # A hash of the model, the Case, the quote and the text version that were audited.
    stamp = models.CharField(max_length=32)
    model = models.CharField(max_length=100)
    score = models.FloatField(null=True)
    threshold = models.FloatField(null=True)
    probability = models.FloatField(null=True)  # Null for a model that gives none.
    # This is null unless the score is below the threshold.
    doubt = models.FloatField(null=True, db_index=True)
    better_case = models.IntegerField(null=True)
    trained_on = models.BooleanField()


class Triage(models.Model):
    """An undecided Point's place in the triaged queue."""

    point = models.OneToOneField(Point, models.CASCADE, primary_key=True)
    position = models.FloatField()
    # Where the Point was before a decision on another Point moved it up.
    former_position = models.FloatField(null=True, db_index=True)
    chance = models.FloatField()  # The chance that the Point changes its Service's grade.
    duplicate_of = models.ForeignKey(Point, models.CASCADE, null=True, related_name="repeats")

    class Meta:
        indexes = (models.Index(fields=("position", "point"), name="triaged_queue"),)
