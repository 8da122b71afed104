import html
import json
import zipfile

import pypdf
import pytest
from forms import FORMS, paragraphs, plain


@pytest.fixture(scope="module")
def policy(driftwood):
    return paragraphs(driftwood.read_text("utf-8"))


def rich_text(policy):
    words = plain(policy).decode().replace("\n\n", r"\par ")
    return rb"{\rtf1\ansi %b}" % words.encode("cp1252")


def write_open_document(policy, path):
    body = "".join(f"<p>{'- ' * p.is_item}{html.escape(p.text)}</p>" for p in policy)
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr("content.xml", f"<content><body><text>{body}</text></body></content>")


def test_a_scan_finds_the_same_cases_in_every_form(smallprint, policy, tmp_path):
    forms = FORMS | {"rich.rtf": rich_text, "docs.mdx": FORMS["markdown.md"]}
    for name, save in (forms | {"plain.txt": plain}).items():
        (tmp_path / name).write_bytes(save(policy))
    write_open_document(policy, tmp_path / "writer.odt")
    (tmp_path / "~$word.docx").write_bytes(b"\x05owner")
    result = smallprint("scan", tmp_path, "--out", "-", "--with-text")
    assert result.returncode == 0
    found = {}
    for report in map(json.loads, result.stdout.splitlines()):
        (document,) = report["documents"]
        for finding in report["findings"]:
            assert document["text"][finding["start"] : finding["end"]] == finding["quote"]
            assert bool(finding["page"]) == document["source"].endswith(".pdf")
        found[document["source"]] = {finding["case_id"] for finding in report["findings"]}
    expected = found.pop(str(tmp_path / "plain.txt"))
    assert len(found) == len(forms) + 1
    assert len(expected) > 30
    assert all(len(cases & expected) / len(cases | expected) > 0.95 for cases in found.values())


def test_a_finding_in_a_pdf_names_its_page(smallprint, analyzer, policy, tmp_path):
    path = tmp_path / "terms.bin"
    path.write_bytes(FORMS["one-column.pdf"](policy))
    pages = [" ".join(page.extract_text().split()) for page in pypdf.PdfReader(path).pages]
    findings = analyzer.analyze(path).findings
    assert len({finding.page for finding in findings}) > 1
    assert all(finding.quote[:15] in pages[finding.page - 1] for finding in findings)
    assert "page 2" in " ".join(smallprint("analyze", path).stdout.split())


def test_control_characters_in_a_page_never_reach_the_terminal(smallprint, tmp_path):
    clause = "You waive&#27;[2J your right\x1b]0;x\x07 to a class\x9b action."
    (tmp_path / "a.html").write_text(f"<p>{clause}</p>", "utf-8")
    result = smallprint("analyze", tmp_path / "a.html")
    assert "You waive" in result.stdout
    assert not set(result.stdout + result.stderr) & set("\x1b\x07\x9b")
