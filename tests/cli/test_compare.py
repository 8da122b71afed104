import csv
import io
import json

import pytest
from sample_corpus import WAIVER, document, service
from selectolax.lexbor import LexborHTMLParser
from typer.testing import CliRunner

from smallprint.cli import app

AGE = "You must be at least {} years old to use the service."
CLOSING = "We may close your account at any time."
HOSTILE = '=1+1 <b x="y">|[z]\x1b'


@pytest.fixture
def compare(monkeypatch, tmp_path):
    def run(*arguments, status=0, width=80):
        result = CliRunner().invoke(app, ["compare", *arguments], env={"COLUMNS": str(width)})
        assert result.exit_code == status, (result.exception, result.output)
        return result.stdout if status < 2 else result.stderr

    monkeypatch.setattr("smallprint.cli.show_log", lambda: None)
    monkeypatch.chdir(tmp_path)
    (tmp_path / "lantern").mkdir()
    (tmp_path / "lantern" / "terms.md").write_text(f"Terms\n\n{WAIVER}\n\n{CLOSING}")
    (tmp_path / "lantern" / "rules.txt").write_text(AGE.format(16))
    (tmp_path / "lantern" / "logo.png").write_bytes(b"\x89PNG")
    for name in ("wick.txt", HOSTILE):
        (tmp_path / name).write_text(f"{CLOSING}\n\n{AGE.format(13)}")
    return run


def states(table):
    return {row["id"]: [cell["state"] for cell in row["cells"]] for row in table["rows"]}


def test_differences_come_first_and_every_quote_is_exact(compare, tmp_path):
    table = json.loads(compare("lantern", "wick.txt", "--format", "json"))
    assert (table["schema"], [s["name"] for s in table["services"]]) == (1, ["lantern", "wick.txt"])
    assert [row["id"] for row in table["rows"] if row["agreement"] == "different"] == [
        row["id"] for row in table["rows"][:2]
    ]
    assert {row["id"] for row in table["rows"][:2]} == {117, "minimum_age"}
    assert (states(table)[117], states(table)[201]) == (["found", "not_found"], ["found", "found"])
    for row in table["rows"]:
        for column, cell in zip(table["services"], row["cells"], strict=True):
            for quote in cell["quotes"]:
                text = (tmp_path / column["documents"][quote["document"]]["source"]).read_text()
                assert text[quote["start"] : quote["end"]] == quote["quote"]


def test_a_domain_is_searched_for_its_policies(compare, site):
    site.serve("/", '<a href="/terms">Terms of Service</a>')
    site.serve("/terms", f"<h1>Terms of Service</h1><p>{WAIVER}</p><p>{CLOSING}</p>")
    table = json.loads(compare(site.host, "wick.txt", "--format", "json"))
    assert table["services"][0]["documents"][0]["url"] == f"http://{site.host}/terms"
    assert states(table)[117] == ["found", "not_found"]


def test_what_was_not_read_is_never_called_not_found(compare, tmp_path):
    (tmp_path / "bare").mkdir()
    (tmp_path / "lantern" / "cookies.txt").write_text("")
    arguments = ("lantern", "Nobody", "bare")
    table = json.loads(compare(*arguments, "--format", "json", status=1))
    assert {state for row in states(table).values() for state in row[1:]} == {"not_read"}
    assert {row["agreement"] for row in table["rows"]} == {"unclear"}
    text = compare(*arguments, status=1, width=160)
    assert "Nobody was not read. No file, folder or stored service" in text
    assert "Not found (partly" in text


def test_questions_get_a_row_even_if_nothing_answers_them(compare, tmp_path):
    (tmp_path / "questions.toml").write_text(
        '[[question]]\nid = "waiver"\nstatement = "You waive class actions"\n'
        f"examples = {json.dumps([WAIVER, f'{WAIVER} Always.', f'Also: {WAIVER}'])}"
    )
    arguments = ("lantern", "wick.txt", "--questions", "questions.toml", "--format", "json")
    row = json.loads(compare(*arguments))["rows"][0]
    assert (row["id"], [cell["state"] for cell in row["cells"]]) == (
        "waiver",
        ["found", "not_found"],
    )


@pytest.mark.parametrize("width", [30, 80, 200])
@pytest.mark.parametrize("count", [2, 6])
def test_text_fits_the_terminal(compare, width, count):
    text = compare(*["lantern", *["wick.txt", HOSTILE] * 3][:count], width=width)
    assert max(map(len, text.splitlines())) <= width
    assert "\x1b" not in text
    assert f"lantern: “{WAIVER}”" in " ".join(text.split())


def test_quotes_can_be_left_out(compare):
    assert "[1]" not in compare("lantern", "wick.txt", "--no-quotes")


def test_names_stay_text_in_every_format(compare):
    page = LexborHTMLParser(compare("lantern", HOSTILE, "--format", "html"))
    assert not page.css("b, script, link")
    quotes = [page.css_first(link.attributes["href"]).text() for link in page.css("td a")]
    assert any(WAIVER in quote and "terms.md:3" in quote for quote in quotes)

    markdown = compare("lantern", HOSTILE, "--format", "markdown")
    rows = [line for line in markdown.splitlines() if line.startswith("|")]
    assert {line.replace("\\|", "").count("|") for line in rows} == {4}
    assert " <b" not in markdown

    header, *rows = csv.reader(io.StringIO(compare("lantern", HOSTILE, "--format", "csv")))
    assert header[6].startswith("'=1+1")
    (row,) = (row for row in rows if row[2] == "117")
    assert (row[5:7], WAIVER in row[7]) == (["Found", "Not found"], True)


@pytest.mark.parametrize("count", [1, 7])
def test_it_takes_two_to_six_services(compare, count):
    assert "give 2 to 6 services" in compare(*["wick.txt"] * count, status=2)


def test_a_path_comes_before_a_stored_name_and_that_before_a_domain(sqlite_store, load, compare):
    names = ["wick.txt", "Lantern.example", "Twin", "Twin"]
    load(
        services=[service(n, name=name) for n, name in enumerate(names, 1)], documents=[document(1)]
    )
    arguments = ("wick.txt", "lantern.example", "wick.txt (No. 1)", "--format", "json")
    file, *stored = json.loads(compare(*arguments, status=1))["services"]
    assert file["stored"] is None
    assert [each["stored"]["service_id"] for each in stored] == [2, 1]
    assert stored[0]["name"] == "Lantern.example"
    assert "smallprint run" in stored[1]["documents"][0]["message"]
    assert "“Twin (No. 3)”" in compare("twin", "wick.txt", status=2)


def test_without_a_store_none_is_made_and_django_is_not_loaded(fresh_python, tmp_path):
    home = tmp_path / "home"
    result = fresh_python("compare", "One", "Two", SMALLPRINT_HOME=home, PYTHONPROFILEIMPORTTIME=1)
    assert (result.returncode, home.exists()) == (1, False)
    assert "smallprint.store.presence" in result.stderr
    assert "django" not in result.stderr
