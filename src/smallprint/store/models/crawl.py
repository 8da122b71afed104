"""Which Service each domain and policy address belongs to, and what a crawl made of each site."""

from django.db import models

from smallprint.store.models.fields import Text
from smallprint.store.models.services import Document, Service


class Domain(models.Model):
    """One entry of a Service's `url`. Several Services can list the same one."""

    service = models.ForeignKey(Service, models.CASCADE, related_name="domains")
    host = Text(db_index=True)  # In ASCII and lower case, without "www.".
    path = Text(default="")  # Set if the Service has only this part of the site.


class PolicyAddress(models.Model):
    """An address of a Document, before or after redirects. A crawl keeps these up to date."""

    document = models.ForeignKey(Document, models.CASCADE, related_name="addresses")
    # A hash that is the same for all ways to write the address.
    key = models.CharField(max_length=32, db_index=True)
    # The Document's URL and version when this row was made, which show when it is out of date.
    document_url = Text()
    version_key = models.BigIntegerField()


class Outcome(models.TextChoices):
    ADDED = "added", "added"
    INCOMPLETE = "incomplete", "added, but a policy could not be read"
    SAME_SERVICE = "same_service", "the same service as another site"
    STORED = "stored", "in the store already"
    PARKED = "parked", "parked"
    NO_POLICY = "no_policy", "no policy found"
    UNSUPPORTED_LANGUAGE = "unsupported_language", "in a language that is not read"
    NEEDS_JAVASCRIPT = "needs_javascript", "needs JavaScript"
    UNREADABLE = "unreadable", "unreadable or too large"
    DISALLOWED = "disallowed", "disallowed by robots.txt"
    BLOCKED = "blocked", "blocked"
    RATE_LIMITED = "rate_limited", "asked for a wait"
    NOT_PUBLIC = "not_public", "not a public address"
    UNREACHABLE = "unreachable", "unreachable"
    FAILED = "failed", "failed unexpectedly"


class CrawledSite(models.Model):
    name = Text(unique=True)  # Like a Domain's host, with a port if the list gave one.
    rank = models.IntegerField(null=True)
    outcome = models.CharField(max_length=24, choices=Outcome, db_index=True)
    cause = Text(default="")
    service = models.ForeignKey(Service, models.PROTECT, null=True, related_name="crawled_sites")
    tries = models.IntegerField(default=0)
    tried_at = models.DateTimeField()
    retry_at = models.DateTimeField(null=True)  # Null once there is nothing left to try.
