"""Write the dataset's folder. An earlier one is replaced only once the new one is complete."""

import os
from collections.abc import Sequence
from pathlib import Path

import pyarrow as pa
from pyarrow import parquet

from smallprint.batching import Track
from smallprint.cases import Catalogue
from smallprint.corpus.writing import is_export
from smallprint.errors import CorpusError
from smallprint.files import scratch_folder
from smallprint.training.publishing.card import CARD, MARK, card_text, table_file
from smallprint.training.publishing.splits import SPLITS, Split, build_splits
from smallprint.training.publishing.tables import SCHEMAS, SMALLPRINT
from smallprint.training.recipe import Recipe

_OUR_PATHS = {CARD, *SCHEMAS, *(table_file(table, split) for table in SCHEMAS for split in SPLITS)}
# File managers leave these in any folder that they show.
_LITTER = (".DS_Store", "Thumbs.db")


def write_dataset(
    corpora: Sequence[Path],
    out: Path,
    recipe: Recipe,
    catalogue: Catalogue,
    track: Track,
    *,
    with_text: bool = False,
) -> list[Split]:
    out = out.resolve()
    _require_replaceable(out)
    splits = build_splits(corpora, recipe, catalogue, track, with_text=with_text)
    sources = {row["source"] for split in splits for rows in split.tables.values() for row in rows}
    if sources <= {SMALLPRINT}:
        raise CorpusError(
            f"{corpora[0]} has no decided Point or judgment on English text for a live Case, "
            "so there is no dataset to write."
        )
    card = card_text(splits, seed=recipe.seed, from_a_store=any(map(is_export, corpora)))
    out.parent.mkdir(parents=True, exist_ok=True)
    with scratch_folder(out.parent) as scratch:
        _write(scratch / "new", splits, card)
        # Building takes a while, and somebody may have put a file there meanwhile.
        _require_replaceable(out)
        if out.exists():
            out.rename(scratch / "old")
        (scratch / "new").rename(out)
    return splits


def _write(folder: Path, splits: Sequence[Split], card: str) -> None:
    for split in splits:
        for table, rows in split.tables.items():
            path = folder / table_file(table, split.name)
            path.parent.mkdir(parents=True, exist_ok=True)
            parquet.write_table(
                pa.Table.from_pylist(rows, SCHEMAS[table]), path, compression="zstd"
            )
    (folder / CARD).write_bytes(card.encode())


def _require_replaceable(folder: Path) -> None:
    if os.path.ismount(folder) or Path.cwd().is_relative_to(folder):
        raise CorpusError(
            f"{folder} is in use as a mount point or the current folder, so it cannot be replaced "
            "in one step. Name a new folder inside it."
        )
    card = folder / CARD
    ours = _OUR_PATHS if card.is_file() and MARK.encode() in card.read_bytes() else set()
    for path in folder.rglob("*"):
        if path.name not in _LITTER and (name := path.relative_to(folder).as_posix()) not in ours:
            raise CorpusError(
                f"{folder} holds {name}, which `smallprint dataset` did not write. "
                "Choose a new folder."
            )
