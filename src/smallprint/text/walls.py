"""Tell a bot wall that explains itself at length, and so uses many of a policy's terms."""

from smallprint.text import genre
from smallprint.text.content import RefusedError
from smallprint.text.languages import phrases

_LONGEST_WALL, _OPENING_LINES = 6_000, 3
_ENOUGH_SIGNS, _ENOUGH_UNDER_A_TITLE = 3, 5
# A wall speaks of the visit that is under way, which a policy never does.
_THIS_VISIT = [phrases(f"walls.{key}") for key in ("task", "cause", "way_on")]
_BOTS = phrases("walls.bots")
_OTHER_SIGNS = [
    _BOTS,
    *(phrases(f"walls.{key}") for key in ("software", "contact", "retry", "reference", "apology")),
]


def refuse_wordy_walls(text: str, language: str, *, has_challenge: bool = False) -> None:
    """`has_challenge` means that the page has a captcha, as a real policy's contact form may."""
    if len(text) > _LONGEST_WALL:
        return
    words = genre.plain(" ".join(text.split()))
    stated = genre.without_suppositions(words, language)
    this_visit = sum(bool(sign[language].search(stated)) for sign in _THIS_VISIT)
    if not (this_visit or has_challenge):
        return
    signs = this_visit + sum(bool(sign[language].search(words)) for sign in _OTHER_SIGNS)
    opening = [line for line in text.splitlines() if line.strip()][:_OPENING_LINES]
    titled = any(genre.is_a_policy_title(line, language) for line in opening)
    if titled or genre.names_itself(words, language):
        is_wall = this_visit > 1 and signs + has_challenge >= _ENOUGH_UNDER_A_TITLE
    elif has_challenge:
        is_wall = bool(this_visit) or signs >= _ENOUGH_SIGNS
    else:
        is_wall = signs >= _ENOUGH_SIGNS and (
            this_visit > 1 or _BOTS[language].search(words) is not None
        )
    if is_wall:
        raise RefusedError("blocked", genre.BLOCKED)
