"""Give a label such as "Last updated" the digits that follow it."""

import re
from collections.abc import Sequence
from dataclasses import replace

from smallprint.text.sentences import Sentence

_DIGITS = re.compile(
    r"[\s*_#:]{1,16}((?:\d\d?[./-] ?){0,2}20\d\d(?:[./-]\d\d?){0,2}|\d\d?/\d\d?/\d\d)(?![./-]?\d)"
)


def with_date_lines(text: str, sentences: Sequence[Sentence]) -> list[Sentence]:
    """A date in digits alone has no word, so it is no sentence. Join it to the one before."""
    joined = list(sentences)
    for index, sentence in enumerate(sentences):
        following = sentences[index + 1].start if index + 1 < len(sentences) else len(text)
        if digits := _DIGITS.match(text, sentence.end, following):
            joined[index] = replace(sentence, end=digits.end(), text=f"{sentence.text} {digits[1]}")
    return joined
