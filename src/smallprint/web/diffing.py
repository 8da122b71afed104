"""Compare two versions for a visitor, within the limits of a check. Nothing is stored."""

from collections.abc import Sequence

from smallprint.analysis.diff import Changes
from smallprint.fetching.deadline import Deadline
from smallprint.model.folder import default_folder
from smallprint.report import Document
from smallprint.web import checking, throttling
from smallprint.web.bounded import limits, worker
from smallprint.web.bounded.steps import Sent, changes_between


class SentVersions(checking.Check):
    """An old and a new version, which are read as a check's files are."""

    def __init__(self, visitor: str, old: Sent, new: Sent) -> None:
        super().__init__(visitor)
        self._sent = [old, new]

    def compare(self) -> tuple[list[Document], Changes]:
        """Return them as they were read, and their changes. Call this as `compare_versions`."""
        versions = list(self._read_sent())
        return versions, compare_versions(self._visitor, versions, self._deadline)


def compare_versions(
    visitor: str, versions: Sequence[Document], deadline: Deadline | None = None
) -> Changes:
    """Call this during a turn of `throttling.CHECKS`. Raises `TooManyError` and `RefusedError`."""
    old, new = versions
    if len(old.text or "") + len(new.text or "") <= limits.LIGHT_CHARACTERS:
        return changes_between(checking.engine(), old, new)
    deadline = deadline or Deadline(limits.MAX_SECONDS)
    with throttling.LARGE_CHECKS.turn(visitor):
        return worker.run(worker.Compare(str(default_folder()), old, new), Changes, deadline)
