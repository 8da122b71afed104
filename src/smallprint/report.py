"""The result of an analysis. Offsets are code points into a document's text, end-exclusive."""

from dataclasses import dataclass, field, fields
from typing import Any, Literal

from smallprint.cases import Rating
from smallprint.grading import Letter

SCHEMA = 1
NOTICE = "This is a machine estimate, not legal advice and not ToS;DR's grade."

Level = Literal["possible", "likely", "strong"]
LEVELS: tuple[Level, ...] = ("possible", "likely", "strong")
NotCounted = Literal["not_found", "neutral", "experimental", "outweighed", "unsure"]
Status = Literal[
    "ok",
    "empty",
    "unreadable",
    "too_large",
    "unsupported_language",
    "not_a_policy",
    "blocked",
    "needs_javascript",
    "unreachable",
    "model_unavailable",
]
FactKind = Literal[
    "data_collected",
    "data_not_collected",
    "recipient",
    "retention",
    "ai_training",
    "minimum_age",
    "governing_law",
    "arbitration_opt_out",
    "time_to_sue",
    "liability_cap",
    "privacy_contact",
    "updated",
]


@dataclass(frozen=True, slots=True, kw_only=True)
class Document:
    """One input. Unless `status` is "ok", it has no findings and `message` says why.

    `extractor` is None when `text` is raw. `page_starts` has the offset of each page of a PDF.
    `model` is the version of the model that read it.
    """

    source: str
    status: Status
    message: str | None = None
    language: str | None = None
    sha256: str | None = None
    url: str | None = None
    fetched_at: str | None = None
    extractor: str | None = None
    model: str | None = None
    text: str | None = field(default=None, repr=False)
    page_starts: tuple[int, ...] = field(default=(), repr=False)


@dataclass(frozen=True, slots=True, kw_only=True)
class Passage:
    """A further span that reaches a Case's threshold."""

    document: int
    start: int
    end: int
    quote: str
    lead_in: str | None
    score: float
    page: int | None = None
    heading: str | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Finding:
    """The best span for one Case. `lead_in` introduces the quote when that is a list item.

    `commonness` is the estimated share of present-day services that have the Case.
    """

    case_id: int
    title: str
    topic: str
    rating: Rating
    score: float
    threshold: float
    found: bool
    level: Level | None
    counts_toward_grade: bool
    experimental: bool
    conflicts_with: tuple[int, ...]
    document: int
    start: int
    end: int
    quote: str
    lead_in: str | None
    more_passages: tuple[Passage, ...]
    page: int | None = None
    probability: float | None = None
    shown: bool = False
    heading: str | None = None
    commonness: float | None = None
    not_counted_because: NotCounted | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Fact:
    """A value that a document states. `subject` is what it covers, in the document's own words.

    `dpv` is a type of data's term in the W3C Data Privacy Vocabulary.
    """

    kind: FactKind
    value: str | int
    subject: str | None = None
    document: int
    start: int
    end: int
    quote: str
    lead_in: str | None = None
    page: int | None = None
    heading: str | None = None
    dpv: str | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Answer:
    """The best passage for a user's own Question, which `question` names by its id."""

    question: str
    statement: str
    score: float
    found: bool
    document: int
    start: int
    end: int
    quote: str
    lead_in: str | None = None
    page: int | None = None
    heading: str | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Grade:
    """`letter` is None when too few findings count. `complete` means every document was read."""

    letter: Letter | None
    provisional: bool = True
    complete: bool
    good: int
    bad: int
    blocker: int
    # The neighbouring letters that the grade plausibly has, best first. It includes `letter`.
    range: tuple[Letter, ...] = ()

    def __post_init__(self) -> None:
        if self.letter and not self.range:
            object.__setattr__(self, "range", (self.letter,))


@dataclass(frozen=True, slots=True, kw_only=True)
class GradeAccuracy:
    """How a model's grades agreed with a model-labelled reading of held-out services.

    `commonest_letter` is the share that would be exact if every service got the commonest letter.
    """

    services: int
    exact: float
    in_range: float
    commonest_letter: float


@dataclass(frozen=True, slots=True, kw_only=True)
class LanguageRead:
    """What was checked in the documents of one language.

    The findings of an `experimental` language are marked so, and do not count toward the grade.
    """

    language: str
    experimental: bool
    facts_not_checked: tuple[FactKind, ...]
    answers_questions: bool


@dataclass(frozen=True, slots=True, kw_only=True)
class Report:
    """What one service's documents say. Findings come worst first."""

    model: str
    grade: Grade
    documents: tuple[Document, ...]
    not_checked: tuple[int, ...]
    findings: tuple[Finding, ...]
    # The blocker Cases that the model never shows, so that their absence means nothing.
    cannot_vouch_for: tuple[int, ...] = ()
    grade_accuracy: GradeAccuracy | None = None
    facts: tuple[Fact, ...] = ()
    # None means that no Question was asked.
    answers: tuple[Answer, ...] | None = None
    languages: tuple[LanguageRead, ...] = ()

    def to_dict(self, *, with_text: bool = False) -> dict[str, Any]:
        """Return the JSON report, ready for `json.dumps`."""
        report = {"schema": SCHEMA, "notice": NOTICE, **_plain(self)}
        if self.answers is None:
            del report["answers"]
        if not with_text:
            for document in report["documents"]:
                del document["text"], document["page_starts"]
        return report


def _plain(value: Any) -> Any:
    """This is several times as fast as `asdict`, which copies every string and number."""
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, tuple | list):
        return [_plain(each) for each in value]
    return {each.name: _plain(getattr(value, each.name)) for each in fields(value)}
