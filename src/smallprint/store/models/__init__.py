"""The tables. A change here needs a migration: see docs/architecture.md."""

from smallprint.store.models.assessments import Assessment, Triage
from smallprint.store.models.catalogue import Case, Topic
from smallprint.store.models.changes import Change, TextChange
from smallprint.store.models.exchange import Bookmark, Submission
from smallprint.store.models.fields import FIRST_LOCAL_ID
from smallprint.store.models.points import Point, Reason, Review, Status
from smallprint.store.models.records import Examination, Record
from smallprint.store.models.reviewing import AutoApproval, DailyCount, ReviewRules, Verdict
from smallprint.store.models.services import Document, Service, TextVersion

__all__ = [
    "FIRST_LOCAL_ID",
    "Assessment",
    "AutoApproval",
    "Bookmark",
    "Case",
    "Change",
    "DailyCount",
    "Document",
    "Examination",
    "Point",
    "Reason",
    "Record",
    "Review",
    "ReviewRules",
    "Service",
    "Status",
    "Submission",
    "TextChange",
    "TextVersion",
    "Topic",
    "Triage",
    "Verdict",
]
