"""Find the stored version that an edit's passage is from.

A stored comparison numbers its documents, and does not say which rows they were.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from smallprint.analysis.diff import Changes, EditedPassage
from smallprint.store.models import Change, Document, TextVersion
from smallprint.web.edit_lists import Side
from smallprint.web.filters import name
from smallprint.web.version_links import passage_link

_LOOK_BACK = 10


@dataclass(frozen=True)
class Place:
    document_id: int
    version_id: int
    link: str


class EditPlaces:
    def __init__(self, change: Change, changes: Changes) -> None:
        self._text_changes, self._changes = list(change.text_changes.all()), changes
        self._found: dict[tuple[Side, int], tuple[Document, int] | None] = {}

    def find(self, side: Side, passage: EditedPassage) -> Place | None:
        if (key := (side, passage.document)) not in self._found:
            self._found[key] = self._version_with_passages(*key)
        if not (found := self._found[key]):
            return None
        id, version = found[0].public_id, found[1]
        return Place(id, version, passage_link(id, version, passage.start, passage.end))

    def _version_with_passages(self, side: Side, index: int) -> tuple[Document, int] | None:
        edited = (getattr(edit, side) for edit in self._changes.edits)
        passages = [passage for passage in edited if passage and passage.document == index]
        for document, version in self._candidates(side, index):
            text = TextVersion.objects.values_list("text", flat=True).get(pk=version) or ""
            if all(text[each.start : each.end] == each.quote for each in passages):
                return document, version
        return None

    def _candidates(self, side: Side, index: int) -> Iterator[tuple[Document, int]]:
        """Yield the likeliest first. Documents can share a name, or have been renamed since."""
        called = getattr(self._changes.names, side)[index]
        likeliest = sorted(self._text_changes, key=lambda each: name(each.document) != called)
        for each in likeliest:
            yield each.document, each.before_id if side == "old" else each.after_id
        # A text that follows a bot wall was compared with the last readable one.
        for each in likeliest if side == "old" else ():
            earlier = each.document.text_changes.filter(pk__lt=each.pk).order_by("-pk")
            for version in earlier.values_list("before", flat=True)[:_LOOK_BACK]:
                yield each.document, version
