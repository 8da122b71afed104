"""What the tables share."""

import re
from typing import TYPE_CHECKING, Any

from django.db import models

# Local ids start far above ToS;DR's, which are in the hundreds of thousands. They stay below 2**31,
# because ToS;DR's clients read ids as signed 32-bit integers.
FIRST_LOCAL_ID = 1_500_000_000

_ESCAPED = re.compile("\uffff([01])")


class AnyText(models.TextField):
    """Any string, including one with NUL, which PostgreSQL's text cannot hold."""

    def get_prep_value(self, value: Any) -> Any:
        value = super().get_prep_value(value)
        return value and value.replace("\uffff", "\uffff1").replace("\0", "\uffff0")

    def from_db_value(self, value: str | None, *_: object) -> str | None:
        return value and _ESCAPED.sub(lambda match: "\0\uffff"[int(match[1])], value)


# Django's type stubs infer the types of its own fields only.
if TYPE_CHECKING:
    from django.db.models import TextField as Text
else:
    Text = AnyText

__all__ = ["FIRST_LOCAL_ID", "Imported", "Text"]


class Imported(models.Model):
    """A row that can come from a corpus, a dump or ToS;DR's backend."""

    created_at = models.DateTimeField(null=True)
    updated_at = models.DateTimeField(null=True)
    # The imported row's other keys, as a JSON object, for exports.
    extra = Text(default="")
    # A hash of the row as last imported, or empty. A row that is imported again unchanged is
    # skipped.
    imported = models.CharField(max_length=32, default="")

    class Meta:
        abstract = True
