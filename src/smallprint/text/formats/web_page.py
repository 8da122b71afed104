"""The text of a web page, or the reason why it holds no policy."""

from collections.abc import Iterable

from selectolax.lexbor import LexborHTMLParser

from smallprint.text import genre
from smallprint.text.content import Extracted, RefusedError
from smallprint.text.data_replies import refuse_data_replies
from smallprint.text.formats.page_blocks import PageBlock, read_blocks
from smallprint.text.formats.page_furniture import Furniture
from smallprint.text.formats.page_leads import refuse_signpost_pages
from smallprint.text.formats.page_tree import parse_page
from smallprint.text.language import ENGLISH, detect_language
from smallprint.text.signposts import LONGEST_SIGNPOST
from smallprint.text.walls import refuse_wordy_walls

VERSION = 2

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
    furniture = Furniture(blocks, regions)
    kept = {i: block for i, block in enumerate(blocks) if i not in furniture.dropped}
    body = [block for i, block in kept.items() if i not in furniture.footer]
    if not is_part and (blocks or tree.css_first("script, frame, iframe, embed, object")):
        _refuse_unless_a_policy(tree, body, had_banner=bool(furniture.banner))
    return Extracted(join_blocks(kept.values()))


def join_blocks(blocks: Iterable[PageBlock]) -> str:
    """Write headings, lists and rows as Markdown does, which the sentence splitter reads."""
    return "\n\n".join(block.prefix + block.text for block in blocks if block.text)


def _refuse_unless_a_policy(
    tree: LexborHTMLParser, body: list[PageBlock], *, had_banner: bool
) -> None:
    titles = [_words(tree, "title"), _words(tree, "h1")]
    titled = any(map(genre.names_a_policy, titles))
    texts = [block.text for block in body]
    length = sum(map(len, texts))
    short = length <= _LONGEST_STAND_IN
    login = short and not titled and tree.css_first("input[type=password i]") is not None
    if not titled:
        for title in titles:
            genre.refuse_walls_and_errors(title)
    if length <= LONGEST_SIGNPOST:
        text = join_blocks(body)
        refuse_data_replies(text)
        refuse_wordy_walls(text, has_challenge=tree.css_first(_CHALLENGE) is not None)
        refuse_signpost_pages(tree, text, next(filter(genre.names_a_policy, titles[::-1]), ""))
    shortest = _SHORTEST_POLICY if titled else _SHORTEST_UNTITLED_POLICY
    is_policy = genre.reads_like_a_policy(texts, titled=titled)
    if is_policy and length >= shortest and not (login and any(map(genre.names_a_login, titles))):
        return
    if short and tree.css_first(_CHALLENGE):
        raise RefusedError("blocked", genre.BLOCKED)
    genre.refuse_stand_ins(" ".join(" ".join(texts).split()))
    if login:
        raise RefusedError("blocked", genre.LOGIN)
    bare = length < _SHORTEST_POLICY
    if short and tree.css_first("script") and _awaits_a_script(tree, bare and not had_banner):
        raise RefusedError("needs_javascript", genre.NEEDS_JAVASCRIPT)
    if bare and had_banner:
        raise RefusedError("not_a_policy", genre.BANNER)
    # A page of only a clause or two is accepted as it is. A page in another language is let through
    # here, and refused for its language later.
    if len(texts) <= 3 and length < _SHORTEST_UNTITLED_POLICY and "." in "".join(texts):
        return
    if not is_policy and (bare or detect_language(" ".join(texts)) == ENGLISH):
        raise RefusedError("not_a_policy", genre.OTHER_PROSE)


def _awaits_a_script(tree: LexborHTMLParser, bare: bool) -> bool:
    roots = tree.css(_APP_ROOT)[:5]
    return bare or any(len(root.text(strip=True)) < _SHORTEST_POLICY // 4 for root in roots)


def _words(tree: LexborHTMLParser, selector: str) -> str:
    node = tree.css_first(selector)
    return " ".join(node.text(separator=" ")[:300].split()) if node else ""
