import html

from sample_corpus import WAIVER

from smallprint.web import throttling
from smallprint.web.views.draft import MAX_CHARACTERS


def test_it_works_without_a_script_and_keeps_text_as_text(visitor, driftwood):
    text = f"</textarea><img src=x>\r\n\r\n{driftwood.read_text('utf-8')}"
    page = visitor.post("/draft/", {"text": text}).text
    assert "<img" not in page
    assert "The fewest changes of practice that reach D" in page
    assert "Not while this holds: The terms can change at any time" in page


def test_refusals_say_why_and_give_the_draft_back(visitor, monkeypatch):
    french = "Vous renoncez à votre droit de participer à une action collective contre nous."
    for text, status, cause in [
        (french, 422, "English"),
        ("https://driftwood.example/terms", 422, "This is a link"),
        ("a" * (MAX_CHARACTERS + 1), 413, "200,000"),
    ]:
        response = visitor.post("/draft/", {"text": text})
        assert (response.status_code, cause in response.text) == (status, True)
        assert text in html.unescape(response.text)
    monkeypatch.setattr(throttling.DRAFTS, "rate", throttling.parse("1/minute"))
    assert [visitor.post("/draft/", {"text": WAIVER}).status_code for _ in range(2)] == [200, 429]
