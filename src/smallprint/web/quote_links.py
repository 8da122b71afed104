"""Link to any quote in a stored Document, whether or not it has a Point."""

import re
from dataclasses import dataclass

from django.http import HttpRequest
from django.urls import reverse

_KEY = re.compile(r"([0-9]{1,9})-([0-9]{1,9})")


@dataclass(frozen=True)
class Anchor:
    """A span that is outlined when a link leads to it, and is otherwise unmarked."""

    start: int
    end: int
    shown: bool = False

    @property
    def key(self) -> str:
        return f"{self.start}-{self.end}"


def quote_link(document_id: int, start: int, end: int) -> str:
    key = Anchor(start, end).key
    return f"{reverse('document', args=[document_id])}?quote={key}#quote-{key}"


def linked_anchors(request: HttpRequest) -> list[Anchor]:
    """Return the span that `quote_link` put in the address, if there is one."""
    key = _KEY.fullmatch(request.GET.get("quote", ""))
    return [Anchor(int(key[1]), int(key[2]))] if key else []
