"""Work out what changes of text did to Services' Cases, for their histories."""

from collections.abc import Iterator

from smallprint.analysis.changes import compare
from smallprint.analysis.engine import Engine
from smallprint.store.changes import next_comparison, save_change, uncompared
from smallprint.store.models import Change
from smallprint.text.reading import read_text


def compare_waiting(engine: Engine) -> Iterator[Change]:
    for service in dict.fromkeys(uncompared().values_list("document__service", flat=True)):
        while comparison := next_comparison(service):
            old, new = (
                [read_text(text, "") for text in side]
                for side in (comparison.before, comparison.after)
            )
            before, after = engine.examine(old), engine.examine(new)
            # An imported text may be a bot wall, which has neither lost nor gained a clause.
            pairs = zip(before.documents, after.documents, strict=True)
            read = [index for index, (a, b) in enumerate(pairs) if a.status == b.status == "ok"]
            if len(read) < len(old):
                before, after = (engine.examine([side[i] for i in read]) for side in (old, new))
            if change := save_change(comparison, compare(engine, before, after)):
                yield change
