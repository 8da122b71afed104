"""Tell whether two texts say the same."""

import re
import unicodedata

from smallprint.text.markup import clean

_LINK_PARAMETERS = re.compile(r"(\b(?:https?://|www\.)[^\s?#]{1,500})[?#][^\s)>\"]*[^\s)>\".,;]")
# What is left of Markdown depends on where lines were wrapped.
_LAYOUT = re.compile(r"[\s#>*_|•-]+")


def wording(text: str) -> str:
    """Return the text without its markup, whitespace and link parameters."""
    words = unicodedata.normalize("NFKC", clean(_LINK_PARAMETERS.sub(r"\1", text)))
    return _LAYOUT.sub("", words)
