"""The rules of `--fail-on` for `diff` and `refresh`, which apply to what a change brought."""

import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass

from smallprint.analysis.diff import Changes
from smallprint.gating.rules import Rules, parse_rules
from smallprint.grading import LETTERS
from smallprint.render.edits import counted
from smallprint.render.outline import quoted

_ANY_EDIT = "change"


@dataclass(frozen=True)
class ChangeRules:
    gains: Rules
    any_edit: bool

    def failures(self, changes: Changes) -> Iterator[str]:
        for finding in changes.gained:
            if finding.rating in self.gains.ratings or finding.case_id in self.gains.cases:
                case = f"{finding.title} [Case {finding.case_id}, {finding.level}]"
                yield f"Gained: {finding.rating}: {case} {quoted(finding)}"
        old, new = changes.grade.old.letter, changes.grade.new.letter
        # No grade passes every rule, so any letter is worse than none.
        is_worse = new and (not old or LETTERS.index(new) > LETTERS.index(old))
        if is_worse and self.gains.fail_grade(changes.grade.new):
            yield (
                f"The provisional grade was {old or 'none'} and is now {new}, "
                "which --fail-on does not allow."
            )
        if self.any_edit and changes.edit_count:
            yield f"{counted(changes.edit_count, 'edit')}, which --fail-on change does not allow."


def parse_change_rules(typed: Iterable[str], compared: Collection[int]) -> ChangeRules:
    """Raise `ValueError` for a rule that is unknown, or that could never be hit."""
    words = [word for rules in typed for word in re.split(r"[\s,]+", rules.strip(" ,"))]
    others = [word for word in words if word.lower() != _ANY_EDIT]
    for word in others:
        try:
            parse_rules([word], compared)
        except ValueError:
            raise ValueError(
                f"{word!r} is not `change`, a rating (blocker, bad, neutral), a grade (A to E), or "
                "the id of a Case that is checked and not experimental. See `smallprint cases`."
            ) from None
    return ChangeRules(parse_rules(others, compared), any_edit=len(others) < len(words))
