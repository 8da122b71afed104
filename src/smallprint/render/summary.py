"""The first screen of a report as plain text, which each output format must still escape."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from smallprint.analysis.questions.question import Question
from smallprint.analysis.summary import Pick, summarise
from smallprint.cases import Catalogue
from smallprint.render.certainty import commonness_words, not_counted_words
from smallprint.render.excerpts import excerpt
from smallprint.render.outline import Entry, Quoting, Section, entry_at
from smallprint.render.stated import FactLine, answer_entry, fact_lines, unanswered_entry
from smallprint.report import Answer, Report
from smallprint.text.markup import clean

_LONGEST_QUOTE, _SHORT_LEAD_IN = 160, 60


@dataclass(frozen=True)
class Summary:
    """`sections` has the concerns, the commitments and the answers, where there are any."""

    sections: list[Section]
    facts: list[FactLine]
    note: str


def summary(report: Report, catalogue: Catalogue, questions: Sequence[Question] = ()) -> Summary:
    """A report leaves out the Questions that found nothing, so `questions` must name them."""
    experimental = {each.language for each in report.languages if each.experimental}
    documents = [at for at, each in enumerate(report.documents) if each.language in experimental]
    chosen = summarise(report.findings, catalogue, documents)
    concerns = [_picked(report, pick, catalogue) for pick in chosen.concerns]
    commitments = [_picked(report, pick, catalogue) for pick in chosen.commitments]
    asked: dict[str, Question | Answer] = {question.id: question for question in questions}
    asked |= {answer.question: answer for answer in report.answers or ()}
    sections = [
        Section("concerns", "Deserves attention", concerns),
        Section("commitments", "Best commitments", commitments),
        Section("answers", "Your questions", [_answered(report, each) for each in asked.values()]),
    ]
    return Summary(
        sections=[section for section in sections if section.entries],
        facts=fact_lines(report.facts, report.languages),
        note=_note(has_picks=bool(concerns or commitments)),
    )


def _note(*, has_picks: bool) -> str:
    first = (
        "Shares are estimates for present-day services."
        if has_picks
        else "No concern or commitment was found with enough confidence."
    )
    return f"{first} What was not found may still apply."


def _picked(report: Report, pick: Pick, catalogue: Catalogue) -> Entry:
    finding = pick.finding
    remarks = [
        "" if finding.rating == "good" else finding.rating,
        commonness_words(finding.commonness),
        not_counted_words(finding, catalogue),
    ]
    # Among concerns, a commitment that shares their quote would read as one more of them.
    others = "; ".join(
        f"{other.title} (good)" if other.rating == "good" != finding.rating else other.title
        for other in pick.others
    )
    return replace(
        entry_at(report, finding, finding.title, remarks),
        key=finding.case_id,
        under="",
        tone=finding.rating,
        quote=_shortened(finding, f"{finding.title} {catalogue[finding.case_id].explanation}"),
        also=others and f"Also: {others}",
    )


def _answered(report: Report, asked: Question | Answer) -> Entry:
    if isinstance(asked, Question) or not asked.found:
        return unanswered_entry(report, asked)
    return replace(answer_entry(report, asked), quote=_shortened(asked, asked.statement))


def _shortened(passage: Quoting, about: str) -> str:
    """A list item needs its lead-in, unless both are long: such an item stands on its own."""
    quote, lead_in = clean(passage.quote), passage.lead_in or ""
    room = _LONGEST_QUOTE - len(f"[] {quote}")
    if room < 0 and len(lead_in) > _SHORT_LEAD_IN:
        lead_in = ""
    lead_in = lead_in and f"[{excerpt(lead_in, max(room, _SHORT_LEAD_IN), about)}] "
    return f"{lead_in}“{excerpt(quote, _LONGEST_QUOTE - len(lead_in), about)}”"
