"""Work out what each argument of `compare` names, and read it."""

import os
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import typer

from smallprint.analysis.engine import Engine
from smallprint.analysis.questions.question import Question
from smallprint.analysis.side_by_side.column import Column, column_of, with_answers
from smallprint.cli.console import tell
from smallprint.cli.options import reader, the_store
from smallprint.fetching.sources import Reader, bare_domain, names_an_address, without_password
from smallprint.render.outline import printable
from smallprint.report import Document
from smallprint.store.presence import store_exists
from smallprint.text.reading import DOCUMENT_SUFFIXES

_MOST_FILES = 50


def columns_for(
    arguments: Sequence[str],
    engine: Engine,
    questions: Sequence[Question],
    *,
    render: bool,
    public_only: bool,
) -> list[Column]:
    """A path comes before a stored service's name, and that before a domain."""
    names = _names(arguments)
    stored = _stored_columns(arguments, names, engine)
    columns = []
    with reader(render=render, public_only=public_only) as sources:
        for argument, name in zip(arguments, names, strict=True):
            if column := stored.get(name):
                columns.append(with_answers(column, questions, engine) if questions else column)
            else:
                report = engine.report(_read(argument, sources), questions=questions)
                columns.append(column_of(name, report, engine.catalogue))
    return columns


def _names(arguments: Sequence[str]) -> list[str]:
    """Name a path by its last part, unless that would give two services one name."""
    typed = [without_password(argument) for argument in arguments]
    short = [(os.path.lexists(each) and Path(each).absolute().name) or each for each in typed]
    names = [own if short.count(own) == 1 else t for own, t in zip(short, typed, strict=True)]
    uses = Counter(name.casefold() for name in names)
    return [n if uses[n.casefold()] == 1 else f"{n} ({i})" for i, n in enumerate(names, 1)]


def _stored_columns(
    arguments: Sequence[str], names: Sequence[str], engine: Engine
) -> dict[str, Column]:
    wanted = {
        name: argument
        for argument, name in zip(arguments, names, strict=True)
        if argument.strip() and "://" not in argument and not os.path.lexists(argument)
    }
    if not (wanted and store_exists()):
        return {}
    with the_store():
        from smallprint.store.naming import distinct_names, services_named
        from smallprint.store.side_by_side.column import stored_column
        from smallprint.store.writing import snapshot

        columns = {}
        with snapshot():
            for name, argument in wanted.items():
                services = services_named(argument)
                if len(services) > 1:
                    choices = " or ".join(f"“{each}”" for each in distinct_names(services))
                    raise typer.BadParameter(
                        f"several services have that name. Write {printable(choices)}."
                    )
                if services and bare_domain(argument):
                    tell(f"Taking the stored service {argument}. For its site, write {argument}/")
                if services:
                    (own,) = distinct_names(services)
                    spelling = own if own.casefold() == name.casefold() else name
                    columns[name] = stored_column(services[0], spelling, engine)
        return columns


def _read(argument: str, sources: Reader) -> list[Document]:
    if os.path.lexists(argument) and Path(argument).is_dir():
        return _read_folder(argument, sources)
    if os.path.lexists(argument) or names_an_address(argument):
        return [reading.document for reading in sources.read(argument)]
    message = "No file, folder or stored service has this name, and it is not a domain or URL."
    return [Document(source=argument, status="unreadable", message=message)]


def _read_folder(folder: str, sources: Reader) -> list[Document]:
    from smallprint.scanning.inputs import find_items
    from smallprint.scanning.tables import Columns

    items, _ = find_items([Path(folder)], Columns(), leave_out=())
    if not items:
        message = f"The folder has no file that ends in {', '.join(DOCUMENT_SUFFIXES)}."
        return [Document(source=folder, status="empty", message=message)]
    if len(items) > _MOST_FILES:
        message = f"It has {len(items):,} documents, and one service may have {_MOST_FILES}."
        return [Document(source=folder, status="too_large", message=message)]
    return [sources.read_file(item.source).document for item in items]
