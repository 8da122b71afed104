"""The Facts that each text states."""

from django.db import models

from smallprint.store.models.fields import Text
from smallprint.store.models.services import TextVersion


class FactSheet(models.Model):
    """One text's Facts, which depend on no model. A text that states none has an empty sheet."""

    version = models.OneToOneField(TextVersion, models.PROTECT, related_name="fact_sheet")
    facts_version = models.CharField(max_length=20)
    facts = Text()  # A JSON list of `report.Fact`.
