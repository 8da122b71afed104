"""The dataset card. Its header tells Hugging Face's `datasets` which file is which split."""

from collections import Counter
from collections.abc import Sequence
from importlib import metadata
from pathlib import Path

from jinja2 import StrictUndefined, Template

from smallprint.corpus.writing import CREDIT, LICENCE
from smallprint.training.publishing.quoting import (
    MAX_QUOTE_CHARS,
    MAX_QUOTED_SHARE,
    MAX_SHARE_FOR_UNREAD,
)
from smallprint.training.publishing.splits import Split
from smallprint.training.publishing.tables import DOCUMENTS, PRESENT_DAY, SCHEMAS, SPANS, TEXTS

CARD = "README.md"
# This line tells a folder that may be replaced from anybody else's.
MARK = "<!-- Written by `smallprint dataset`, format 1. -->"


def table_file(table: str, split: str) -> str:
    return f"{table}/{split}.parquet"


def card_text(splits: Sequence[Split], *, seed: int, from_a_store: bool) -> str:
    """No text from the corpus goes into the card, so nothing needs escaping."""
    files = {
        table: {s.name: table_file(table, s.name) for s in splits if table in s.tables}
        for table in SCHEMAS
    }
    source = Path(__file__).with_name("card.md.jinja").read_text("utf-8")
    template = Template(source, trim_blocks=True, undefined=StrictUndefined)
    text: str = template.render(
        mark=MARK,
        version=metadata.version("smallprint"),
        seed=seed,
        files={table: paths for table, paths in files.items() if paths},
        splits=[split.name for split in splits],
        sizes=_side_by_side([_sizes(split) for split in splits]),
        labels=_side_by_side([_labels(split) for split in splits], sort=True),
        with_text=bool(files[TEXTS]),
        present_day=any(
            row["source"] == PRESENT_DAY for s in splits for row in s.tables.get(SPANS, ())
        ),
        from_a_store=from_a_store,
        credit=CREDIT,
        licence=LICENCE,
        max_quote_chars=f"{MAX_QUOTE_CHARS:,}",
        max_quoted_share=f"{MAX_QUOTED_SHARE:.0%}",
        max_share_for_unread=f"{MAX_SHARE_FOR_UNREAD:.0%}",
    )
    return text + "\n"


def _sizes(split: Split) -> Counter[str]:
    rows = [row for table in split.tables.values() for row in table]
    return Counter(
        {
            "Services": len({row["service_id"] for row in rows} - {None}),
            "Documents": len({row["document_id"] for row in rows} - {None}),
            "Cases": len({row["case_id"] for row in rows if "case_id" in row}),
            **{f"Rows of `{name}`": len(table) for name, table in split.tables.items()},
            "Spans withheld, to quote less": split.withheld,
            **{f"Rows of `{name}` left out as repeats": n for name, n in split.repeated.items()},
        }
    )


def _labels(split: Split) -> Counter[str]:
    return Counter(
        f"`{table}` | {row['labelled_by']} | {row.get('kind', '')} | {str(row['label']).lower()}"
        for table in (SPANS, DOCUMENTS)
        for row in split.tables.get(table, ())
    )


def _side_by_side(counts: Sequence[Counter[str]], *, sort: bool = False) -> list[str]:
    """Return the lines of a Markdown table with a column for each split."""
    names = list(dict.fromkeys(name for each in counts for name in each))
    return [
        f"| {name} | {' | '.join(f'{each[name]:,}' for each in counts)} |"
        for name in (sorted(names) if sort else names)
    ]
