"""Tell a policy from a stand-in: a bot check, login or error page, banner or other prose."""

import re
from collections.abc import Sequence

from smallprint.text.content import RefusedError
from smallprint.text.languages import Words, phrases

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
_PROSE = re.compile(r"\A(?:(?>.*?\b[a-zß-öø-ž]+\b){3}|[^a-z]{40})", re.DOTALL)


_WALL = phrases("genre.wall")
_LOGIN = phrases("genre.login")
_LOGIN_TITLE = phrases("genre.login_title", r"\b{}\b")
_SCRIPT_NOTICE = phrases("genre.needs_script")
_ERROR = phrases("genre.error")
# A policy can use a stand-in's phrases hypothetically, as in "if an error occurred" or "we may
# ...", so such clauses are ignored.
_SUPPOSING = phrases("genre.supposing", r"\b{}\b[^.!?]{0,200}")
_COOKIES = Words("<banners.cookies>", with_english=True)
_BANNER_CONTROLS = phrases("banners.controls")
_BANNER_PHRASES = phrases("banners.phrases")
_COOKIES_FIRST = phrases("banners.opening", r"^.{0,120}\b{}\b")
_ADMISSION = phrases("banners.admission")
_POLICY_TITLE = phrases("genre.title", r"\W*(?:[\w&'-]+ ){0,4}{}\W*|\W*<genre.short_title>\W*")
_NAMES_ITSELF = phrases("genre.names_itself")
# Shops, sales pages and news stories also speak of data, refunds and the law.
_SELLS_OR_REPORTS = phrases("genre.sells_or_reports")
_TITLE = phrases("genre.title_words")
# A policy addresses its reader or binds a party. An article about a policy does neither.
_VOICE = phrases("genre.voice")
_POLICY_TERM = phrases("genre.terms")


def plain(text: str) -> str:
    return text.lower().replace("’", "'")


def refuse_stand_ins(words: str, language: str) -> None:
    """Raise if `words`, a whole document as one plain line, is a wall, an error or a banner."""
    if len(words) > _STAND_IN_CHARS:
        return
    words = plain(words)
    if is_only_a_banner(words, language) and not _WALL[language].search(words):
        raise RefusedError("not_a_policy", BANNER)
    terms = _count_terms(words, language)[1]
    words = without_suppositions(words, language)
    if terms >= _STAND_IN_TERMS:
        # A stand-in's footer may be full of legal words, but its opening still says what it is.
        refuse_walls_and_errors(words[:_OPENING_CHARS], language)
        return
    refuse_walls_and_errors(words, language)
    if _SCRIPT_NOTICE[language].search(words):
        raise RefusedError("needs_javascript", NEEDS_JAVASCRIPT)
    if _LOGIN[language].search(words):
        raise RefusedError("blocked", LOGIN)


def refuse_walls_and_errors(words: str, language: str) -> None:
    if _WALL[language].search(plain(words)):
        raise RefusedError("blocked", BLOCKED)
    if _ERROR[language].search(plain(words)):
        raise RefusedError("not_a_policy", ERROR_PAGE)


def without_suppositions(words: str, language: str) -> str:
    return _SUPPOSING[language].sub("", words)


def names_itself(words: str, language: str) -> bool:
    return _NAMES_ITSELF[language].search(words) is not None


def names_a_policy(title: str, language: str) -> bool:
    return _TITLE[language].search(plain(title)) is not None


def names_a_login(title: str, language: str) -> bool:
    return _LOGIN_TITLE[language].search(plain(title)) is not None


def is_a_policy_title(line: str, language: str) -> bool:
    return (
        len(line) <= _OPENING_CHARS and _POLICY_TITLE[language].fullmatch(plain(line)) is not None
    )


def mentions_cookies(text: str, language: str) -> bool:
    return _COOKIES[language].search(text) is not None


def sounds_like_a_banner(words: str, language: str) -> bool:
    if mentions_cookies(words, language) and _BANNER_CONTROLS[language].search(words):
        return True
    return bool(_COOKIES_FIRST[language].search(words) and _BANNER_PHRASES[language].search(words))


def is_only_a_banner(words: str, language: str) -> bool:
    """Tell whether the text is just a cookie banner.

    If it has no button labels, the same phrases may instead be a clause or a short cookie policy.
    """
    if len(words) > _BANNER_CHARS or not sounds_like_a_banner(words, language):
        return False
    is_clause = ". " not in words and _ADMISSION[language].search(words)
    return bool(_BANNER_CONTROLS[language].search(words)) or not (
        is_clause or names_itself(words, language)
    )


def reads_like_a_policy(sentences: Sequence[str], language: str, *, titled: bool = False) -> bool:
    """Judge by how often policy terms occur: policies of any length or tone use them heavily."""
    # Only prose is counted, because menus and footers name policies on every kind of page.
    prose = plain(" ".join(filter(_PROSE.search, sentences))[:_SAMPLE_CHARS])
    uses, distinct = _count_terms(prose, language)
    length = prose.count(" ") + 1
    opening = sentences[:_TITLE_SENTENCES]
    if (
        sentences
        and is_a_policy_title(sentences[0], language)
        and uses >= max(2, _HEADED_DENSITY * length)
    ):
        return True
    claimed = (
        titled
        or any(is_a_policy_title(each, language) for each in opening)
        or names_itself(prose, language)
    )
    if not claimed and distinct < _SURELY_ENOUGH_TERMS and _sells_or_reports(sentences, language):
        return False
    titled = titled or names_a_policy(" ".join(opening)[:1_000], language)
    dense = uses >= (_TITLED_DENSITY if titled else _UNTITLED_DENSITY) * length
    speaks = (
        length < _TOO_SHORT_FOR_A_VOICE
        or len(_VOICE[language].findall(prose)) >= _VOICE_DENSITY * length
    )
    if distinct >= _ENOUGH_TERMS:
        # Some policies are in the third person throughout, and some are mostly tables.
        return dense or (speaks and bool(titled or distinct >= _SURELY_ENOUGH_TERMS))
    return dense and speaks


def _sells_or_reports(sentences: Sequence[str], language: str) -> bool:
    return (
        len(set(_SELLS_OR_REPORTS[language].findall(plain(" ".join(sentences)[:_SAMPLE_CHARS]))))
        > 1
    )


def _count_terms(words: str, language: str) -> tuple[int, int]:
    """Return how many uses of policy terms there are, and of how many different ones."""
    found = _POLICY_TERM[language].findall(words)
    return len(found), len(set(found))
