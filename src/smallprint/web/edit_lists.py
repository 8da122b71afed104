"""A comparison's edits, ready for a page or a feed."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

from smallprint.analysis.diff import Changes, Edit, EditedPassage
from smallprint.render.certainty import sureness
from smallprint.render.diff import ChangedCase, cases_by_edit, changed_cases, summary
from smallprint.render.edits import Piece, abridged, fact_change_words, pieces, place_words
from smallprint.report import Finding

Side = Literal["old", "new"]
SIDES: tuple[Side, Side] = ("old", "new")
# Returns the address of a passage in its document, or "".
Linker = Callable[[Side, EditedPassage], str]


@dataclass(frozen=True)
class ListedCase:
    """`is_declined` is True if a curator has since found its quote wrong."""

    case: ChangedCase
    is_declined: bool
    language: str

    @property
    def certainty(self) -> str:
        finding = self.case.finding
        return sureness(finding.probability, finding.level) + ", not counted" * self.case.uncounted


@dataclass(frozen=True)
class ListedPassage:
    """`tag` is the HTML element that marks its changed words."""

    label: str
    tag: Literal["del", "ins"]
    lead_in: str | None
    pieces: list[Piece]
    link: str
    language: str

    @property
    def abridged(self) -> list[Piece]:
        return abridged(self.pieces)


@dataclass(frozen=True)
class ListedEdit:
    edit: Edit
    place: str
    cases: list[ListedCase]
    facts: list[str]
    passages: list[ListedPassage]


@dataclass(frozen=True)
class EditList:
    """`other_cases` changed in no listed edit, and `unlisted` and `unsure` count what is left out.

    `has_edits` is False for an earlier release's comparison, which did not look for any.
    """

    summary: str
    has_edits: bool
    main: list[ListedEdit]
    minor: list[ListedEdit]
    other_cases: list[ListedCase]
    unlisted: int
    unsure: int


def edit_list(
    changes: Changes,
    link: Linker,
    *,
    most: int | None = None,
    unsure: bool = False,
    is_declined: Callable[[Finding], bool] = lambda _: False,
) -> EditList:
    """List up to `most` edits, and the unsure changes to Cases only if asked to."""

    def listed(cases: Sequence[ChangedCase]) -> list[ListedCase]:
        return [ListedCase(case, is_declined(case.finding), language(case)) for case in cases]

    def language(case: ChangedCase) -> str:
        return changes.languages.of("new" if case.new_quote else "old", case.finding.document)

    cases, doubtful = cases_by_edit(changes), changed_cases(changes, shown=False)
    main: list[ListedEdit] = []
    minor: list[ListedEdit] = []
    for edit in changes.edits[:most]:
        (minor if edit.importance == "minor" and edit not in cases else main).append(
            ListedEdit(
                edit,
                place_words(edit, changes.names),
                listed(cases.get(edit, ())),
                [fact_change_words(fact) for fact in edit.facts],
                [_passage(changes, edit, side, link) for side in SIDES if getattr(edit, side)],
            )
        )
    return EditList(
        summary=summary(changes),
        has_edits=changes.edit_count is not None,
        main=main,
        minor=minor,
        other_cases=listed(cases.get(None, []) + (doubtful if unsure else [])),
        unlisted=(changes.edit_count or 0) - len(main) - len(minor),
        unsure=0 if unsure else len(doubtful),
    )


def _passage(changes: Changes, edit: Edit, side: Side, link: Linker) -> ListedPassage:
    passage: EditedPassage = getattr(edit, side)
    parts, label = pieces(passage), "Before" if side == "old" else "After"
    if edit.kind != "changed":
        parts, label = [Piece("".join(part.text for part in parts), True)], edit.kind.capitalize()
    tag: Literal["del", "ins"] = "del" if side == "old" else "ins"
    language = changes.languages.of(side, passage.document)
    return ListedPassage(label, tag, passage.lead_in, parts, link(side, passage), language)
