import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from limits import parse

from smallprint.web import checking, throttling
from smallprint.web.api.analysis import Report, ReportDocument


def analyze(client, body, query=""):
    return client.post(f"/api/v1/analyze{query}", body, content_type="application/json")


def test_text_gives_the_usual_report_with_every_key_documented(visitor, driftwood):
    text = driftwood.read_text("utf-8")
    report = analyze(visitor, {"text": text}, "?with_text=true").json()
    assert set(report) == set(Report.model_json_schema()["properties"])
    assert set(report["documents"][0]) == set(ReportDocument.model_fields)
    assert Report.model_validate(report).grade.provisional
    assert 117 in {finding["case_id"] for finding in report["findings"]}
    for finding in report["findings"]:
        assert finding["found"]
        assert text[finding["start"] : finding["end"]] == finding["quote"]


def test_files_are_one_service(visitor, quietpost):
    files = [SimpleUploadedFile("a.txt", quietpost.read_bytes()), SimpleUploadedFile("b.txt", b"")]
    report = visitor.post("/api/v1/analyze/files?all=true", {"files": files}).json()
    documents = report["documents"]
    assert [(d["source"], d["status"]) for d in documents] == [("a.txt", "ok"), ("b.txt", "empty")]
    assert "text" not in documents[0]
    assert {finding["found"] for finding in report["findings"]} == {True, False}


def test_a_private_address_is_refused_without_connecting(visitor, network):
    network.names["inside.example"] = ["10.0.0.7"]
    report = analyze(visitor, {"url": "https://inside.example/terms"}).json()
    (document,) = report["documents"]
    assert document["status"] == "unreachable"
    assert "public" in document["message"]
    assert network.connections == []


@pytest.mark.parametrize(
    ("body", "status"),
    [
        *((body, 400) for body in ("{", b"\xff\xfe\xfd", "[" * 100_000, "9" * 5_000)),
        *((body, 422) for body in ("", "{}", "[]", "null", '{"text": " "}', '{"text": NaN}')),
        (json.dumps({"url": "\ud800"}), 422),
        (json.dumps({"\ud800": "a"}), 422),
        ('{"text": ' + "[" * 400 + "]" * 400 + "}", 422),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_a_bad_body_is_explained(visitor, body, status):
    response = analyze(visitor, body)
    assert response.status_code == status
    assert isinstance(response.json()["detail"], str)


@pytest.mark.parametrize("body", [{"text": "Terms \ud800"}, {"url": "https://a\0.example/x"}])
def test_damaged_text_gets_a_status(visitor, network, body):
    (document,) = analyze(visitor, body).json()["documents"]
    assert document["status"] == ("unreadable" if "text" in body else "unreachable")


def test_bad_uploads_are_explained(visitor):
    path, files = "/api/v1/analyze/files", [SimpleUploadedFile("a.txt", b"a") for _ in range(11)]
    assert "10 files" in visitor.post(path, {"files": files}).json()["detail"]
    assert visitor.post(path, {"files": "not a file"}).status_code == 422
    assert visitor.generic("POST", path, "x", "multipart/form-data").status_code == 400


def test_too_many_checks_say_when_to_return(visitor, monkeypatch):
    checking.engine()
    monkeypatch.setattr(throttling.CHECKS, "rate", parse("1/hour"))
    assert analyze(visitor, {"text": "Hello"}).status_code == 200
    response = analyze(visitor, {"text": "Hello"})
    assert response.status_code == 429
    assert f"{int(response['Retry-After'])} seconds" in response.json()["detail"]
