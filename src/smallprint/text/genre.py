"""Tell a policy from a stand-in: a bot check, login or error page, banner or other prose."""

import re
from collections.abc import Sequence

from smallprint.text.content import RefusedError

SAVE_FROM_BROWSER = "Open the policy in your browser, save or copy it, and give that."
FIND_THE_POLICY = "Give the terms or privacy policy itself, or the site's domain to look for them."
BLOCKED = f"This is a bot check or a refusal to serve the page. {SAVE_FROM_BROWSER}"
LOGIN = "This is a login page. Sign in with your browser, save or copy the policy, and give that."
NEEDS_JAVASCRIPT = (
    "The page is empty until JavaScript fills it. Give its URL with --render, or open it in your "
    "browser, copy the text, and give that."
)
ERROR_PAGE = f"This is an error page. Check the address. {FIND_THE_POLICY}"
OTHER_PROSE = f"This does not read like terms or a privacy policy. {FIND_THE_POLICY}"
BANNER = f"This is only a cookie banner. {FIND_THE_POLICY}"

# Only a short text with few policy terms counts as a stand-in, because a real policy may quote a
# stand-in's phrases.
_STAND_IN_CHARS, _STAND_IN_TERMS = 2_500, 7
_BANNER_CHARS, _OPENING_CHARS = 450, 80
# A density is the number of matches per word of prose. The median policy's is several times as high
# as these.
_HEADED_DENSITY, _TITLED_DENSITY, _UNTITLED_DENSITY, _VOICE_DENSITY = 0.005, 0.01, 0.022, 0.006
_ENOUGH_TERMS, _SURELY_ENOUGH_TERMS = 10, 25
_TITLE_SENTENCES, _SAMPLE_CHARS, _TOO_SHORT_FOR_A_VOICE = 6, 100_000, 150
_PROSE = re.compile(r"\A(?:(?>.*?\b[a-z]+\b){3}|[^a-z]{40})", re.DOTALL)


def any_of(*phrases: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(phrases)})")


_WALL = any_of(
    r"(?:verify|verifying|confirm|prove|sure|tell|checking) (?:that |if )?you(?:'re| are) "
    r"(?:not )?(?:a )?(?:human|robot|bot|real person)",
    r"are you (?:a )?(?:human|robot|bot)\b|i'm not a robot",
    r"checking your browser|press (?:&|and) hold",
    r"checking if the site connection|review the security of your connection|just a moment\.\.",
    r"(?:detected|noticed) unusual (?:traffic|activity) from|ray id\b|incident id\b",
    r"access (?:to this \w+ (?:(?:has been|was) blocked|(?:has been|was|is) denied)|denied)",
    r"(?:403|error)\W+forbidden",
    r"you don't have permission to (?:access|view)|you(?:'ve| have) been blocked",
    r"request (?:was |has been )?(?:blocked|rejected|could not be satisfied)",
    r"complete the (?:security check|captcha|challenge)|enable javascript and cookies to",
    r"pardon our interruption|(?:^|429\W+)too many requests|verify your identity help",
    r"(?:page|site|content|website) is (?:\w+ )?(?:not |un)available in your (?:country|region)",
    r"that you are (?:attempting|trying) to access this (?:web)?site from",
    r"(?:type|enter) the characters (?:you see|shown|below)",
    r"(?:sure|verify) (?:that )?your connection is secure|enable js and disable",
)
_LOGIN = any_of(
    r"(?:log|sign) ?in (?:is required|required|to (?:continue|view|see|read)\b)",
    r"(?:logged|signed) in to (?:view|see|read) this|forgot(?:ten)? (?:your )?password\?",
    r"(?:please|^) ?(?:log|sign) ?in\b.{0,80}\b(?:e-?mail|username).{0,40}\bpassword",
    r"(?:continue|(?:log|sign) ?in) with \w+ (?:or )?(?:continue|(?:log|sign) ?in) with",
)
_SCRIPT_NOTICE = any_of(
    r"(?:need to|please|must) (?:enable|turn on|activate) (?:your )?javascript",
    r"(?:please )?turn javascript on|(?:work(?: properly)?|run) without javascript enabled",
    r"javascript (?:is|must be|needs to be) (?:required|disabled|enabled to)",
    r"javascript is not (?:available|enabled)",
    r"(?:app|application|page) (?:requires|needs) javascript|^loading\W*(?:please wait\W*)?$",
)
_ERROR = any_of(
    r"(?:error|http)\W{1,3}(?:40[04]|410|50[0-4])\b|^(?:40[04]|410|50[0-4])\b(?!\.\d)",
    r"404\W+(?:error|not found|page|oops|sorry|that)|(?:page|file|url|resource) not found",
    r"(?:page|url)\b[^.]{0,60}(?:(?:n't|not) (?:be found|exist)|not found|no longer exists)",
    r"(?:n't|not|cannot|unable to) (?:seem to )?find (?:(?:the|that|this) page|that\.|what you)",
    r"internal server error|bad gateway|gateway time-?out|^service (?:temporarily )?unavailable",
    r"an error (?:has )?occurred|something went wrong|domain (?:name )?(?:is|may be) for sale",
    r"(?:is|are|'re) (?:currently |temporarily )?(?:down for maintenance|under construction)",
    r"page (?:isn't|is not|is no longer) available|link you followed may be broken",
    r"(?:requested|this) (?:resource|content|article) (?:does not|doesn't) exist",
    r"nothing was found at|^this account has been suspended|^redirecting\b|we'll be back soon",
    r"^.{0,40}\bcoming soon\b",
)
# A policy can use a stand-in's phrases hypothetically, as in "if an error occurred" or "we may
# ...", so such clauses are ignored.
_SUPPOSING = re.compile(r"\b(?:(?<!checking )(?<!tell )if|we may|may be down)\b[^.!?]{0,200}")
_COOKIES = re.compile(r"cookie|store (?:and|or|and/or) access information", re.IGNORECASE)
_BANNER_CONTROLS = any_of(
    r"accept(?: all| (?:&|and) c)|allow all|(?:reject|decline) all|got it\b",
    r"click(?:ing)? \W?accept|accept\W+settings\W*$",
    r"(?:(?:accept|allow) cookies|accept|agree|ok|okay|decline|reject|close|dismiss|i understand"
    r"|(?:learn|read|find out) more|no thanks|cookie settings)\W*$",
    r"(?:manage|customi[sz]e) (?:your )?(?:cookie )?(?:preferences|settings|options)\W*$",
)
_BANNER_PHRASES = any_of(
    r"by (?:continuing|clicking|browsing|using (?:this|our) (?:web)?site)|if you continue",
    r"(?:best|better|great|improve your|enhance your) (?:possible )?(?:\w+ )?experience",
    r"(?:see|read|view) our (?:cookies?|privacy) (?:policy|notice)",
)
_COOKIES_FIRST = re.compile(r"^.{0,120}\b(?:uses?|using) (?:\S+ ){0,4}cookies\b")
_ADMISSION = any_of("third.part|track|advertis|sell|shar")
_POLICY_TITLE = re.compile(
    r"\W*(?:[\w&'-]+ ){0,4}(?:policy|terms of \w+|terms (?:and|&) conditions|agreement|eula"
    r"|privacy (?:notice|statement))\W*|\W*(?:privacy|terms|returns|refunds|(?:house )?rules)\W*"
)
_NAMES_ITSELF = any_of(r"this (?:\w+ )?(?:policy|agreement|notice|statement)|these terms")
# Shops, sales pages and news stories also speak of data, refunds and the law.
_SELLS_OR_REPORTS = any_of(
    r"(?:start|try) (?:\w+ ){0,2}free|add to (?:cart|basket|bag)|(?:book|request) a demo",
    r"no credit card|(?:shop|buy) now|(?:loved|trusted) by|\d+% off|free delivery",
    r"(?:he|she|spokes\w+) (?:said|added|told)|said on \w+day|people familiar with",
)
_TITLE = any_of(
    "terms|privacy|polic(?:y|ies)|agreement|legal|conditions|licen[sc]e|notice|guidelines|rules",
    "eula|disclaimer|conduct|data protection|copyright",
)
# A policy addresses its reader or binds a party. An article about a policy does neither.
_VOICE = any_of(r"(?:we|us|our|you|your|i|my|shall|must|the (?:user|customer|licensee))\b")
_POLICY_TERM = any_of(
    *r"""
    privacy\b personal(?:ly)?.(?:data|information|identif|detail) third.part terms\b(?<!in\sterms)
    polic(?:y|ies)\b agree(?!d) consent liab(?:le|ilit) warrant indemn arbitrat jurisdiction
    disclaim disclos collect(?:s|ed|ing)?\b retain retention terminat suspen(?:d|sion) refund
    cancel(?:l?ation)?\b licen[sc]e copyright infring trademark intellectual\sproperty prohibit
    unlawful illegal lawful applicable\slaw laws?\b legal(?:ly)?\b court\b dispute waive breach
    violat comply complian obligat responsib rights\b right\sto\b reserves?\sthe\sright shall\b
    hereby herein pursuant thereof gdpr ccpa dmca data\s(?:protection|controller|processor)
    your\s(?:\w+\s)?(?:data|information|account|content|name|e-?mail|device|browser|password)
    your\suse\b (?:our|the|this|these)\s(?:services?|web\s?site|site|platform|app)\b
    (?:use|uses|set|sets|no|of|party|session|tracking|essential|accept|analytics)\scookies
    ip\saddress track(?:ing|ers?)\b analytics advertis opt.(?:out|in)\b unsubscri subscription
    encrypt anonym logs\b log\sfiles users?\b affiliate unauthori[sz]ed permission permitted
    you\s(?:may|must|will|can)\s?not\b you\s(?:must|acknowledge|grant|accept|represent)\b
    we\s(?:may|never|reserve|store|share|sell|keep|process|use|delete|log|require)\b
    we\s(?:(?:do|will)\snot|don't|won't) as.is\b at\sany\stime without\s(?:\w+\s)?notice
    ads\b crash\sreports your\sphone do.not.track visitors\b
    (?:this|such|following|collect|of)\sinformation
    (?:not|are)\sallowed rules\b guidelines offensive obscen hate\sspeech permits?\b
    discretion damages\b fees?\b spam abus(?:e|ive) harass guarantee delet(?:e|ion) notif(?:y|ied)
    """.split()
)


def plain(text: str) -> str:
    return text.lower().replace("’", "'")


def refuse_stand_ins(words: str) -> None:
    """Raise if `words`, a whole document as one plain line, is a wall, an error or a banner."""
    if len(words) > _STAND_IN_CHARS:
        return
    words = plain(words)
    if is_only_a_banner(words) and not _WALL.search(words):
        raise RefusedError("not_a_policy", BANNER)
    terms = _count_terms(words)[1]
    words = without_suppositions(words)
    if terms >= _STAND_IN_TERMS:
        # A stand-in's footer may be full of legal words, but its opening still says what it is.
        refuse_walls_and_errors(words[:_OPENING_CHARS])
        return
    refuse_walls_and_errors(words)
    if _SCRIPT_NOTICE.search(words):
        raise RefusedError("needs_javascript", NEEDS_JAVASCRIPT)
    if _LOGIN.search(words):
        raise RefusedError("blocked", LOGIN)


def refuse_walls_and_errors(words: str) -> None:
    if _WALL.search(plain(words)):
        raise RefusedError("blocked", BLOCKED)
    if _ERROR.search(plain(words)):
        raise RefusedError("not_a_policy", ERROR_PAGE)


def without_suppositions(words: str) -> str:
    return _SUPPOSING.sub("", words)


def names_itself(words: str) -> bool:
    return _NAMES_ITSELF.search(words) is not None


def names_a_policy(title: str) -> bool:
    return _TITLE.search(plain(title)) is not None


def names_a_login(title: str) -> bool:
    return re.search(r"\b(?:log|sign)[ -]?(?:in|on)\b", plain(title)) is not None


def is_a_policy_title(line: str) -> bool:
    return len(line) <= _OPENING_CHARS and _POLICY_TITLE.fullmatch(plain(line)) is not None


def mentions_cookies(text: str) -> bool:
    return _COOKIES.search(text) is not None


def sounds_like_a_banner(words: str) -> bool:
    if mentions_cookies(words) and _BANNER_CONTROLS.search(words):
        return True
    return bool(_COOKIES_FIRST.search(words) and _BANNER_PHRASES.search(words))


def is_only_a_banner(words: str) -> bool:
    """Tell whether the text is just a cookie banner.

    If it has no button labels, the same phrases may instead be a clause or a short cookie policy.
    """
    if len(words) > _BANNER_CHARS or not sounds_like_a_banner(words):
        return False
    is_clause = ". " not in words and _ADMISSION.search(words)
    return bool(_BANNER_CONTROLS.search(words)) or not (is_clause or names_itself(words))


def reads_like_a_policy(sentences: Sequence[str], *, titled: bool = False) -> bool:
    """Judge by how often policy terms occur: policies of any length or tone use them heavily."""
    # Only prose is counted, because menus and footers name policies on every kind of page.
    prose = plain(" ".join(filter(_PROSE.search, sentences))[:_SAMPLE_CHARS])
    uses, distinct = _count_terms(prose)
    length = prose.count(" ") + 1
    opening = sentences[:_TITLE_SENTENCES]
    if sentences and is_a_policy_title(sentences[0]) and uses >= max(2, _HEADED_DENSITY * length):
        return True
    claimed = titled or any(map(is_a_policy_title, opening)) or names_itself(prose)
    if not claimed and distinct < _SURELY_ENOUGH_TERMS and _sells_or_reports(sentences):
        return False
    titled = titled or names_a_policy(" ".join(opening)[:1_000])
    dense = uses >= (_TITLED_DENSITY if titled else _UNTITLED_DENSITY) * length
    speaks = (
        length < _TOO_SHORT_FOR_A_VOICE or len(_VOICE.findall(prose)) >= _VOICE_DENSITY * length
    )
    if distinct >= _ENOUGH_TERMS:
        # Some policies are in the third person throughout, and some are mostly tables.
        return dense or (speaks and bool(titled or distinct >= _SURELY_ENOUGH_TERMS))
    return dense and speaks


def _sells_or_reports(sentences: Sequence[str]) -> bool:
    return len(set(_SELLS_OR_REPORTS.findall(plain(" ".join(sentences)[:_SAMPLE_CHARS])))) > 1


def _count_terms(words: str) -> tuple[int, int]:
    """Return how many uses of policy terms there are, and of how many different ones."""
    found = _POLICY_TERM.findall(words)
    return len(found), len(set(found))
