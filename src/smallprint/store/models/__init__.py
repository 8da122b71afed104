"""The tables. A change here needs a migration: see docs/architecture.md."""

from smallprint.store.models.alerts import SettledAlert, Subscription, UnreadableSpell
from smallprint.store.models.changes import Amendment, Change, TextChange
from smallprint.store.models.crawl import CrawledSite, Domain, Outcome, PolicyAddress
from smallprint.store.models.facts import FactSheet
from smallprint.store.models.fields import FIRST_LOCAL_ID
from smallprint.store.models.points import Case, Point, Reason, Review, Status, Topic
from smallprint.store.models.records import Examination, Record
from smallprint.store.models.review import (
    Audit,
    AutoApproval,
    DailyCount,
    ReviewRules,
    Triage,
    Verdict,
)
from smallprint.store.models.services import Document, Service, TextVersion
from smallprint.store.models.tosdr import Bookmark, Submission

__all__ = [
    "FIRST_LOCAL_ID",
    "Amendment",
    "Audit",
    "AutoApproval",
    "Bookmark",
    "Case",
    "Change",
    "CrawledSite",
    "DailyCount",
    "Document",
    "Domain",
    "Examination",
    "FactSheet",
    "Outcome",
    "Point",
    "PolicyAddress",
    "Reason",
    "Record",
    "Review",
    "ReviewRules",
    "Service",
    "SettledAlert",
    "Status",
    "Submission",
    "Subscription",
    "TextChange",
    "TextVersion",
    "Topic",
    "Triage",
    "UnreadableSpell",
    "Verdict",
]
