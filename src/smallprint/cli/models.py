"""`smallprint cases` and `smallprint prepare`."""

from typing import Annotated, Any

import typer

from smallprint.cases import RATINGS_WORST_FIRST, load_catalogue
from smallprint.cli.console import results_console, tell, write_json
from smallprint.cli.options import ModelFolder, OnDevice, TextOrJson
from smallprint.model.runtime import Runtime


def cases(
    output_format: TextOrJson = "text",
    model: ModelFolder = None,
    language: Annotated[
        str, typer.Option(metavar="CODE", help="Give the quality in this language, such as fr.")
    ] = "en",
) -> None:
    """List the Cases, with the model's measured quality on each."""
    import msgspec

    from smallprint.model.selection import Models

    models, language = Models(model), language.strip().lower()
    if language not in models:
        raise typer.BadParameter(
            f"no model reads {language!r}. Choose from {', '.join(models)}.",
            param_hint="--language",
        )
    own = models[language].manifest.language(language)
    if own.experimental:
        tell("This language is experimental, so its findings do not count toward a grade.")
    checked = own.cases
    calibrations = {case.id: msgspec.to_builtins(case) for case in checked}
    showable = {case.id for case in checked if case.can_be_shown}
    rows = [
        {
            "case_id": case.id,
            "title": case.title,
            "explanation": case.explanation,
            "topic_id": case.topic_id,
            "topic": case.topic,
            "rating": case.rating,
            "weight": case.weight,
            "checked": case.id in calibrations,
            "can_be_shown": case.id in showable,
            **{
                key: calibrations.get(case.id, {}).get(key)
                for key in (
                    "experimental",
                    "threshold",
                    "likely",
                    "strong",
                    "shown_from",
                    "quality",
                )
            },
        }
        for case in sorted(
            load_catalogue().values(), key=lambda c: RATINGS_WORST_FIRST.index(c.rating)
        )
    ]
    if output_format == "json":
        write_json(rows)
        return
    heading = f"{'Id':>3}  {'Rating':7}  Prec.  Rec.  F1.5  {'Measured on':15}  Case"
    console = results_console()
    console.print(heading, style="bold", soft_wrap=True)
    console.print("\n".join(map(_case_line, rows)), soft_wrap=True)


def _case_line(row: dict[str, Any]) -> str:
    figures = ""
    if quality := row["quality"]:
        figures = "  ".join(f"{quality[key]:4.2f}" for key in ("precision", "recall", "f1.5"))
        figures += f"  {quality['positives']} {quality['basis']}"
    note = " (experimental)" if row["experimental"] else "" if row["checked"] else " (not checked)"
    note = note or ("" if row["can_be_shown"] else " (found, but never shown)")
    return f"{row['case_id']:3}  {row['rating']:7}   {figures:33}  {row['title']}{note}"


def prepare(
    model: ModelFolder = None,
    device: OnDevice = "cpu",
    all_languages: Annotated[
        bool,
        typer.Option(
            "--all-languages", help="Also fetch the model for other languages, which is 480 MB."
        ),
    ] = False,
) -> None:
    """Fetch and build the model now, so that it works offline afterwards."""
    from smallprint.analysis.engine import Engine
    from smallprint.text.language import ENGLISH

    engine = Engine(model, runtime=Runtime(device))
    languages = list(engine.models) if all_languages else [ENGLISH, *engine.models.given_languages]
    for language in languages:
        engine.load(language)
    engine.load_answerer()
    for version in dict.fromkeys(engine.models[language].version for language in languages):
        tell(f"Model {version} is ready, and needs no network from now on.")
