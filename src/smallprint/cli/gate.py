"""The part of `smallprint analyze` that `--fail-on` adds."""

from collections.abc import Sequence
from pathlib import Path

import typer

from smallprint.analysis.engine import Engine
from smallprint.analysis.evidence import Evidence
from smallprint.analysis.questions.question import Question
from smallprint.cli.console import tell
from smallprint.fetching.sources import Reading
from smallprint.gating.accepted import accept, read_accepted, unaccepted
from smallprint.gating.lines import breach_lines
from smallprint.gating.rules import parse_rules
from smallprint.render.certainty import grade_words
from smallprint.report import Grade


class Gate:
    def __init__(
        self,
        engine: Engine,
        rules: Sequence[str],
        accepted: Path | None,
        accepting: bool,
        questions: Sequence[Question],
    ) -> None:
        try:
            self._rules = parse_rules(rules, engine.covered(all_cases=True), questions)
        except ValueError as error:
            raise typer.BadParameter(str(error), param_hint="--fail-on") from error
        self._engine, self._accept_into = engine, accepted if accepting else None
        creating = accepting and accepted and not accepted.exists()
        self._entries = read_accepted(accepted) if accepted and not creating else []

    def failures(self, readings: Sequence[Reading], evidence: Evidence, grade: Grade) -> list[str]:
        every = self._rules.breaches(self._engine, evidence)
        breaches = unaccepted(every, self._entries)
        if self._accept_into:
            accept(self._accept_into, self._entries, breaches)
            tell(f"Passages added to {self._accept_into}: {len(breaches)}.")
            breaches = []
        tell(f"Passages that fail: {len(breaches)}. Accepted: {len(every) - len(breaches)}.")
        for warning in self._rules.unchecked(self._engine.languages_read(evidence.languages)):
            tell(warning)
        lines = list(breach_lines(breaches, readings))
        if self._rules.fail_grade(grade):
            lines.append(
                f"The provisional grade is {grade_words(grade)}, which --fail-on does not allow."
            )
        return lines
