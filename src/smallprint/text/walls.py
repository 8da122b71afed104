"""Tell a bot wall that explains itself at length, and so uses many of a policy's terms."""

from smallprint.text import genre
from smallprint.text.content import RefusedError
from smallprint.text.genre import any_of

_LONGEST_WALL, _OPENING_LINES = 6_000, 3
_ENOUGH_SIGNS, _ENOUGH_UNDER_A_TITLE = 3, 5
# A wall speaks of the visit that is under way, which a policy never does.
_THIS_VISIT = [
    any_of(
        r"(?:tick|check|click|press|hold|solve|complete|drag|slide|pass|finish) (?:\w+ ){0,3}"
        r"(?:box|checkbox|puzzle|challenge|captcha|check|slider|verification|test)\b",
        r"(?:verify|confirm|prove|show|check|sure|know)\w* (?:us )?(?:that )?you(?:'re| are) "
        r"(?:not )?(?:an? )?(?:human|robot|bot|real|person)",
    ),
    any_of(
        r"(?:your|this) (?:\w+ )?(?:visit|request|browser|connection|address|ip|network|activity"
        r"|traffic|access|session|device)s? (?:\w+ ){0,4}(?:set off|triggered|tripped|looks?|looked"
        r"|seems?|appears?|resembles?|blocked|flagged|stopped|paused|restricted|denied|limited)\b",
        r"(?:we|systems?|firewall)(?:'ve| have| has)? (?:\w+ )?(?:detected|noticed|blocked|flagged"
        r"|paused|stopped|restricted|received too many)\b|made us think",
        r"why (?:am i|have i been|was i|did this|is this)|you(?:'re| are) seeing this",
        r"you(?:'ve| have) been (?:\w+ )?(?:rate.limited|blocked|flagged)|this visit\b",
    ),
    any_of(
        r"(?:carry on|continue|proceed|taken|sent|redirected|back) (?:\w+ )?to (?:the|your|our) "
        r"(?:\w+ )?(?:site|website|page)|(?:regain|restore) (?:your )?access|let you (?:in|through)"
        r"|(?:checking|verifying) your (?:browser|connection|device)",
    ),
]
_BOTS = any_of(
    r"(?:ro)?bots?\b|automat(?:ed|ic) (?:\w+ )?(?:traffic|request|access|defen|tool|abuse|program)",
    r"(?:unusual|suspicious) (?:\w+ )?(?:traffic|activity|requests)|firewall|ddos|scrap(?:er|ing)",
    r"too many requests|security (?:service|system|check)|humans?\b|real people",
    r"(?:real|from a|recogni[sz]\w+ a) person|our (?:\w+ )?defen[cs]es",
)
_OTHER_SIGNS = [
    _BOTS,
    any_of(r"vpn\b|proxy\b|ad\w*[ -]?block|extensions?\b|plug-?ins?\b|javascript"),
    any_of(r"contact (?:\w+ )?(?:support|administrator|owner) (?:\w+ )?(?:with|quoting|includ)"),
    any_of(r"try (?:\w+ )?again|reload|refresh (?:the|this)|(?:wait|takes?) (?:\w+ )?a (?:few|mo)"),
    any_of(r"(?:reference|incident|ray|request|support|block|event) (?:id|number|code|#)"),
    any_of(r"sorry|apologi[sz]e|inconvenience|patience|(?:by|a) mistake|in error"),
]


def refuse_wordy_walls(text: str, *, has_challenge: bool = False) -> None:
    """`has_challenge` means that the page has a captcha, as a real policy's contact form may."""
    if len(text) > _LONGEST_WALL:
        return
    words = genre.plain(" ".join(text.split()))
    stated = genre.without_suppositions(words)
    this_visit = sum(bool(sign.search(stated)) for sign in _THIS_VISIT)
    if not (this_visit or has_challenge):
        return
    signs = this_visit + sum(bool(sign.search(words)) for sign in _OTHER_SIGNS)
    opening = [line for line in text.splitlines() if line.strip()][:_OPENING_LINES]
    if any(map(genre.is_a_policy_title, opening)) or genre.names_itself(words):
        is_wall = this_visit > 1 and signs + has_challenge >= _ENOUGH_UNDER_A_TITLE
    elif has_challenge:
        is_wall = bool(this_visit) or signs >= _ENOUGH_SIGNS
    else:
        is_wall = signs >= _ENOUGH_SIGNS and (this_visit > 1 or _BOTS.search(words) is not None)
    if is_wall:
        raise RefusedError("blocked", genre.BLOCKED)
