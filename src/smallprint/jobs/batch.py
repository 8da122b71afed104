"""The batch run in one process: examine what has no Record, and queue Points."""

import logging
from collections import Counter
from collections.abc import Iterable, Iterator

from smallprint.analysis.engine import Engine
from smallprint.batching import in_order
from smallprint.errors import ModelError
from smallprint.jobs.facts import facts_of
from smallprint.report import Fact
from smallprint.store.facts import save_facts
from smallprint.store.planning import Scopes
from smallprint.store.recording import Assignment, Examined, assign, save, save_failure
from smallprint.text.reading import read_text

FACTS_ONLY = "read for Facts only"
_log = logging.getLogger(__name__)

# All that was found, or only the Facts if nothing else was lacking, or the words of an error.
Result = Examined | tuple[Fact, ...] | str


def engine_scope(engine: Engine) -> Scopes:
    return Scopes(engine)


def run_locally(engine: Engine, scopes: Scopes, documents: Iterable[int]) -> Iterator[Counter[str]]:
    """Yield each Document's counts as it is saved. Only the calling thread uses the store."""

    def work(assignment: Assignment | None) -> tuple[Assignment, Result] | None:
        return (assignment, examine(engine, assignment)) if assignment else None

    assignments = (assign(document, scopes) for document in documents)
    for done in in_order(work, assignments, engine.documents_at_once):
        yield record(done[0], scopes, done[1]) if done else Counter()


def examine(engine: Engine, assignment: Assignment) -> Result:
    """Return what was found, or the error as a string so that one Document cannot stop the run."""
    try:
        if assignment.plan.facts_only:
            return facts_of(assignment.text)
        document = read_text(assignment.text, str(assignment.public_id))
        report = engine.report([document], all_cases=True, off_limits=[assignment.off_limits])
        if not (cases := [c for c in assignment.off_limits if (c, "") in assignment.plan.wanted]):
            return Examined(report, ())
        unbarred = engine.search([engine.screen(document)], cases=cases)
        return Examined(report, engine.assemble(unbarred, all_cases=True, cases=cases).findings)
    except ModelError:
        raise
    except Exception as error:
        return repr(error)


def record(assignment: Assignment, scopes: Scopes, result: Result) -> Counter[str]:
    if isinstance(result, Examined):
        if (document := result.report.documents[0]).status == "model_unavailable":
            _log.warning("Document %d must wait. %s", assignment.public_id, document.message)
        return save(assignment, scopes, result)
    if isinstance(result, tuple):
        save_facts(assignment.plan.version, result)
        return Counter([FACTS_ONLY])
    _log.warning("Document %d failed: %s", assignment.public_id, result)
    return save_failure(assignment.plan, scopes, result)
