"""The report as one web page, with no script and nothing loaded from elsewhere."""

from collections.abc import Sequence

from smallprint.analysis.questions.question import Question
from smallprint.cases import Catalogue
from smallprint.render.certainty import grade_badge
from smallprint.render.layout import layout, marked_text
from smallprint.render.outline import CREDIT, UNSURE_WARNING, document_names
from smallprint.render.templating import html_templates
from smallprint.report import NOTICE, Report


def to_html(
    report: Report,
    catalogue: Catalogue,
    *,
    unsure: bool = False,
    full: bool = True,
    questions: Sequence[Question] = (),
) -> str:
    """The unsure findings are always in the full page. `unsure` only unfolds them."""
    templates = html_templates("smallprint.render")
    laid_out = layout(report, catalogue, unsure=True, full=full, questions=questions)
    names = document_names(report)
    documents = [
        (names[index], document.language, marked_text(report, index))
        for index, document in enumerate(report.documents)
        if full and document.status == "ok"
    ]
    keys = (entry.key for section in laid_out.page.sections for entry in section.entries)
    return templates.get_template("report.html").render(
        page=laid_out.page,
        summary=laid_out.summary,
        more=laid_out.more,
        unfolded=unsure,
        unsure_warning=UNSURE_WARNING,
        badge=grade_badge(report.grade),
        letter=report.grade.letter,
        documents=documents,
        quote_keys=list(dict.fromkeys(filter(None, keys))),
        notice=NOTICE,
        credit=CREDIT,
    )
