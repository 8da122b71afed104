import json

from sample_corpus import TERMS, WAIVER

CLAUSE = "You waive all moral rights in your content.\x1b[2J"


def test_diff_gives_findings_as_json_and_plain_text(smallprint, tmp_path):
    (old := tmp_path / "old.txt").write_text(TERMS)
    new = TERMS.replace(WAIVER, CLAUSE)
    result = smallprint("diff", old, "-", "--format", "json", stdin=new)
    changes = json.loads(result.stdout)
    added = next(finding for finding in changes["added"] if finding["case_id"] == 118)
    assert (result.returncode, new[added["start"] : added["end"]]) == (0, added["quote"])
    assert changes["grade"]["new"]["blocker"] == changes["grade"]["old"]["blocker"] + 1
    text = smallprint("diff", old, "-", stdin=new).stdout
    assert "Gained: You give up your moral rights" in text
    assert "\x1b" not in text


def test_an_unreadable_version_has_lost_nothing(smallprint, driftwood):
    result = smallprint("diff", driftwood, "-", "--format", "json", stdin="404 Not Found")
    changes = json.loads(result.stdout)
    assert (result.returncode, changes["removed"]) == (1, [])
    assert not changes["grade"]["new"]["complete"]
    assert "Nothing was compared" in result.stderr


def test_a_quote_names_its_document_if_there_are_several(smallprint, site, quietpost, tmp_path):
    site.serve("/", "<footer><a href=/privacy>Privacy Policy</a> <a href=/tos>Terms</a></footer>")
    for path, text in (("/privacy", quietpost.read_text("utf-8")), ("/tos", f"{TERMS} {CLAUSE}")):
        site.serve(path, text, headers={"Content-Type": "text/plain"})
    (old := tmp_path / "old.txt").write_text(TERMS)
    lines = smallprint("diff", old, site.host).stdout.splitlines()
    assert next(line for line in lines if line.startswith("A Case was gained")).endswith(
        ("/tos", "/privacy")
    )
    assert ", in " not in smallprint("diff", old, site.url("/tos")).stdout
