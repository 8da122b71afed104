"""Tell which language a document is in."""

import re
import threading
from collections import Counter
from functools import cache
from typing import Any

from smallprint.text.markup import clean

ENGLISH = "en"
_SAMPLES, _SAMPLE_CHARS = 9, 600
# This is added to the log-likelihood of English, because a few words can fit many languages.
# Without it, "No refunds" is detected as Esperanto.
_ENGLISH_HEAD_START = 10
# Common in English and in no other language.
_ENGLISH_WORDS = frozenset(
    {"the", "and", "or", "you", "your", "our", "that", "this", "with", "from", "any", "which"}
)
_PLAINLY_ENGLISH_WORDS, _LETTERS_PER_ENGLISH_WORD = 5, 50
_WORD = re.compile(r"\w+")
_loading = threading.Lock()


def detect_language(text: str) -> str:
    """Return an ISO 639 code. Several samples vote, so that a menu or footer cannot decide it."""
    step = max(len(text) // _SAMPLES, _SAMPLE_CHARS)
    # Policies often use capitals, but the identifier learnt from ordinary prose, so use lower case.
    samples = [clean(text[at : at + _SAMPLE_CHARS]).lower() for at in range(0, len(text), step)]
    # Skip the identifier for obvious English, as loading it takes longer than scoring a policy.
    if 2 * sum(map(_letters, filter(_plainly_english, samples))) > sum(map(_letters, samples)):
        return ENGLISH
    votes: Counter[str] = Counter()
    for sample in samples:
        votes[_likeliest(sample)] += _letters(sample)
    return max(votes, key=votes.__getitem__, default=ENGLISH)


def _letters(sample: str) -> int:
    return sum(map(str.isalpha, sample))


def _plainly_english(sample: str) -> bool:
    english = sum(word in _ENGLISH_WORDS for word in _WORD.findall(sample))
    # Length is measured in letters, because a script without spaces seems to have few words.
    return english >= max(_PLAINLY_ENGLISH_WORDS, _letters(sample) / _LETTERS_PER_ENGLISH_WORD)


def _likeliest(sample: str) -> str:
    with _loading:
        identifier = _identifier()
    likelihoods: dict[str, float] = dict(identifier.rank(sample))
    likelihoods[ENGLISH] += _ENGLISH_HEAD_START
    return max(likelihoods, key=likelihoods.__getitem__)


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE)
