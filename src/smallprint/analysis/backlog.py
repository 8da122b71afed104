"""Group one service's pending claims by Case, and order the groups by what they could change."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from smallprint.analysis.leverage import grade_chances

# A position is minus the chance of changing the grade. Claims that have none start from these.
_NO_EFFECT, _DUPLICATES = 1.0, 3.0


@dataclass(frozen=True)
class Claim:
    """A pending or approved Point, by its key."""

    key: int
    case: int | None
    rating: str
    approved: bool = False
    approval_chance: float = 0.5


@dataclass(frozen=True)
class Placing:
    key: int
    position: float
    chance: float = 0.0
    duplicate_of: int | None = None


def place_claims(claims: Sequence[Claim]) -> Iterator[Placing]:
    """Place each pending claim. A Case is led by its approved one, or else by its likeliest."""
    leaders: dict[int, Claim] = {}
    for claim in sorted(claims, key=lambda c: (not c.approved, -c.approval_chance, c.key)):
        leader = leaders.setdefault(claim.case or -claim.key, claim)
        if leader is not claim and not claim.approved:
            position = _DUPLICATES + 1 - claim.approval_chance
            yield Placing(claim.key, position, duplicate_of=leader.key)
    fresh = [claim for claim in leaders.values() if not claim.approved]
    approved = Counter(claim.rating for claim in claims if claim.approved)
    chances = grade_chances(approved, [(claim.rating, claim.approval_chance) for claim in fresh])
    for claim, chance in zip(fresh, chances.round(9).tolist(), strict=True):
        yield Placing(claim.key, -chance, chance) if chance > 0 else without_effect(claim)


def without_effect(claim: Claim) -> Placing:
    return Placing(claim.key, _NO_EFFECT + 1 - claim.approval_chance)
