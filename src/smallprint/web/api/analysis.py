"""Analyse pasted text, an address or files."""

from collections.abc import Sequence
from typing import Annotated, Literal

from django.http import HttpRequest, JsonResponse
from ninja import File, Query, Router, UploadedFile
from ninja.errors import HttpError
from pydantic import BaseModel, Field

from smallprint.report import Fact, Finding, Grade, GradeAccuracy, LanguageRead, Status
from smallprint.web import checking, throttling
from smallprint.web.api.inputs import examples
from smallprint.web.api.problems import answers

router = Router(tags=["Analysis"])
_TERMS = (
    "Terms of Service\n\nBy using Driftwood you agree to these terms. We may close your account at "
    "any time, without notice. You waive your right to take part in a class action."
)
_EXAMPLES = examples({"Text": {"text": _TERMS}})
_Files = Annotated[list[UploadedFile], File(description="One service's documents, 20 MB in all.")]


class Sources(BaseModel, extra="forbid"):
    text: str = Field(
        "", description="A policy, as plain text, Markdown or HTML. Links alone are fetched."
    )
    url: str = Field("", max_length=2_000, description="A public URL, or a domain to search.")


class Options(BaseModel):
    all: bool = Field(False, description="Give every Case's best span, found or not.")
    with_text: bool = Field(False, description="Add each document's text.")


class ReportDocument(BaseModel):
    """Unless `status` is `ok`, the document has no findings and `message` says why."""

    source: str = Field(description="The file's name, the address, or a label for pasted text.")
    status: Status = Field(description="`ok`, or why the document was refused.")
    message: str | None = Field(description="The cause of a refusal, and what to do about it.")
    language: str | None = Field(description="The code of the text's language, such as `en`.")
    sha256: str | None = Field(description="The hash of the text as UTF-8.")
    url: str | None = Field(
        description="Where it was fetched from, after redirects. Null if it was sent."
    )
    fetched_at: str | None = Field(
        description="When it was fetched, in ISO 8601. Null if it was sent."
    )
    extractor: str | None = Field(
        description="The name and version of what extracted the text. Null for raw text."
    )
    model: str | None = Field(description="The version of the model that read it, if one did.")
    text: str | None = Field(None, description="What the offsets refer to. Only with `with_text`.")
    page_starts: list[int] = Field([], description="Only with `with_text`: a PDF's page offsets.")


class Report(BaseModel):
    """Offsets are code points into a document's text, end-exclusive."""

    version: Literal[1] = Field(
        alias="schema", description="The format's version. Later releases may add keys."
    )
    notice: str = Field(
        description="Says that this is a machine estimate. Show it with the report."
    )
    model: str = Field(
        description="The version of the English model, unless only other languages were read."
    )
    grade: Grade = Field(description="The provisional grade of all the documents together.")
    documents: list[ReportDocument] = Field(
        description="One for each input, whether it was read or refused."
    )
    not_checked: list[int] = Field(
        description="The ids of the Cases that this report does not cover."
    )
    findings: list[Finding] = Field(description="Tell a reader only of those that are `shown`.")
    facts: list[Fact] = Field(
        description="Values that the documents state. A missing one does not mean no."
    )
    cannot_vouch_for: list[int] = Field(description="The blockers that this model never shows.")
    grade_accuracy: GradeAccuracy | None = Field(
        description="How often this model's grades were right. Null if it was not measured."
    )
    languages: list[LanguageRead] = Field(description="What was checked in each language read.")


@router.post("/analyze", response=answers(Report), by_alias=True, openapi_extra=_EXAMPLES)
def analyze(request: HttpRequest, sources: Sources, options: Query[Options]) -> JsonResponse:
    """Report on `text`, `url` or both, as one service's documents. Nothing is stored."""
    if not (sources.text.strip() or sources.url.strip()):
        raise HttpError(422, "Give a `text` or a `url`.")
    return _check(request, options, text=sources.text, address=sources.url)


@router.post("/analyze/files", response=answers(Report), by_alias=True)
def analyze_files(request: HttpRequest, files: _Files, options: Query[Options]) -> JsonResponse:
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
