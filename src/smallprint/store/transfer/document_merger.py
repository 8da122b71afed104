"""Merge Documents, whose texts are versioned."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from smallprint.corpus.rows import Row
from smallprint.store import texts
from smallprint.store.models import (
    Document,
)
from smallprint.store.transfer.merger import Merger, Values


class DocumentMerger(Merger):
    batch_size = 20

    def save(self, news: list[tuple[Row, Values]], known: Mapping[int, Any]) -> Counter[str]:
        for row, values in news:
            has_text = "text" in values
            text, extractor = values.pop("text", None), values.pop("extractor", None)
            document = self.fill(known.get(values["id"]), row, values)
            sha256 = texts.text_hash(text)
            document.pulled |= self.pulled
            takes_text = not document.current_id or (has_text and self._is_new(document, sha256))
            if takes_text and has_text:
                document.imported_sha256 = sha256
            document.save()
            if takes_text:
                texts.make_current(
                    document, texts.keep_version(document, text, extractor=extractor)
                )
        changes = sum(values["id"] in known for _, values in news)
        return Counter(new=len(news) - changes, changed=changes)

    def _is_new(self, document: Document, sha256: str) -> bool:
        """Whether the imported text should become current.

        A text that the store has had before, such as one from an old export, must not undo a later
        refresh.
        """
        current = document.versions.filter(pk=document.current_id or 0)
        refreshed = not current.filter(sha256=document.imported_sha256).exists()
        return self.pulled or not (refreshed and document.versions.filter(sha256=sha256).exists())
