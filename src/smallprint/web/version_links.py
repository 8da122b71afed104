"""Link to a passage in one of a Document's versions, or to the comparison of two of them."""

from django.urls import reverse

from smallprint.web.quote_links import Anchor


def passage_link(document_id: int, version: int, start: int, end: int) -> str:
    key = Anchor(start, end).key
    return f"{reverse('version', args=[document_id, version])}?quote={key}#quote-{key}"


def comparison_link(document_id: int, old: int, new: int) -> str:
    return reverse("compare-versions", args=[document_id], query={"old": old, "new": new})
