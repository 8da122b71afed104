"""One address gets a fair share of the server, and a check's size, time and memory are bounded."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from forms import FORMS, paragraphs
from sample_corpus import TERMS
from servers import wait_until

from smallprint.web import throttling
from smallprint.web.bounded import limits

OTHER = "192.0.2.9"


@pytest.fixture
def impatient(monkeypatch):
    for allowance in (throttling.CHECKS, throttling.LARGE_CHECKS, throttling.LARGE_REQUESTS):
        monkeypatch.setattr(allowance, "wait_seconds", 0)


def analyze(visitor, **files):
    uploads = [SimpleUploadedFile(name, data) for name, data in files.items()]
    return visitor.post("/api/v1/analyze/files?with_text=true", {"files": uploads})


def refusals(response):
    return {(d["status"], d["message"].partition(". ")[0]) for d in response.json()["documents"]}


def test_one_address_has_one_place(visitor, impatient):
    with throttling.CHECKS.turn("127.0.0.1"):
        again = visitor.post("/", {"text": TERMS})
        assert (again.status_code, again["Retry-After"], TERMS in again.text) == (429, "5", True)
        assert visitor.post("/", {"text": TERMS}, REMOTE_ADDR=OTHER).status_code == 200
    assert visitor.post("/", {"text": TERMS}).status_code == 200


def test_further_requests_wait_behind_others_in_a_short_line():
    allowance, served = throttling.Allowance("tries", 1, wait_seconds=60, retry_seconds=1), []

    def ask(visitor):
        with allowance.turn(visitor):
            served.append(visitor)

    def join(visitor, place):
        pool.submit(ask, visitor)
        wait_until(lambda: len(allowance._line) == place)

    with ThreadPoolExecutor(4) as pool, allowance.turn("greedy"):
        for place in (1, 2, 3):
            join("greedy", place)
        with pytest.raises(throttling.TooManyError):
            ask("greedy")
        join("modest", 4)
        with pytest.raises(throttling.TooManyError):
            ask("late")
    assert served == ["modest", "greedy", "greedy", "greedy"]


def test_a_large_request_needs_a_place_and_a_long_text_a_file(visitor, impatient):
    large = {"text": "a" * 1_100_000}
    with ExitStack() as held:
        for number in range(throttling.LARGE_REQUESTS.places):
            held.enter_context(throttling.LARGE_REQUESTS.turn(str(number)))
        assert visitor.post("/draft/", large).status_code == 429
        assert "at once" in visitor.post("/api/v1/analyze", large).json()["detail"]
        assert visitor.post("/", {"text": TERMS}).status_code == 200
    huge = {"text": "a" * 8_000_001}
    for response in (
        visitor.post("/", huge),
        visitor.post("/api/v1/analyze", huge, "application/json"),
    ):
        assert (response.status_code, "must be sent as a file" in response.text) == (400, True)


def test_only_heavy_files_wait_for_the_worker(visitor, impatient, driftwood):
    word = FORMS["word.docx"](paragraphs(driftwood.read_text("utf-8")))
    with throttling.LARGE_CHECKS.turn(OTHER):
        assert analyze(visitor, word=word).status_code == 200
        assert analyze(visitor, a=b"<p>" * 30_000, b=b"<p>" * 30_000).status_code == 429


def test_the_worker_gives_the_same_report(visitor, monkeypatch, driftwood, quietpost):
    files = {"terms": driftwood.read_bytes(), "privacy": quietpost.read_bytes(), "empty": b""}
    expected = analyze(visitor, **files).json()
    monkeypatch.setattr(limits, "LIGHT_BYTES", 0)
    monkeypatch.setattr(limits, "LIGHT_CHARACTERS", 0)
    assert expected["findings"]
    assert analyze(visitor, **files).json() == expected


@pytest.mark.parametrize("light_bytes", [0, limits.LIGHT_BYTES])
def test_a_check_ends_when_its_time_is_up(visitor, monkeypatch, light_bytes):
    monkeypatch.setattr(limits, "LIGHT_BYTES", light_bytes)
    monkeypatch.setattr(limits, "MAX_SECONDS", 0)
    response = analyze(visitor, terms=TERMS.encode())
    assert refusals(response) == {("too_large", "One check may take 60 seconds")}


@pytest.mark.skipif("sys.platform != 'linux'", reason="Memory is limited only on Linux")
def test_reading_ends_when_it_takes_too_much_memory(visitor):
    response = analyze(visitor, page=b"<html>" + b"<p a b c d>we" * 399_000)
    assert refusals(response) == {("too_large", "Reading this takes too much memory")}


@pytest.mark.parametrize("unit", ["characters", "sentences", "paragraphs"])
def test_the_documents_are_limited_together(visitor, monkeypatch, unit):
    limit = len(TERMS) if unit == "characters" else 4
    monkeypatch.setattr(f"smallprint.web.bounded.steps.MAX_{unit.upper()}", limit)
    assert analyze(visitor, a=TERMS.encode()).json()["findings"]
    response = analyze(visitor, a=TERMS.encode(), b=TERMS.encode())
    assert refusals(response) == {("too_large", f"One check may hold {limit} {unit} in all")}
