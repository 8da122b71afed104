"""Options and checks that several commands share."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from smallprint.analysis.questions.question import Question, QuestionError
from smallprint.cli.console import tell
from smallprint.errors import SmallprintError
from smallprint.model.names import find_model
from smallprint.model.runtime import Device

if TYPE_CHECKING:
    from smallprint.fetching.sources import Reader, Reading

Sources = Annotated[
    list[str],
    typer.Argument(
        metavar="SOURCE",
        help="Text, HTML, PDF, DOCX, ODT or RTF files, URLs, a domain, or - for standard input.",
    ),
]
ModelFolder = Annotated[
    list[Path] | None,
    typer.Option(
        "--model",
        metavar="MODEL",
        parser=find_model,
        help="A model folder, or a Hugging Face repository as owner/name[@revision], to use "
        "instead of the default for its languages. Repeatable.",
    ),
]
OnDevice = Annotated[
    Device, typer.Option("--device", help="Where the model runs. cuda needs onnxruntime-gpu.")
]
FirstPass = Annotated[
    bool,
    typer.Option(
        "--first-pass/--no-first-pass", help="Skip sentences that bear on no Case, for speed."
    ),
]
AllCases = Annotated[
    bool,
    typer.Option("--all", help="Give every Case's best span, even if not found or experimental."),
]
QuestionsFile = Annotated[
    Path | None,
    typer.Option(
        "--questions", metavar="FILE", help="Answer your own Questions, from a TOML file."
    ),
]
Unsure = Annotated[
    bool, typer.Option("--unsure", help="Also list what was found but is too unsure to show.")
]
WithText = Annotated[bool, typer.Option("--with-text", help="Add each document's text to JSON.")]
TextOrJson = Annotated[Literal["text", "json"], typer.Option("--format", help="The output format.")]
Jobs = Annotated[
    int | None,
    typer.Option("--jobs", min=1, max=256, metavar="N", help="The cores to use; all by default."),
]
Render = Annotated[
    bool, typer.Option("--render", help="Load web pages in Chromium. Needs the extra [browser].")
]
PublicOnly = Annotated[
    bool, typer.Option("--public-only", help="Fetch only from public http(s) addresses.")
]
CorpusFolders = Annotated[
    list[Path],
    typer.Argument(
        metavar="CORPUS",
        exists=True,
        file_okay=False,
        help="A corpus folder, and any folders of present-day policies.",
    ),
]
CorpusFolder = Annotated[
    Path, typer.Argument(metavar="CORPUS", exists=True, file_okay=False, help="A corpus folder.")
]


def reader(*, render: bool, public_only: bool) -> "Reader":
    from smallprint.fetching.sources import Reader

    if render and public_only:
        raise typer.BadParameter("--public-only cannot guard a browser, so it excludes --render.")
    return Reader(render=render, public_only=public_only)


def questions_in(file: Path | None) -> tuple[Question, ...] | None:
    """Return the Questions of `--questions`, in the form that `Engine.report` takes."""
    if file is None:
        return None
    from smallprint.analysis.questions.file import read_questions

    try:
        return read_questions(file)
    except QuestionError as error:
        raise typer.BadParameter(str(error), param_hint="--questions") from error


def read_sources(sources: list[str], *, render: bool, public_only: bool) -> list["Reading"]:
    from smallprint.fetching.sources import STANDARD_INPUT, Reading
    from smallprint.text.reading import load_stream, read_content

    def standard_input() -> list[Reading]:
        if sys.stdin.isatty():
            tell("Paste the policy, then press Ctrl-D (on Windows, Ctrl-Z and Enter).")
        content = load_stream(sys.stdin.buffer, STANDARD_INPUT)
        return [Reading(read_content(content, STANDARD_INPUT), content)]

    if sources.count(STANDARD_INPUT) > 1:
        raise typer.BadParameter("standard input (-) can be read only once.")
    with reader(render=render, public_only=public_only) as opened:
        return [
            reading
            for source in sources
            for reading in (standard_input() if source == STANDARD_INPUT else opened.read(source))
        ]


@contextmanager
def the_store(*, web: bool = False) -> Iterator[None]:
    """Open the store. Its modules can be imported only inside this block."""
    from smallprint.store.opening import explaining_errors, open_store

    if web:
        from smallprint.web.settings import open_web_store

        open_web_store()
    else:
        open_store()
    with explaining_errors():
        yield


def require_train_extra(command: str, *modules: str) -> None:
    require_extra("train", f"`smallprint {command}`", *modules)


def require_extra(extra: str, feature: str, *modules: str) -> None:
    # Check `origin` too: a plain folder with a module's name, such as the one that wandb logs to,
    # has a spec but no origin.
    if not all((spec := find_spec(module)) and spec.origin for module in modules):
        raise SmallprintError(
            f"{feature} needs the extra [{extra}]. "
            f"In Smallprint's folder, run: pip install -c constraints.txt '.[{extra}]'"
        )
