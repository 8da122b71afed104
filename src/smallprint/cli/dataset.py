"""`smallprint dataset`."""

from pathlib import Path
from typing import Annotated

import typer

from smallprint.cases import load_catalogue
from smallprint.cli.console import tally, tell, track
from smallprint.cli.options import CorpusFolders, require_extra
from smallprint.cli.train import RecipeFile


def dataset(
    corpora: CorpusFolders,
    out: Annotated[
        Path,
        typer.Option(metavar="DIR", file_okay=False, help="A new folder, or an earlier dataset."),
    ],
    with_text: Annotated[
        bool, typer.Option("--with-text", help="Add the publishers' whole texts.")
    ] = False,
    recipe_file: RecipeFile = None,
) -> None:
    """Write the span and document datasets as Parquet."""
    require_extra("dataset", "`smallprint dataset`", "pyarrow")
    from smallprint.training.publishing.folder import write_dataset
    from smallprint.training.recipe import load_recipe

    recipe = load_recipe(recipe_file)
    splits = write_dataset(corpora, out, recipe, load_catalogue(), track, with_text=with_text)
    tell(f"Wrote the dataset and its card to {out}. Its rows:")
    for split in splits:
        sizes = {f"in {table}": len(rows) for table, rows in split.tables.items()}
        tell(f"  {split.name}: {tally(sizes)}")
