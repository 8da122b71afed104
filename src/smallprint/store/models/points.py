"""Topics, Cases and Points, and the history of each Point."""

from django.db import models
from django.db.models.functions import Coalesce

from smallprint.store.models.fields import Imported, Text
from smallprint.store.models.services import Document, Service

# ToS;DR retires a Case by moving it to this Topic. It dropped a few old ones outright, and those
# have no Topic in its corpus.
_TOPIC_OF_RETIRED_CASES = 55
_DROPPED_CASES = (136, 158, 179, 189, 212, 221, 334, 388)


class Topic(Imported):
    id = models.IntegerField(primary_key=True)
    title = Text(null=True)


class CaseQuery(models.QuerySet["Case"]):
    def retired(self) -> "CaseQuery":
        dropped = models.Q(pk__in=_DROPPED_CASES, topic=None)
        return self.filter(models.Q(topic=_TOPIC_OF_RETIRED_CASES) | dropped)


class Case(Imported):
    id = models.IntegerField(primary_key=True)
    title = Text(null=True)
    description = Text(null=True)
    classification = Text(null=True)
    score = models.IntegerField(null=True)
    topic = models.ForeignKey(Topic, models.PROTECT, null=True, related_name="cases")

    objects = CaseQuery.as_manager()


class Status(models.TextChoices):
    APPROVED = "approved"
    PENDING = "pending"
    DECLINED = "declined"
    DRAFT = "draft"
    CHANGES_REQUESTED = "changes-requested"
    APPROVED_NOT_FOUND = "approved-not-found"
    PENDING_NOT_FOUND = "pending-not-found"
    DELETED = "deleted"
    DISPUTED = "disputed"
    MACHINE_APPROVED = "machine-approved"  # ToS;DR has no such status.


class Reason(models.TextChoices):
    WRONG = "wrong"
    DUPLICATE = "duplicate"
    BETTER_QUOTE = "better quote elsewhere"


class Point(Imported):
    public_id = models.IntegerField(unique=True)
    # The local id that the Point had before ToS;DR gave it one.
    former_id = models.IntegerField(null=True, unique=True)
    service = models.ForeignKey(
        Service, models.PROTECT, null=True, related_name="points", db_index=False
    )
    document = models.ForeignKey(
        Document, models.PROTECT, null=True, related_name="points", db_index=False
    )
    case = models.ForeignKey(Case, models.PROTECT, null=True, related_name="points")
    status = models.CharField(max_length=20, choices=Status)
    decline_reason = models.CharField(max_length=30, choices=Reason, null=True)
    decided_here = models.BooleanField(default=False)
    quote_text = Text(null=True)
    # These are the offsets as they were given. Imported ones are often out of date.
    quote_start = models.IntegerField(null=True)
    quote_end = models.IntegerField(null=True)
    # Where the quote is in the Document's current text, or null if it is not there.
    start = models.IntegerField(null=True)
    end = models.IntegerField(null=True)
    # Read these through `store.quote_contexts`. They hold for a quote at `context_start`.
    lead_in = Text(default="")
    heading = Text(default="")
    context_start = models.IntegerField(null=True)
    ml_score = models.FloatField(null=True)
    docbot_version = Text(null=True)
    level = models.CharField(max_length=10, null=True)
    # A hash of the Document, Case and first quote, which stops a Point from being offered twice.
    # Imported Points have none, because ToS;DR's data has duplicates.
    offer = models.CharField(max_length=32, null=True, unique=True)
    author = Text(null=True)  # The curator who added it here.
    revision = models.IntegerField(default=0)  # Counts curators' edits.
    second_look = models.BooleanField(default=False)  # Decided, and sampled for another review.
    disputed = models.BooleanField(default=False)  # Its Verdicts disagree.
    # The queue's order, as a column because SQLite cannot index "descending, nulls last".
    position = models.GeneratedField(
        expression=-Coalesce("ml_score", -1.0), output_field=models.FloatField(), db_persist=True
    )

    class Meta:
        indexes = (
            models.Index(fields=("document", "case"), name="point_by_document"),
            models.Index(fields=("status", "position", "id", "case"), name="queue"),
            models.Index(fields=("status", "case", "position", "id"), name="queue_by_case"),
            models.Index(fields=("service", "status", "position", "id"), name="queue_by_service"),
            models.Index(fields=("second_look", "position", "id"), name="second_looks"),
            models.Index(fields=("disputed", "updated_at"), name="disputes"),
        )


class Review(models.Model):
    """One event in a Point's history. Rows are added, and never changed or removed."""

    class Action(models.TextChoices):
        APPROVE = "approve"
        DECLINE = "decline"
        UNDO = "undo"
        NOT_FOUND = "not found"
        RESTORE = "restore"
        IMPORT = "import"
        SUBMIT = "submit"
        WITHDRAW = "withdraw"
        EDIT = "edit"
        RULES = "rules"
        CONFIRM = "confirm"
        REOPEN = "reopen"
        MACHINE_APPROVE = "machine approval"
        REVOKE = "revoke"

    point = models.ForeignKey(Point, models.PROTECT, related_name="reviews")
    action = models.CharField(max_length=20)
    status_before = models.CharField(max_length=20)
    status_after = models.CharField(max_length=20)
    reason = models.CharField(max_length=30, null=True)
    reviewer = Text(null=True)  # Null for what no person did.
    detail = Text(null=True)  # What an edit replaced, as JSON.
    created_at = models.DateTimeField()
