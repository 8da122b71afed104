"""A Service's changes, with their edits."""

from dataclasses import asdict
from datetime import datetime
from typing import Literal

from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.urls import reverse
from ninja import Query, Router
from pydantic import BaseModel, Field

from smallprint.analysis import diff
from smallprint.render.diff import changed_cases
from smallprint.report import FactKind, Grade
from smallprint.store import models
from smallprint.store.changes import changes_of, history, summary_of
from smallprint.store.review.grades import live_services
from smallprint.web.api.inputs import PageNumber, ServiceId
from smallprint.web.api.problems import answers
from smallprint.web.api.report_fields import DESCRIPTIONS
from smallprint.web.edit_lists import Side
from smallprint.web.edit_places import EditPlaces
from smallprint.web.version_links import comparison_link

router = Router(tags=["Services"])

_OF_A_FINDING = DESCRIPTIONS["Finding"]


class ChangePaging(BaseModel):
    page: PageNumber = 1
    # A change can have 1,000 edits, so its pages are shorter than other routes'.
    limit: int = Field(10, ge=1, le=20, description="The most changes on one page.")


class EditedPassage(BaseModel):
    document_id: int | None = Field(description="Its document, or null if that cannot be told.")
    version_id: int | None = Field(description="The version that the offsets are into, or null.")
    start: int = Field(description=_OF_A_FINDING["start"])
    end: int = Field(description=_OF_A_FINDING["end"])
    quote: str = Field(description=_OF_A_FINDING["quote"])
    marks: list[tuple[int, int]] = Field(
        description="The start and end of each run of changed words, as offsets into the version."
    )
    heading: str | None = Field(description=_OF_A_FINDING["heading"])
    lead_in: str | None = Field(description=_OF_A_FINDING["lead_in"])
    link: str | None = Field(description="The path of the page that shows it in its version.")


class FactChange(BaseModel):
    kind: FactKind = Field(description="What the value is about.")
    old: str | int | None = Field(description="The earlier value. Null if the Fact was gained.")
    new: str | int | None = Field(description="The later value. Null if the Fact was lost.")
    subject: str | None = Field(description=DESCRIPTIONS["Fact"]["subject"])


class Edit(BaseModel):
    kind: Literal["added", "removed", "changed"] = Field(description="What became of the passage.")
    old: EditedPassage | None = Field(description="The passage before. Null if it was added.")
    new: EditedPassage | None = Field(description="The passage after. Null if it was removed.")
    importance: diff.Importance = Field(description="From `reversal`, the most, down to `minor`.")
    reason: str = Field(description="Why it has that importance, in words.")
    cases: list[int] = Field(
        description="The Cases that its changed sentences prove or proved, even if unsure."
    )
    facts: list[FactChange] = Field(description="The Facts that it gained, lost or changed.")


class ChangedCase(BaseModel):
    kind: str = Field(description="One of `gained`, `lost` and `reworded`.")
    case_id: int = Field(description=_OF_A_FINDING["case_id"])
    title: str = Field(description=_OF_A_FINDING["title"])
    rating: str = Field(description=_OF_A_FINDING["rating"])
    quote: str = Field(description="The words that prove it, or that proved it if it was lost.")


class ChangedDocument(BaseModel):
    id: int = Field(description="The id of the document.")
    name: str | None = Field(description="What the document is called now.")
    old_version_id: int = Field(description="Its version before the change.")
    new_version_id: int = Field(description="Its version after the change.")
    comparison: str = Field(description="The path of the page that compares the two afresh.")


class Change(BaseModel):
    """One or more documents' new texts, as a machine read them. No person has reviewed this."""

    id: int = Field(description="The id of the change.")
    recorded_at: datetime = Field(description="When the change was seen, here or by an archive.")
    summary: str = Field(description="What changed, in a sentence or two.")
    notable: bool = Field(description="Whether the Changes page and the feeds list it.")
    link: str = Field(description="The path of the change's page.")
    model: str = Field(description="The version of the model that compared the texts.")
    documents: list[ChangedDocument] = Field(description="The documents whose texts changed.")
    old_grade: Grade = Field(description="The whole service's provisional grade before.")
    new_grade: Grade = Field(description="The whole service's provisional grade after.")
    cases: list[ChangedCase] = Field(description="The changes to Cases that a reader is shown.")
    edits: list[Edit] = Field(description="Up to 1,000 edits, the most important first.")
    edit_count: int | None = Field(
        description="How many edits there were. Null if an earlier release, which listed none, "
        "compared the texts."
    )


class ChangePage(BaseModel):
    changes: list[Change] = Field(description="The changes on this page, the latest first.")
    total: int = Field(description="How many changes there are, on all pages together.")


@router.get("/services/{id}/changes", response=answers(ChangePage, 404))
def list_changes(request: HttpRequest, id: ServiceId, paging: Query[ChangePaging]) -> ChangePage:
    """List the changes to a service's documents, each with its edits."""
    changes = history().filter(service=get_object_or_404(live_services(), public_id=id))
    page = changes[(paging.page - 1) * paging.limit : paging.page * paging.limit]
    return ChangePage(changes=[_change(each) for each in page], total=changes.count())


def _change(stored: models.Change) -> Change:
    changes = changes_of(stored)
    places = EditPlaces(stored, changes)
    return Change(
        id=stored.pk,
        recorded_at=stored.created_at,
        summary=summary_of(stored, changes),
        notable=stored.notable,
        link=reverse("change", args=[stored.pk]),
        model=changes.model,
        documents=[_document(each) for each in stored.text_changes.all()],
        old_grade=changes.grade.old,
        new_grade=changes.grade.new,
        cases=[
            ChangedCase.model_validate(asdict(case.finding) | {"kind": case.kind})
            for case in changed_cases(changes)
        ],
        edits=[_edit(edit, places) for edit in changes.edits],
        edit_count=changes.edit_count,
    )


def _document(change: models.TextChange) -> ChangedDocument:
    id, old, new = change.document.public_id, change.before_id, change.after_id
    return ChangedDocument(
        id=id,
        name=change.document.name,
        old_version_id=old,
        new_version_id=new,
        comparison=comparison_link(id, old, new),
    )


def _edit(edit: diff.Edit, places: EditPlaces) -> Edit:
    sides = {"old": _passage("old", edit.old, places), "new": _passage("new", edit.new, places)}
    return Edit.model_validate(asdict(edit) | sides)


def _passage(
    side: Side, passage: diff.EditedPassage | None, places: EditPlaces
) -> EditedPassage | None:
    if not passage:
        return None
    place = places.find(side, passage)
    where = asdict(place) if place else dict.fromkeys(("document_id", "version_id", "link"))
    return EditedPassage.model_validate(asdict(passage) | where)
