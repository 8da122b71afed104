"""Read a clone of an Open Terms Archive versions repository.

It keeps each document as `Service/Document type.md`, with a commit for each version. Only git's
objects are read, and by dulwich, so none of the clone's hooks or configured commands can run.
"""

import re
import stat
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path

from dulwich.diff_tree import CHANGE_RENAME, RenameDetector, TreeChange, tree_changes
from dulwich.objects import Commit, ObjectID, TreeEntry
from dulwich.refs import HEADREF
from dulwich.repo import Repo

from smallprint.errors import CorpusError

_DOCUMENT = re.compile(r"[^./][^/]*/(?!readme\.md)[^./][^/]*\.md", re.IGNORECASE)
# How the archive's engine, now and formerly, titles a new extraction of a page that did not change.
_TECHNICAL_UPGRADES = (b"Apply technical or declaration upgrade on", b"Refilter")


@dataclass(frozen=True)
class Revision:
    """One commit's version of a file. `position` is the commit's place, from the oldest."""

    commit: str
    position: int
    recorded: datetime
    blob: ObjectID
    is_technical: bool


@dataclass(eq=False)
class ArchivedFile:
    """`paths` has every path that the file has had, and ends with its latest."""

    paths: list[str] = field(default_factory=list)
    revisions: list[Revision] = field(default_factory=list)
    is_deleted: bool = False

    @property
    def service(self) -> str:
        return self.paths[-1].partition("/")[0]

    @property
    def name(self) -> str:
        return self.paths[-1].partition("/")[2][: -len(".md")]


def looks_like_archive(folder: Path) -> bool:
    return folder.is_dir() and (_is_repository(folder) or any(folder.glob("*/*.md")))


def _is_repository(folder: Path) -> bool:
    is_bare = (folder / "HEAD").is_file() and (folder / "objects").is_dir()
    return is_bare or (folder / ".git").exists()


class Archive:
    """An open clone. Its methods raise `CorpusError` if it cannot be read."""

    def __init__(self, folder: Path) -> None:
        if not _is_repository(folder):
            raise CorpusError(
                f"{folder} is not a git repository, so it holds no history. Give the top folder of "
                "a clone made with `git clone`, or use `smallprint add` for single files."
            )
        self._folder = folder
        with self._reading():
            self._repository = Repo(folder)
            self._cut_off = self._repository.get_shallow()

    def close(self) -> None:
        self._repository.close()

    @property
    def is_shallow(self) -> bool:
        return bool(self._cut_off)

    def commits(self) -> list[Commit]:
        """Return the present branch's commits, oldest first. A merge stands for what it merged."""
        commits = []
        with self._reading():
            key = self._repository.refs.follow(HEADREF)[1]
            while key:
                commit = self._repository[key]
                assert isinstance(commit, Commit)
                commits.append(commit)
                key = commit.parents[0] if commit.parents and key not in self._cut_off else None
        return commits[::-1]

    def files(self, commits: Iterable[Commit]) -> list[ArchivedFile]:
        """Follow each document through all of `commits()`."""
        objects, follower, tree = self._repository.object_store, _Follower(), None
        with self._reading():
            for position, commit in enumerate(commits):
                recorded = datetime.fromtimestamp(commit.author_time, UTC)
                # A shallow clone's first commit holds every file, and its title is about only one.
                is_technical = bool(tree) and commit.message.startswith(_TECHNICAL_UPGRADES)
                renames = RenameDetector(objects)
                for change in tree_changes(objects, tree, commit.tree, rename_detector=renames):
                    if (file := follower.follow(change)) and change.new:
                        # A clock that was wrong must not put a version before an earlier one.
                        at = max([recorded, *(each.recorded for each in file.revisions[-1:])])
                        file.revisions.append(
                            Revision(commit.id.decode(), position, at, change.new.sha, is_technical)
                        )
                tree = commit.tree
        if not follower.files:
            raise CorpusError(
                f"The present branch of {self._folder} has no commit of a file such as "
                '"Service/Privacy Policy.md". Give a versions repository, rather than one of '
                "snapshots or declarations."
            )
        return follower.files

    def content(self, revision: Revision) -> bytes:
        with self._reading():
            return self._repository[revision.blob].as_raw_string()

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:  # A damaged repository can raise almost anything.
            raise CorpusError(
                f"The git repository {self._folder} is damaged or incomplete ({error!r}). "
                "Clone it again, without --filter."
            ) from error


class _Follower:
    """Tells which file each change belongs to, through renames and deletions."""

    def __init__(self) -> None:
        self.files: list[ArchivedFile] = []
        self._by_path: dict[str, ArchivedFile] = {}
        self._deleted: dict[ObjectID, ArchivedFile] = {}

    def follow(self, change: TreeChange) -> ArchivedFile | None:
        """Return the file that the change gives a version to, if it does."""
        old, new = _document_path(change.old), _document_path(change.new)
        left = self._by_path.get(old) if not new or change.type == CHANGE_RENAME else None
        if left:
            left.is_deleted = True
            self._deleted[left.revisions[-1].blob] = left
        if not (new and change.new):
            return None
        # A rename can also be a deletion in one commit, and the same text added in a later one.
        file = left or self._by_path.get(new) or self._deleted.get(change.new.sha)
        if not file:
            self.files.append(file := ArchivedFile())
        if file.revisions:
            self._deleted.pop(file.revisions[-1].blob, None)
            self._by_path.pop(file.paths[-1], None)
        file.paths = [*(path for path in file.paths if path != new), new]
        file.is_deleted, self._by_path[new] = False, file
        return file


def _document_path(entry: TreeEntry | None) -> str:
    """Return "" for anything but a document, such as the README or a symbolic link."""
    if not entry or not stat.S_ISREG(entry.mode):
        return ""
    # macOS may write an accented letter as two characters.
    path = unicodedata.normalize("NFC", entry.path.decode(errors="replace"))
    return path if _DOCUMENT.fullmatch(path) else ""
