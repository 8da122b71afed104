import io
import zipfile

import pytest

from smallprint.text.content import Content
from smallprint.text.limits import MAX_UNZIPPED_BYTES
from smallprint.text.reading import read_content

NAMESPACES = " ".join(
    f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
    for name in ("office", "text", "table", "style", "draw")
)
SHARED_STYLES = """
    <style:style style:name="Withdrawn">
      <style:text-properties style:text-line-through-style="solid"/></style:style>
    <text:list-style style:name="Clauses"><text:list-level-style-number text:level="1"/>
      <text:list-level-style-bullet text:level="2"/></text:list-style>
"""
OWN_STYLES = """
    <style:style style:name="P1" style:parent-style-name="Withdrawn"/>
    <style:style style:name="Circle" style:parent-style-name="Circle"/>
    <style:style style:name="T1"><style:text-properties style:text-line-through-style="none"/>
      </style:style>
    <style:style style:name="T2"><style:text-properties text:display="none"/></style:style>
"""


def saved(body, kind="text", manifest=""):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(
            "mimetype", f"application/vnd.oasis.opendocument.{kind}", zipfile.ZIP_STORED
        )
        archive.writestr("META-INF/manifest.xml", f"<manifest>{manifest}</manifest>")
        archive.writestr(
            "styles.xml",
            f"<office:document-styles {NAMESPACES}><office:styles>{SHARED_STYLES}</office:styles>"
            "</office:document-styles>",
        )
        archive.writestr(
            "content.xml",
            f"<office:document-content {NAMESPACES}><office:automatic-styles>{OWN_STYLES}"
            f"</office:automatic-styles><office:body><office:{kind}>{body}</office:{kind}>"
            "</office:body></office:document-content>",
        )
    return file.getvalue()


def read(data):
    return read_content(Content(data=data, name="misnamed.txt"), "a")


def test_headings_lists_tables_and_notes_under_any_name():
    body = """
        <text:h text:outline-level="2">Privacy</text:h>
        <text:p>We<text:s text:c="2"/>will<text:note><text:note-citation>1</text:note-citation>
          <text:note-body><text:p>Unless a court orders it.</text:p></text:note-body></text:note>
          never:</text:p>
        <text:list text:style-name="Clauses"><text:list-item><text:p>sell &lt;it&gt;</text:p>
          <text:list><text:list-item><text:p>or rent it</text:p></text:list-item></text:list>
        </text:list-item></text:list>
        <table:table><table:table-row><table:table-cell><text:p>Email</text:p></table:table-cell>
          <table:table-cell><text:p>Ads</text:p></table:table-cell></table:table-row></table:table>
        <text:p><text:title>Lantern</text:title> needs age
          <text:user-defined>16</text:user-defined>.</text:p>
    """
    document = read(saved(body))
    assert document.extractor == "odt/1"
    assert document.text.split("\n\n") == [
        *("## Privacy", "We will never:", "1. sell <it>", "  - or rent it", "| Email | Ads |"),
        *("Lantern needs age 16.", "Unless a court orders it."),
    ]


def test_struck_hidden_and_deleted_text_and_comments_are_left_out():
    body = """
        <text:tracked-changes><text:changed-region><text:deletion><text:p>Deleted</text:p>
          </text:deletion></text:changed-region></text:tracked-changes>
        <text:p text:style-name="P1">Old <text:span text:style-name="T1">New</text:span> old
          </text:p>
        <text:p text:style-name="Circle">We <text:span text:style-name="Withdrawn">never</text:span>
          sell<text:span text:style-name="T2"> secrets</text:span>
          <office:annotation><text:p>Really?</text:p></office:annotation> ads.</text:p>
        <text:section text:display="none"><text:p>Hidden</text:p></text:section>
    """
    assert read(saved(body)).text == "New\n\nWe sell ads."


@pytest.mark.parametrize(
    ("make", "status", "cause"),
    [
        (lambda: saved("<text:p>"), "unreadable", "damaged OpenDocument"),
        (lambda: saved("")[:200], "unreadable", "damaged OpenDocument"),
        (lambda: saved("<text:a>" * 5_000 + "</text:a>" * 5_000), "unreadable", "damaged"),
        (lambda: saved("", manifest="<encryption-data/>"), "unreadable", "password"),
        (lambda: saved("", kind="spreadsheet"), "unreadable", "spreadsheet"),
        (lambda: saved("<draw:image/>"), "unreadable", "only pictures"),
        (lambda: saved(" " * MAX_UNZIPPED_BYTES), "too_large", "unzipped"),
    ],
)
def test_refusals(make, status, cause):
    document = read(make())
    assert document.status == status
    assert cause in document.message
