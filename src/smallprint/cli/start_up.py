"""Keep the garbage collector off the many objects that imports make, which all stay in use."""

import gc
from collections.abc import Sequence

# Start-up is much of these commands' time. Each calls `end_start_up` before it reads a document.
_QUICK_COMMANDS = ("analyze", "scan")


def begin_start_up(arguments: Sequence[str]) -> None:
    if arguments and arguments[0] in _QUICK_COMMANDS:
        gc.disable()


def end_start_up() -> None:
    """Collect garbage again, but only among newer objects. That shortens the exit as well."""
    if not gc.isenabled():
        gc.freeze()
        gc.enable()
