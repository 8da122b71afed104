import os
import subprocess
from collections import Counter
from contextlib import closing
from datetime import UTC, datetime
from itertools import islice

import pytest
from sample_corpus import TERMS, WAIVER, document, point, service
from servers import program

from smallprint.corpus.archive import Archive
from smallprint.errors import CorpusError
from smallprint.jobs.archive import importing
from smallprint.store.changes import changes_of, history
from smallprint.store.models import Document, Point, Service, TextChange, TextVersion

PATH = "Acme/Terms of Service.md"
MORAL = f"{TERMS}\n\nYou waive all moral rights in your content."
LONGER = f"{MORAL}\n\nWe keep server logs for 30 days."
UPGRADE = "Apply technical or declaration upgrade on Acme Terms of Service"
LONG_AGO = datetime(2019, 1, 1, tzinfo=UTC)


class Clone:
    def __init__(self, folder):
        self.folder = folder
        folder.mkdir()
        self.git("init")

    def git(self, *arguments, year=2020):
        people = {
            f"GIT_{role}_{field}": value
            for role in ("AUTHOR", "COMMITTER")
            for field, value in (
                ("NAME", "Bot"),
                ("EMAIL", "bot@example.org"),
                ("DATE", f"{year}-03-01T12:00:00+02:00"),
            )
        }
        subprocess.run(
            [program("git"), *map(str, arguments)],
            cwd=self.folder,
            env=os.environ | people | {"GIT_CONFIG_GLOBAL": os.devnull},
            check=True,
            capture_output=True,
        )

    def commit(self, year, files, title="Record new changes of Acme Terms of Service"):
        for name, content in files.items():
            (path := self.folder / name).parent.mkdir(exist_ok=True, parents=True)
            if content is None:
                path.unlink()
            else:
                path.write_bytes(content if isinstance(content, bytes) else content.encode())
        self.git("add", "--all")
        self.git("commit", "--message", title, year=year)

    def copy(self, name, *options):
        self.git("clone", *options, self.folder.as_uri(), self.folder.parent / name)
        return self.folder.parent / name


@pytest.fixture
def clone(tmp_path):
    return Clone(tmp_path / "versions")


@pytest.fixture
def acme(clone):
    for year, text in ((2020, TERMS), (2021, MORAL), (2022, LONGER)):
        clone.commit(year, {PATH: text})
    return clone


def take(folder, *only):
    with closing(Archive(folder)) as archive:
        services = importing.by_service(archive.files(archive.commits()), only)
        return sum(importing.import_services(archive, services), Counter())


def changes():
    rows = TextChange.objects.order_by("created_at", "pk")
    return [(each.created_at.year, each.before.text, each.after.text) for each in rows]


def present():
    return {(d.service.name, d.name): d.current.text for d in Document.objects.all()}


WHOLE = [(2021, TERMS, MORAL), (2022, MORAL, LONGER)]


def test_the_command_gives_a_dated_history_and_then_adds_only_new_commits(store, acme, smallprint):
    said = smallprint("import", acme.folder).stderr
    assert "New: services 1, documents 1, versions 3, changes 2." in said
    assert ("Comparing: 2 of 2" in said, "smallprint run" in said) == (True, True)
    latest, first = history()
    assert first.created_at == datetime(2021, 3, 1, 10, tzinfo=UTC)
    assert [finding.case_id for finding in changes_of(first).added] == [118]
    assert "30 days" in changes_of(latest).edits[0].new.quote
    assert take(acme.folder) == {}
    acme.commit(2022, {PATH: TERMS})  # In the same second as the last.
    assert take(acme.folder) == {"changes": 1}
    assert changes() == [*WHOLE, (2022, LONGER, TERMS)]
    assert present() == {("Acme", "Terms of Service"): TERMS}


def test_a_history_that_an_export_left_out_is_taken_again(sqlite_store, acme):
    take(acme.folder)
    TextChange.objects.all().delete()
    assert take(acme.folder) == {"changes": 2}
    assert (changes(), take(acme.folder)) == (WHOLE, {})


def test_a_folder_joins_the_service_with_its_domain_and_policy(sqlite_store, clone, load):
    load(
        services=[
            service(1, name="acme.example", url="acme.example"),
            service(2, name="globex.example", url="globex.example"),
        ],
        documents=[document(1, service_id=1, text=TERMS), document(2, service_id=2, text=TERMS)],
        points=[],
    )
    others = {"Globex/Terms.md": "We sell garden chairs.", "Initech/Terms.md": TERMS}
    clone.commit(2020, {PATH: TERMS} | others)
    take(clone.folder)
    assert {each.name: each.documents.count() for each in Service.objects.all()} == dict.fromkeys(
        ("acme.example", "globex.example", "Globex", "Initech"), 1
    )


def test_a_technical_upgrade_or_new_markup_is_a_version_but_no_change(sqlite_store, clone):
    clone.commit(2020, {PATH: TERMS})
    clone.commit(2021, {PATH: MORAL}, UPGRADE)
    clone.commit(2022, {PATH: LONGER})
    clone.commit(2023, {PATH: f"# {LONGER}"})
    clone.commit(2024, {PATH: WAIVER}, "Refilter Acme Terms of Service")
    assert take(clone.folder)["versions"] == 5
    assert changes() == [(2022, MORAL, LONGER)]
    assert list(present().values()) == [WAIVER]


def test_only_documents_are_taken_whatever_their_names_and_encodings(sqlite_store, clone):
    others = ("README.md", ".github/notes.md", "Acme/README.md", "Acme/old/Terms.md", "Acme/x.html")
    (clone.folder / "Acme").mkdir()
    (clone.folder / "Acme" / "Link.md").symlink_to("../README.md")
    clone.commit(2019, {PATH: "", "x" * 201 + "/Terms.md": WAIVER} | dict.fromkeys(others, MORAL))
    clone.commit(2020, {"Cafe\u0301 東京/Privacy Policy.md": WAIVER.encode("utf-16"), PATH: TERMS})
    clone.commit(2021, {PATH: b"\x89PNG\r\n\x1a\n" + bytes(range(256))})
    assert take(clone.folder)["unreadable"] == 2
    assert present() == {
        ("Acme", "Terms of Service"): TERMS,
        ("Caf\xe9 東京", "Privacy Policy"): WAIVER,
    }
    assert take(clone.folder) == {}


@pytest.mark.parametrize("imported_before", [False, True])
def test_a_document_is_followed_through_renames_and_deletions(sqlite_store, clone, imported_before):
    clone.commit(2020, {PATH: TERMS})
    if imported_before:
        take(clone.folder)
    clone.commit(2021, {PATH: None, "Acme Inc/Terms.md": MORAL})
    clone.commit(2021, {"Acme Inc/Terms.md": None})
    clone.commit(2021, {"Acme Inc/Rules.md": MORAL})
    clone.commit(2022, {"Acme Inc/Rules.md": LONGER})
    clone.commit(2023, {"Acme Inc/Rules.md": None})
    take(clone.folder)
    assert (changes(), list(present().values()), Service.objects.count()) == (WHOLE, [LONGER], 1)


def test_a_shallow_clone_can_be_deepened_and_a_bare_or_stale_one_read(sqlite_store, acme):
    stale = acme.copy("stale", "--bare")
    acme.commit(2023, {PATH: WAIVER})
    take(acme.copy("shallow", "--depth=2"))
    assert changes() == [(2023, LONGER, WAIVER)]
    for folder in (stale, acme.folder, stale):
        take(folder)
        assert changes() == [*WHOLE, (2023, LONGER, WAIVER)]
        assert list(present().values()) == [WAIVER]


def test_an_import_that_was_stopped_carries_on(sqlite_store, acme, monkeypatch):
    def first_batch_only(steps, size):
        yield list(islice(steps, 2))
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(importing, "batches", first_batch_only)
        with pytest.raises(KeyboardInterrupt):
            take(acme.folder)
    assert take(acme.folder) == {"versions": 1, "changes": 1}
    assert (changes(), list(present().values())) == (WHOLE, [LONGER])


@pytest.mark.parametrize(
    ("name", "fields", "is_kept"),
    [
        ("terms of service", {}, True),
        ("Legal", {"updated_at": LONG_AGO}, False),
        ("Terms of Service", {"updated_at": LONG_AGO, "pulled": True}, True),
        ("Legal", {"updated_at": LONG_AGO, "checked_at": LONG_AGO, "path": "terms.txt"}, True),
    ],
)
def test_a_stored_document_is_matched_and_keeps_a_newer_text(
    sqlite_store, load, acme, name, fields, is_kept
):
    own = f"{LONGER} Thank you."
    rows = {"documents": [document(1, own, name=name)], "points": [point(1)]}
    load(services=[service(1, name="ACME")], **rows)
    Document.objects.update(**fields)
    take(acme.folder)
    assert present() == {("ACME", name): own if is_kept else LONGER}
    assert (changes(), Point.objects.get().status) == (WHOLE, "approved")


def test_a_curators_renaming_and_removal_stand(sqlite_store, acme):
    take(acme.folder)
    Service.objects.update(name="Renamed")
    Document.objects.update(status="deleted")
    acme.commit(2023, {PATH: WAIVER, "Acme/Imprint.md": TERMS})
    take(acme.folder)
    assert present() == {("Renamed", "Terms of Service"): LONGER, ("Renamed", "Imprint"): TERMS}


def test_services_can_be_chosen(sqlite_store, acme):
    acme.commit(2023, {"Other/Terms.md": WAIVER})
    with pytest.raises(CorpusError, match='no folder named "Missing"'):
        take(acme.folder, "Missing")
    with pytest.raises(CorpusError, match='Did you mean "Other"'):
        take(acme.folder, "Othr")
    take(acme.folder, "other/")
    assert present() == {("Other", "Terms"): WAIVER}


def test_no_hook_or_configured_command_runs(sqlite_store, acme, tmp_path):
    acme.commit(2023, {".gitattributes": "* diff=own filter=own"})
    for key in ("core.fsmonitor", "core.pager", "diff.own.textconv", "filter.own.smudge"):
        acme.git("config", key, f"touch {tmp_path / 'ran'}")
    take(acme.folder)
    assert (TextVersion.objects.count(), (tmp_path / "ran").exists()) == (3, False)


def test_what_is_no_archive_is_refused_with_the_cause(sqlite_store, clone):
    with pytest.raises(CorpusError, match="has no commit of a file such as"):
        take(clone.folder)
    clone.commit(2020, {PATH: TERMS})
    for path in (clone.folder / ".git" / "objects").glob("??/*"):
        path.unlink()
    with pytest.raises(CorpusError, match="damaged or incomplete"):
        take(clone.folder)
    (clone.folder / ".git").rename(clone.folder / "gone")
    with pytest.raises(CorpusError, match="is not a git repository"):
        take(clone.folder)
