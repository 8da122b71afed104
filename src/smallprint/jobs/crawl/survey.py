"""How to search a site, and what was learnt. Both travel to and from workers as JSON."""

from dataclasses import dataclass, field

from smallprint.fetching.validators import Validators
from smallprint.store.models import Outcome


@dataclass(frozen=True, slots=True)
class Options:
    """`languages` are the codes of those that the models can read."""

    public_only: bool
    languages: tuple[str, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class FoundPolicy:
    """`url` is the page to read again. `final_url` differs if a frame or file holds the text."""

    kind: str
    url: str
    final_url: str
    text: str = field(repr=False)
    extractor: str | None
    original: bytes | None = field(repr=False)
    validators: Validators | None


@dataclass(frozen=True, slots=True)
class Survey:
    """A site with `policies` has the outcome that it would get as a new Service.

    `moved_to` is the other site that its home page redirects to. `stay_away` is the wait that it
    asked for, in seconds.
    """

    site: str
    outcome: Outcome
    cause: str = ""
    policies: tuple[FoundPolicy, ...] = ()
    moved_to: str | None = None
    stay_away: float = 0
