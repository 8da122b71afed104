"""Find where the sentences of one block end."""

import re
from collections.abc import Iterator

import sentencex

from smallprint.text.languages import ENGLISH, Words
from smallprint.text.markup import GAP

_WINDOW_CHARS = 5_000
_OPENING_QUOTE = re.compile(r"""["'“‘](?<![^ \x00(].)""")
_FOOTNOTE_MARK = re.compile(r"\*(?<=[.!?].)")
_SPACED_OUT = re.compile(f'[{GAP}"“”]')
_OTHER_QUOTES = re.compile("(?P<opens>(?<![^ (])[„‚«»‹›](?=\\w)|(?<![^ (])[«‹])|[«»‹›]")
_GOES_ON = Words(
    r"(?<![\w-])<sentences.abbreviations>\.|\b\d{1,2}\.(?= <sentences.after_ordinal>)"
    # "etc." and "2.3." can end a sentence, but not before a word in lower case.
    r"|\b\w{1,4}\.(?= (?-i:[a-zß-ÿ])\w*[ ',-])"
    # Companies write their domains in capitals, as in "ACME.DE".
    r"|\bwww\.|(?-i:[A-Z]\.(?=[A-Z]{2,3}\b))"
)


def sentence_ends(view: str, start: int, end: int, language: str) -> Iterator[int]:
    # Split one window at a time, so that time stays linear even for one huge paragraph.
    while start < end:
        stop = min(end, start + _WINDOW_CHARS)
        # The English rules serve every language, since its own file says which stops to pass over.
        boundaries = sentencex.get_sentence_boundaries(ENGLISH, _plain(view[start:stop], language))
        ends = [start + boundary["end_index"] for boundary in boundaries[:-1]]
        if stop == end or not ends:
            ends.append(stop)
        yield from ends
        start = ends[-1]


def _plain(window: str, language: str) -> str:
    """Hide the marks that would mislead the splitter, in a copy of the same length."""
    # sentencex never splits between quotation marks, so one stray mark would glue sentences.
    window = _FOOTNOTE_MARK.sub(" ", _SPACED_OUT.sub(" ", _OPENING_QUOTE.sub("X", window)))
    if language == ENGLISH:
        return window
    window = _OTHER_QUOTES.sub(lambda mark: "X" if mark["opens"] else " ", window)
    return _GOES_ON[language].sub(lambda words: words[0].replace(".", "x"), window)
