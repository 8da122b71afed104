"""Services side by side as HTML: the tables alone for the web app, or as a page of their own."""

from collections.abc import Callable, Sequence
from functools import cache

from jinja2 import Environment

from smallprint.analysis.side_by_side.table import SideBySide
from smallprint.render.outline import CREDIT
from smallprint.render.side_by_side.caveats import NOT_A_NO, left_out_words, legend, problems
from smallprint.render.side_by_side.outline import Entry, Value, outline
from smallprint.render.templating import html_templates
from smallprint.report import NOTICE

# Where a value leads, or "" for nowhere.
Link = Callable[[Entry, Value], str]


def tables_html(table: SideBySide, link: Link) -> str:
    tables = _templates().get_template("render/templates/side_by_side_tables.html")
    return tables.render(page=outline(table), link=link)


def to_html(table: SideBySide, closing: Sequence[str]) -> str:
    """The page has no script, and loads nothing from elsewhere."""
    page = _templates().get_template("render/templates/side_by_side.html")
    return page.render(
        page=outline(table),
        link=lambda _, value: f"#quote-{value.note.number}" if value.note else "",
        notice=f"{NOTICE} {NOT_A_NO}",
        problems=problems(table),
        closing=filter(None, (*legend(table), left_out_words(table), *closing, CREDIT)),
    )


@cache
def _templates() -> Environment:
    """Paths start from the package, so that the page can include the web app's style sheets."""
    return html_templates("smallprint", ".")
