"""The text of a web page, or the reason why it holds no policy."""

from collections.abc import Iterable, Sequence

from selectolax.lexbor import LexborHTMLParser

from smallprint.text import genre
from smallprint.text.content import Extracted, RefusedError
from smallprint.text.data_replies import refuse_data_replies
from smallprint.text.formats.page_blocks import PageBlock, read_blocks
from smallprint.text.formats.page_furniture import Furniture
from smallprint.text.formats.page_leads import refuse_signpost_pages
from smallprint.text.formats.page_measures import is_prose
from smallprint.text.formats.page_tree import parse_page
from smallprint.text.language import detect_language, guess_language
from smallprint.text.languages import ENGLISH, known_languages
from smallprint.text.signposts import LONGEST_SIGNPOST
from smallprint.text.walls import refuse_wordy_walls

VERSION = 3

_CHALLENGE = (
    "#challenge-form, #challenge-running, #challenge-error-text, #cf-wrapper, #px-captcha, "
    ".cf-turnstile, .g-recaptcha, .h-captcha, iframe[src*=captcha], iframe[src*=Incapsula], "
    "script[src*=captcha-delivery]"
)
_APP_ROOT = "#root, #app, #__next, #__nuxt, #___gatsby, app-root, main"
_SHORTEST_POLICY, _SHORTEST_UNTITLED_POLICY, _LONGEST_STAND_IN = 100, 500, 2_500


def extract_page(html: str, *, is_part: bool = False) -> Extracted:
    """`is_part` means that the page is one of several, and need not be a policy by itself."""
    tree = parse_page(html)
    blocks, regions = read_blocks(tree.root) if tree.root else ([], [])
    language = page_language(tree, blocks)
    furniture = Furniture(blocks, regions, language)
    kept = {i: block for i, block in enumerate(blocks) if i not in furniture.dropped}
    body = [block for i, block in kept.items() if i not in furniture.footer]
    if not is_part and (blocks or tree.css_first("script, frame, iframe, embed, object")):
        _refuse_unless_a_policy(tree, body, language, had_banner=bool(furniture.banner))
    return Extracted(join_blocks(kept.values()))


def page_language(tree: LexborHTMLParser, blocks: Sequence[PageBlock]) -> str:
    """Go by the page's sentences first, because templates often declare the wrong language."""
    declared = (tree.root.attrs.get("lang") or "" if tree.root else "").partition("-")[0].lower()
    text = " ".join(block.text for block in list(filter(is_prose, blocks)) or blocks)
    return guess_language(text, in_doubt=declared if declared in known_languages() else ENGLISH)


def join_blocks(blocks: Iterable[PageBlock]) -> str:
    """Write headings, lists and rows as Markdown does, which the sentence splitter reads."""
    return "\n\n".join(block.prefix + block.text for block in blocks if block.text)


def _refuse_unless_a_policy(
    tree: LexborHTMLParser, body: list[PageBlock], language: str, *, had_banner: bool
) -> None:
    titles = [_words(tree, "title"), _words(tree, "h1")]
    title = next((each for each in titles[::-1] if genre.names_a_policy(each, language)), "")
    titled = bool(title)
    texts = [block.text for block in body]
    length = sum(map(len, texts))
    short = length <= _LONGEST_STAND_IN
    login = short and not titled and tree.css_first("input[type=password i]") is not None
    if not titled:
        for each in titles:
            genre.refuse_walls_and_errors(each, language)
    if length <= LONGEST_SIGNPOST:
        text = join_blocks(body)
        refuse_data_replies(text)
        refuse_wordy_walls(text, language, has_challenge=tree.css_first(_CHALLENGE) is not None)
        refuse_signpost_pages(tree, text, title, language)
    shortest = _SHORTEST_POLICY if titled else _SHORTEST_UNTITLED_POLICY
    is_policy = genre.reads_like_a_policy(texts, language, titled=titled)
    is_titled_as_a_login = any(genre.names_a_login(each, language) for each in titles)
    if is_policy and length >= shortest and not (login and is_titled_as_a_login):
        return
    if short and tree.css_first(_CHALLENGE):
        raise RefusedError("blocked", genre.BLOCKED)
    genre.refuse_stand_ins(" ".join(" ".join(texts).split()), language)
    # Nothing tells a login page from a policy in a language without a file, except its length.
    if login and not (_has_prose(body) and _is_in_an_unknown_language(texts)):
        raise RefusedError("blocked", genre.LOGIN)
    bare = length < _SHORTEST_POLICY
    if short and tree.css_first("script") and _awaits_a_script(tree, bare and not had_banner):
        raise RefusedError("needs_javascript", genre.NEEDS_JAVASCRIPT)
    if bare and had_banner:
        raise RefusedError("not_a_policy", genre.BANNER)
    # A page of only a clause or two is accepted as it is. A page in a language without a file
    # is let through here, and refused for its language later.
    if len(texts) <= 3 and length < _SHORTEST_UNTITLED_POLICY and "." in "".join(texts):
        return
    if not is_policy and (bare or not _is_in_an_unknown_language(texts)):
        raise RefusedError("not_a_policy", genre.OTHER_PROSE)


def _has_prose(body: list[PageBlock]) -> bool:
    return sum(len(block.text) - block.linked for block in body) >= 2 * _SHORTEST_POLICY


def _is_in_an_unknown_language(texts: list[str]) -> bool:
    return detect_language(" ".join(texts)) not in known_languages()


def _awaits_a_script(tree: LexborHTMLParser, bare: bool) -> bool:
    roots = tree.css(_APP_ROOT)[:5]
    return bare or any(len(root.text(strip=True)) < _SHORTEST_POLICY // 4 for root in roots)


def _words(tree: LexborHTMLParser, selector: str) -> str:
    node = tree.css_first(selector)
    return " ".join(node.text(separator=" ")[:300].split()) if node else ""
