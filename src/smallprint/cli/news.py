"""What `smallprint refresh` prints, for people or as JSON."""

import sys
from collections.abc import Mapping, Sequence
from typing import Any

from smallprint.cli.console import tell, write_json, write_lines
from smallprint.cli.diff import HISTORY_HINT, print_change
from smallprint.gating.changes import ChangeRules
from smallprint.jobs.refreshing import Outcome
from smallprint.report import NOTICE
from smallprint.store.changes import changes_of
from smallprint.store.models import Change, Document, Service

SCHEMA = 1


class News:
    """Changes that no refresh has reported. A flip is only mentioned, and breaks no rule."""

    def __init__(self, unreported: Sequence[Change], rules: ChangeRules | None) -> None:
        self._flips = [change for change in unreported if change.flip]
        self._changes = {change: changes_of(change) for change in unreported if not change.flip}
        self._failures = {
            change: list(rules.failures(changes)) if rules else []
            for change, changes in self._changes.items()
        }

    @property
    def breaks_a_rule(self) -> bool:
        return any(self._failures.values())

    def print_text(self) -> None:
        for change in self._changes:
            print_change(change)
        write_lines(self._failure_lines())
        sys.stdout.flush()  # The changes are about to be marked as reported.
        self._mention_flips()

    def print_json(self, outcomes: Mapping[Document, Outcome], alerts: Mapping[str, int]) -> None:
        flipped = {each.document for change in self._flips for each in change.text_changes.all()}
        flipped -= {each.document for change in self._changes for each in change.text_changes.all()}
        write_json(
            {
                "schema": SCHEMA,
                "notice": NOTICE,
                "documents": [
                    _document(document, outcome, document in flipped)
                    for document, outcome in outcomes.items()
                ],
                "changes": list(map(self._change, self._changes)),
                "alerts": {"sent": alerts.get("sent", 0), "unsent": alerts.get("unsent", 0)},
            }
        )
        for line in self._failure_lines():
            tell(line)
        self._mention_flips()

    def _change(self, change: Change) -> dict[str, Any]:
        return {
            "id": change.pk,
            "service": _service(change.service),
            "created_at": change.created_at.isoformat(),
            "document_ids": [each.document.public_id for each in change.text_changes.all()],
            "notable": change.notable,
            "failures": self._failures[change],
        } | self._changes[change].to_dict()

    def _failure_lines(self) -> list[str]:
        return [
            f"{change.service.name}: {failure}"
            for change, failures in self._failures.items()
            for failure in failures
        ]

    def _mention_flips(self) -> None:
        for name in dict.fromkeys(change.service.name for change in self._flips):
            tell(f"{name}: A text flipped between two known versions. {HISTORY_HINT}")


def _document(document: Document, outcome: Outcome, flipped: bool) -> dict[str, Any]:
    return {
        "id": document.public_id,
        "service": _service(document.service) if document.service else None,
        "name": document.name,
        "source": document.path or document.url,
        "outcome": outcome,
        "flip": flipped and outcome == "changed",
        "message": document.problem if outcome == "unreadable" else None,
    }


def _service(service: Service) -> dict[str, Any]:
    return {"id": service.public_id, "name": service.name}
