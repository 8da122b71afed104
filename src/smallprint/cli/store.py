"""`smallprint import`, `smallprint export` and `smallprint demo`."""

from pathlib import Path
from typing import Annotated

import typer

from smallprint.cli.archive import import_archive
from smallprint.cli.batch import run
from smallprint.cli.console import tally, tell
from smallprint.cli.options import Jobs, ModelFolder, the_store
from smallprint.cli.triage import triage


def import_(
    path: Annotated[
        Path,
        typer.Argument(
            metavar="PATH",
            exists=True,
            help="A corpus folder, an export, SQL dumps, a clone of an Open Terms Archive versions "
            "repository, or a rank,domain .csv or .tsv, which may be zipped.",
        ),
    ],
    services: Annotated[
        list[str] | None,
        typer.Option(
            "--service", metavar="NAME", help="Import only this service of an archive. Repeatable."
        ),
    ] = None,
    jobs: Jobs = None,
    model: ModelFolder = None,
) -> None:
    """Merge a corpus, ToS;DR's SQL dumps, an archive of versions or site ranks into the store."""
    is_archive = _is_archive(path)
    if services and not is_archive:
        raise typer.BadParameter("--service is only for a clone of an archive.")
    with the_store():
        from smallprint.store.review.statistics import note_today
        from smallprint.store.transfer import ranks

        if is_archive:
            import_archive(path, services or (), model, jobs)
        elif path.is_file() and path.name.lower().endswith(ranks.SUFFIXES):
            ranked, total = ranks.import_ranks(path)
            tell(f"Services with a rank: {ranked:,} of {total:,}.")
        else:
            _import_corpus(path)
        note_today()


def _is_corpus(path: Path) -> bool:
    from smallprint.corpus.tables import find_table

    return path.is_dir() and any(find_table(path, table) for table in ("services", "points"))


def _is_archive(path: Path) -> bool:
    """A corpus or dumps may be kept in a git repository too."""
    from smallprint.corpus.archive import looks_like_archive

    dumps = ("*.sql", "*.sql.gz", "*.dump", "*.dump.gz", "*.backup", "*.backup.gz", "toc.dat")
    if _is_corpus(path) or not looks_like_archive(path):
        return False
    return not any(file.is_file() for pattern in dumps for file in path.glob(pattern))


def _import_corpus(path: Path) -> None:
    from smallprint.store.models import Document
    from smallprint.store.quote_contexts import save_contexts
    from smallprint.store.transfer.folder import import_folder, import_tables
    from smallprint.tosdr.dumps import open_dump

    if _is_corpus(path):
        outcomes = import_folder(path)
    else:
        with open_dump(path) as rows_of:
            outcomes = import_tables(rows_of)
    for table, counts in outcomes.items():
        tell(f"{table.capitalize()}: {tally(counts)}.")
    save_contexts(Document.objects.all())


def export(
    folder: Annotated[
        Path,
        typer.Argument(metavar="DIR", file_okay=False, help="A new folder, or an earlier export."),
    ],
) -> None:
    """Write the store as a credited corpus folder, which `train` and `import` read."""
    from smallprint.corpus.writing import LEFT_OUT

    with the_store():
        from smallprint.store.transfer.folder import export_folder

        sizes = export_folder(folder)
    written = tally(sizes) if any(sizes.values()) else "an export of an empty store"
    tell(f"Wrote {written} to {folder}.")
    tell(f"An export is not a backup. It leaves out {LEFT_OUT}.")
    tell("To keep or move the whole store, use `smallprint backup` and `smallprint restore`.")


def demo(jobs: Jobs = None, model: ModelFolder = None) -> None:
    """Fill an empty store with invented services, and queue their Points for review."""
    with the_store():
        from smallprint.jobs.samples import add_samples

        added = add_samples()
    tell(f"Sample services added: {added}." if added else "The sample services are already here.")
    run(jobs=jobs, model=model)
    triage(limit=0, jobs=jobs, model=model)
    tell("Next, make an account with `smallprint user add NAME`, then start `smallprint serve`.")
