"""The report as one web page, with no script and nothing loaded from elsewhere."""

from jinja2 import Environment, PackageLoader, StrictUndefined

from smallprint.cases import Catalogue
from smallprint.render.certainty import grade_badge
from smallprint.render.highlights import highlight
from smallprint.render.outline import CREDIT, UNSURE_WARNING, document_names, outline
from smallprint.report import NOTICE, Report


def to_html(report: Report, catalogue: Catalogue, *, unsure: bool = False) -> str:
    """The unsure findings are always in the page. `unsure` only unfolds them."""
    templates = Environment(
        loader=PackageLoader("smallprint.render"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    names = document_names(report)
    documents = [
        (
            names[i],
            highlight(
                document.text or "", [f for f in report.findings if f.found and f.document == i]
            ),
        )
        for i, document in enumerate(report.documents)
        if document.status == "ok"
    ]
    return templates.get_template("report.html").render(
        page=outline(report, catalogue, unsure=True),
        unfolded=unsure,
        unsure_warning=UNSURE_WARNING,
        badge=grade_badge(report.grade),
        letter=report.grade.letter,
        documents=documents,
        quoted_cases=[finding.case_id for finding in report.findings if finding.found],
        catalogue=catalogue,
        notice=NOTICE,
        credit=CREDIT,
    )
