"""What the commands that can bring a new text say about it."""

from pathlib import Path

from smallprint.cli.console import tell, write_lines


def summarise_changes(
    model: Path | None = None, jobs: int | None = None, *, in_full: bool = True
) -> None:
    """Needs the store open. The model is loaded only if a text has changed."""
    from smallprint.analysis.engine import Engine
    from smallprint.jobs.comparing import compare_waiting
    from smallprint.render.changes import change_lines, summary
    from smallprint.store.changes import changes_of, uncompared

    if not uncompared().exists():
        return
    for change in compare_waiting(Engine(model, jobs, remember=True)):
        name, changes = change.service.name, changes_of(change)
        if in_full:
            first, *rest = change_lines(changes)
            write_lines([f"{name}: {first}", *rest, ""])
        elif changes:
            tell(f"{name}: {summary(changes)}")
