"""Settle what one of a service's documents says against what another does."""

from collections.abc import Sequence

from smallprint.analysis.facts.practices.ai_training import outweighed_positions
from smallprint.report import Fact


def reconciled(facts: Sequence[Fact]) -> list[Fact]:
    """Terms often grant a licence to train, while the privacy policy offers the opt-out."""
    outweighed = outweighed_positions({fact.value for fact in facts if fact.kind == "ai_training"})
    return [fact for fact in facts if fact.kind != "ai_training" or fact.value not in outweighed]
