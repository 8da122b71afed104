"""Gather a stored Service's documents, grades, Cases and Facts."""

from collections.abc import Sequence
from dataclasses import replace
from typing import cast

from django.db.models import F

from smallprint import report
from smallprint.analysis.engine import Engine
from smallprint.analysis.evidence import english_first
from smallprint.analysis.side_by_side.column import Column, Stored
from smallprint.store.facts import stored_facts
from smallprint.store.models import Document, Examination, Service
from smallprint.store.models.records import FAILED
from smallprint.store.planning import Scopes
from smallprint.store.review.estimates import machine_estimates
from smallprint.store.review.evidence import stored_evidence
from smallprint.store.review.grades import reviewed_grades
from smallprint.store.side_by_side.cases import case_cells, text_of

NOT_EXAMINED = "The model has yet to read its present text."


def stored_column(service: Service, name: str, engine: Engine) -> Column:
    live = service.documents.live().select_related("current").defer("current__original")
    documents = list(live.order_by("pk"))
    evidence, _ = stored_evidence([document.pk for document in documents], Scopes(engine))
    languages = english_first(each.language for each in evidence.values())
    estimate = machine_estimates([service.pk], engine).get(service.pk)
    facts, refusals = (
        stored_facts(documents),
        _refusals([d for d in documents if d.pk not in evidence]),
    )
    covered = [engine.covered(language=language) for language in languages]
    checked = set(engine.catalogue).intersection(*covered or [engine.covered()])
    checked.difference_update(*(each.unknown for each in evidence.values()))
    return Column(
        name=name,
        documents=[_as_reported(d, d.pk in evidence, refusals.get(d.pk)) for d in documents],
        grade=estimate.grade if estimate else None,
        cases=case_cells(service, documents, evidence, engine),
        checked=checked,
        facts=facts.facts,
        facts_checked=not facts.waiting and len(refusals) < len(documents),
        languages=engine.languages_read(languages),
        stored=Stored(
            service_id=service.public_id,
            document_ids=tuple(document.public_id for document in documents),
            reviewed_grade=reviewed_grades([service])[service.pk],
            by_current_model=all(each.by_current_model for each in evidence.values()),
        ),
    )


def _refusals(documents: Sequence[Document]) -> dict[int, Examination]:
    examinations = Examination.objects.filter(version__in=[d.current_id for d in documents])
    refused = examinations.exclude(status__in=("ok", FAILED)).annotate(key=F("version__document"))
    return {each.key: each for each in refused.order_by("pk")}


def _as_reported(document: Document, is_read: bool, refusal: Examination | None) -> report.Document:
    reported = report.Document(
        source=(document.name or "").strip() or f"No. {document.public_id}",
        status="ok",
        language=document.current.language if document.current else None,
        url=document.url,
        text=text_of(document),
    )
    if is_read:
        return reported
    if refusal:
        return replace(
            reported, status=cast(report.Status, refusal.status), message=refusal.message
        )
    return replace(reported, status="unreadable", message=f"{NOT_EXAMINED} Use `smallprint run`.")
