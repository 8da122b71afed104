"""Services, their Documents, and every text that a Document has had."""

from typing import Any

from django.db import models

from smallprint.errors import StoreError
from smallprint.store.models.fields import Imported, Text
from smallprint.text.language import ENGLISH

DELETED = "deleted"
MAX_NAME_LENGTH = 200


class Service(Imported):
    public_id = models.IntegerField(unique=True)
    name = Text(null=True)
    slug = Text(null=True)
    url = Text(null=True)  # Domains, with commas between them.
    rating = Text(null=True)  # ToS;DR's grade, as imported.
    is_comprehensively_reviewed = models.BooleanField(default=False)
    status = Text(null=True)
    split = Text(null=True)
    # The curator here who last set `is_comprehensively_reviewed`, if any.
    marked_by = Text(null=True)
    rank = models.IntegerField(null=True)  # The rank of its most popular domain.

    def save(self, **options: Any) -> None:
        """Refuse a new name that is too long. The column has no limit, for earlier stores' sake."""
        length = len(self.name or "")
        if length > MAX_NAME_LENGTH and not Service.objects.filter(pk=self.pk, name=self.name):
            raise StoreError(
                f"A service's name may have {MAX_NAME_LENGTH} characters, and this has {length:,}."
            )
        super().save(**options)


class DocumentQuery(models.QuerySet["Document"]):
    def live(self) -> "DocumentQuery":
        return self.exclude(status=DELETED).exclude(service__status=DELETED)


class Document(Imported):
    public_id = models.IntegerField(unique=True)
    service = models.ForeignKey(Service, models.PROTECT, null=True, related_name="documents")
    name = Text(null=True)
    url = Text(null=True)
    status = Text(null=True)
    text_version = Text(null=True)  # ToS;DR's opaque version, which is only ever sent back.
    # Null only within the transaction that makes the Document.
    current = models.OneToOneField("TextVersion", models.PROTECT, null=True, related_name="+")
    # The hash of the text as last imported, so that importing it again does not undo a refresh.
    imported_sha256 = models.CharField(max_length=64, default="")
    pulled = models.BooleanField(default=False)  # ToS;DR's backend keeps its text up to date.
    path = Text(null=True)  # The file that `add` was given. Never imported or exported.
    # A Document from the web app is fetched only from public addresses.
    guarded = models.BooleanField(default=False)
    checked_at = models.DateTimeField(null=True)
    problem = Text(default="")  # Why the last refresh failed and kept the old text.

    objects = DocumentQuery.as_manager()


class TextVersion(models.Model):
    document = models.ForeignKey(Document, models.PROTECT, related_name="versions", db_index=False)
    sha256 = models.CharField(max_length=64)
    extractor = Text(null=True)
    created_at = models.DateTimeField()
    url = Text(null=True)  # The final URL, after redirects.
    text = Text(null=True)
    # The compressed bytes behind an extracted text, for a later extractor to read again.
    original = models.BinaryField(null=True)
    # An ISO 639 code. It is a quick guess until the text has been examined.
    language = models.CharField(max_length=8, default=ENGLISH)
    # As JSON, what lets the server say that it still has this text. Never exported.
    validators = Text(null=True)

    class Meta:
        constraints = (models.UniqueConstraint(fields=("document", "sha256"), name="one_text"),)
