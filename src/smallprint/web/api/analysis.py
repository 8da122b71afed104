"""Analyse pasted text, an address or files."""

from collections.abc import Sequence
from typing import Literal

from django.http import HttpRequest, JsonResponse
from ninja import File, Query, Router, UploadedFile
from ninja.errors import HttpError
from pydantic import BaseModel, Field

from smallprint.report import Finding, Grade, GradeAccuracy, Status
from smallprint.web import checking, throttling
from smallprint.web.api.problems import answers

router = Router(tags=["Analysis"])


class Sources(BaseModel, extra="forbid"):
    text: str = Field("", description="A policy, as plain text, Markdown or HTML, or a link.")
    url: str = Field("", max_length=2_000, description="A public URL, or a domain to search.")


class Options(BaseModel):
    all: bool = Field(False, description="Give every Case's best span, found or not.")
    with_text: bool = Field(False, description="Add each document's text.")


class ReportDocument(BaseModel):
    """Unless `status` is `ok`, the document has no findings and `message` says why."""

    source: str
    status: Status
    message: str | None
    language: str | None
    sha256: str | None
    url: str | None
    fetched_at: str | None
    extractor: str | None
    text: str | None = Field(None, description="Only with `with_text`.")
    page_starts: list[int] = Field([], description="Only with `with_text`: a PDF's page offsets.")


class Report(BaseModel):
    """Offsets are code points into a document's text, end-exclusive."""

    version: Literal[1] = Field(alias="schema")
    notice: str
    model: str
    grade: Grade
    documents: list[ReportDocument]
    not_checked: list[int]
    findings: list[Finding] = Field(description="Tell a reader only of those that are `shown`.")
    cannot_vouch_for: list[int] = Field(description="The blockers that this model never shows.")
    grade_accuracy: GradeAccuracy | None = Field(description="Null if it was not measured.")


@router.post("/analyze", response=answers(Report), by_alias=True)
def analyze(request: HttpRequest, sources: Sources, options: Query[Options]) -> JsonResponse:
    """Report on `text`, `url` or both, as one service's documents. Nothing is stored."""
    if not (sources.text.strip() or sources.url.strip()):
        raise HttpError(422, "Give a `text` or a `url`.")
    return _check(request, options, text=sources.text, address=sources.url)


@router.post("/analyze/files", response=answers(Report), by_alias=True)
def analyze_files(
    request: HttpRequest, files: File[list[UploadedFile]], options: Query[Options]
) -> JsonResponse:
    """Report on up to 10 text, HTML, PDF, Word, ODT or RTF files. Nothing is stored."""
    return _check(request, options, files=files)


def _check(
    request: HttpRequest,
    options: Options,
    *,
    text: str = "",
    address: str = "",
    files: Sequence[UploadedFile] = (),
) -> JsonResponse:
    with throttling.CHECKS.turn(visitor := throttling.client(request)):
        check = checking.Check(visitor, text=text, address=address, files=files)
        report = check.report(all_cases=options.all)
        return JsonResponse(report.to_dict(with_text=options.with_text))
