"""Services, with their Documents, grades and Facts."""

from dataclasses import asdict
from typing import Any, Literal

from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from ninja import Query, Router
from pydantic import BaseModel, Field

from smallprint.grading import Letter
from smallprint.report import Fact, FactKind, Grade
from smallprint.store import models
from smallprint.store.facts import stored_facts
from smallprint.store.review.estimates import machine_estimates
from smallprint.store.review.grades import assisted_grade, live_services, reviewed_grades
from smallprint.store.review.search import search_services
from smallprint.store.review.sites import domains_of
from smallprint.store.texts import current_languages
from smallprint.web import checking
from smallprint.web.api.inputs import DEFAULT_LIMIT, Limit, PageNumber, ServiceId, Words
from smallprint.web.api.problems import answers
from smallprint.web.api.report_fields import DESCRIPTIONS
from smallprint.web.quote_links import quote_link

router = Router(tags=["Services"])


class Search(BaseModel):
    query: Words = Field(
        "",
        description="A link, or part of a name or domain, in any case and with or without accents.",
    )
    page: PageNumber = 1
    limit: Limit = DEFAULT_LIMIT


class ServiceSummary(BaseModel):
    id: int = Field(
        description="Ids from 1,500,000,000 up were given out here, and lower ones by ToS;DR."
    )
    name: str | None = Field(description="What the service is called, if that is known.")
    domains: list[str] = Field(
        description="Its domains, without `www.`. One has a path if the service is part of a site."
    )
    reviewed_grade: Letter | None = Field(
        description="From approved Points only. Null until the service is reviewed."
    )


class ServicePage(BaseModel):
    services: list[ServiceSummary] = Field(description="The matches on this page.")
    total: int = Field(description="How many services match, on all pages together.")


class Document(BaseModel):
    id: int = Field(description="What a Point's `document_id` refers to.")
    name: str | None = Field(description='What the document is called, such as "Privacy Policy".')
    url: str | None = Field(description="Where it is published. Null for a file or pasted text.")
    language: str = Field(description="The code of its present text's language, such as `en`.")


_OF_A_SPAN = DESCRIPTIONS["Passage"]


class StoredFact(BaseModel):
    """A value that a document's present text states, as a machine read it."""

    kind: FactKind = Field(description="What the value is about.")
    value: str | int = Field(
        description="Periods, dates, places and currencies follow ISO's codes. An age is a number."
    )
    subject: str | None = Field(description="What the value covers, in the document's own words.")
    dpv: str | None = Field(description="A type of data's term in the W3C Data Privacy Vocabulary.")
    reviewed: Literal[False] = Field(description="Always false, because no person reviews Facts.")
    document_id: int = Field(description="The document that has the quote.")
    start: int = Field(description=_OF_A_SPAN["start"])
    end: int = Field(description=_OF_A_SPAN["end"])
    quote: str = Field(description=_OF_A_SPAN["quote"])
    lead_in: str | None = Field(description=_OF_A_SPAN["lead_in"])
    heading: str | None = Field(description=_OF_A_SPAN["heading"])
    link: str = Field(description="The path of the page that shows the quote in its document.")


class Service(ServiceSummary):
    documents: list[Document] = Field(description="The service's terms and policies.")
    grade_with_machine_approvals: Letter | None = Field(
        None,
        exclude_if=lambda letter: letter is None,
        description="Counting machine-approved Points too. Only if some are, and give a grade.",
    )
    provisional_machine_grade: Grade | None = Field(
        description="A machine's estimate, never ToS;DR's grade. Null until a document is "
        "examined, and while a changed one is unread."
    )
    facts: list[StoredFact] = Field(
        description="What its documents state, unreviewed. A missing Fact does not mean no."
    )
    waiting_for_facts: list[int] = Field(
        description="The ids of the documents whose present texts are yet to be read for Facts."
    )


@router.get("/services", response=answers(ServicePage))
def list_services(request: HttpRequest, search: Query[Search]) -> ServicePage:
    """List services, with the closest matches first, then by popularity and then by name."""
    matches = search_services(search.query)
    services = matches[(search.page - 1) * search.limit : search.page * search.limit]
    grades = reviewed_grades(services)
    return ServicePage(
        services=[ServiceSummary(**_summary(each, grades[each.pk])) for each in services],
        total=len(matches),
    )


@router.get("/services/{id}", response=answers(Service, 404))
def get_service(request: HttpRequest, id: ServiceId) -> Service:
    """Return one service, with its documents, grades and Facts."""
    service = get_object_or_404(live_services(), public_id=id)
    documents = models.Document.objects.live().filter(service=service).order_by("public_id")
    stored, languages = stored_facts(list(documents)), current_languages(documents)
    estimate = machine_estimates([service.pk], checking.engine()).get(service.pk)
    return Service(
        **_summary(service, reviewed_grades([service])[service.pk]),
        documents=[
            Document(id=each.public_id, name=each.name, url=each.url, language=languages[each.pk])
            for each in documents
        ],
        grade_with_machine_approvals=assisted_grade(service),
        provisional_machine_grade=estimate.grade if estimate else None,
        facts=[_fact(fact, stored.documents[fact.document].public_id) for fact in stored.facts],
        waiting_for_facts=[each.public_id for each in stored.waiting],
    )


def _fact(fact: Fact, document_id: int) -> StoredFact:
    link = quote_link(document_id, fact.start, fact.end)
    return StoredFact(**asdict(fact), reviewed=False, document_id=document_id, link=link)


def _summary(service: models.Service, grade: Letter | None) -> dict[str, Any]:
    return {
        "id": service.public_id,
        "name": service.name,
        "domains": domains_of(service),
        "reviewed_grade": grade,
    }
