"""Settle what one of a service's documents says against what another does."""

from collections.abc import Sequence, Set

from smallprint.analysis.facts.practices.ai_training import outweighed_positions
from smallprint.report import Fact


def reconciled(facts: Sequence[Fact]) -> list[Fact]:
    """Drop each Fact that another shows to be only a part of the truth.

    Terms often grant a licence to train, while the privacy policy offers the opt-out. One product's
    notice can deny collecting what the main policy collects.
    """
    positions = {fact.value for fact in facts if fact.kind == "ai_training"}
    outweighed: dict[str, Set[str | int]] = {
        "ai_training": outweighed_positions(positions),
        "data_not_collected": {fact.value for fact in facts if fact.kind == "data_collected"},
    }
    return [fact for fact in facts if fact.value not in outweighed.get(fact.kind, ())]
