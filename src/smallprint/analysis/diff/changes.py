"""The result of a comparison. The store keeps it as JSON, so a new field needs a default."""

from dataclasses import dataclass, field, replace
from typing import Any, Literal, get_args

import msgspec

from smallprint.report import FactKind, Finding, Grade
from smallprint.text.language import ENGLISH

SCHEMA = 1

Importance = Literal["reversal", "case_or_fact", "number_or_duty", "clause", "rewording", "minor"]
# The most important is first.
IMPORTANCES: tuple[Importance, ...] = get_args(Importance)


@dataclass(frozen=True, slots=True, kw_only=True)
class EditedPassage:
    """`marks` has the start and end of each run of changed words, as offsets into the document."""

    document: int
    start: int
    end: int
    quote: str
    marks: tuple[tuple[int, int], ...] = ()
    heading: str | None = None
    lead_in: str | None = None


@dataclass(frozen=True, slots=True)
class FactChange:
    """`old` is None for a Fact that was gained, and `new` for one that was lost."""

    kind: FactKind
    old: str | int | None
    new: str | int | None
    subject: str | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Edit:
    """One changed passage. `cases` has the Cases that its changed sentences prove or proved."""

    kind: Literal["added", "removed", "changed"]
    old: EditedPassage | None
    new: EditedPassage | None
    cases: tuple[int, ...] = ()
    facts: tuple[FactChange, ...] = ()
    importance: Importance = "rewording"
    reason: str = ""

    def is_at_least(self, importance: Importance) -> bool:
        return IMPORTANCES.index(self.importance) <= IMPORTANCES.index(importance)


@dataclass(frozen=True)
class Rewording:
    case_id: int
    old: Finding
    new: Finding

    # A Case that counts although its quote is unsure is shown because of another passage.
    @property
    def shows_the_case(self) -> bool:
        return self.new.shown and not (self.old.shown or self.old.counts_toward_grade)

    @property
    def hides_the_case(self) -> bool:
        return self.old.shown and not (self.new.shown or self.new.counts_toward_grade)


@dataclass(frozen=True)
class Grades:
    old: Grade
    new: Grade


@dataclass(frozen=True)
class Names:
    """What to call each version's documents, in the order of a finding's `document`."""

    old: list[str] = field(default_factory=list)
    new: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Languages:
    """The codes of each version's documents, in the order of `Names`."""

    old: list[str] = field(default_factory=list)
    new: list[str] = field(default_factory=list)

    def of(self, side: Literal["old", "new"], document: int) -> str:
        """Earlier releases compared only English, and noted no language."""
        codes = self.old if side == "old" else self.new
        return codes[document] if codes else ENGLISH


@dataclass(frozen=True, kw_only=True)
class Changes:
    """`added` points into the new documents, and `removed` into the old.

    `edits` has the most important first. `edit_count` also counts any that were cut from its end,
    and is None if an earlier release, which listed no edits, made the comparison.
    """

    schema: int = SCHEMA
    model: str
    grade: Grades
    added: list[Finding] = field(default_factory=list)
    removed: list[Finding] = field(default_factory=list)
    reworded: list[Rewording] = field(default_factory=list)
    names: Names = field(default_factory=Names)
    languages: Languages = field(default_factory=Languages)
    edits: list[Edit] = field(default_factory=list)
    edit_count: int | None = None

    def __bool__(self) -> bool:
        return bool(self.edits) or self.touches_cases

    @property
    def touches_cases(self) -> bool:
        return bool(self.added or self.removed or self.reworded)

    @property
    def gained(self) -> list[Finding]:
        """The added findings, and those that a rewording made sure enough to show."""
        surer = (each.new for each in self.reworded if each.shows_the_case)
        return [*self.added, *surer]

    @property
    def lost(self) -> list[Finding]:
        """The removed findings, and those that a rewording made too unsure to show."""
        weaker = (each.old for each in self.reworded if each.hides_the_case)
        return [*self.removed, *weaker]

    def with_first_edits(self, most: int) -> "Changes":
        return replace(self, edits=self.edits[:most])

    def to_dict(self) -> dict[str, Any]:
        return dict(msgspec.to_builtins(self))
