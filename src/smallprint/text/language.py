"""Tell which language a document is in."""

import threading
from collections import Counter
from functools import cache
from typing import Any

from smallprint.text.markup import clean

ENGLISH = "en"
_SAMPLES, _SAMPLE_CHARS = 9, 600
# In log-likelihood. A few words fit many languages: "No refunds" is otherwise Esperanto.
_ENGLISH_HEAD_START = 10
_loading = threading.Lock()


def load_identifier() -> Any:
    """Load py3langid's tables. It is slow and mostly frees the GIL: call it early in a thread."""
    with _loading:
        return _identifier()


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE)


def detect_language(text: str) -> str:
    """Return an ISO 639 code, voted by samples so that a menu or a footer cannot decide it."""
    identifier = load_identifier()
    step = max(len(text) // _SAMPLES, _SAMPLE_CHARS)
    votes: Counter[str] = Counter()
    for start in range(0, len(text), step):
        # Lower case, because policies shout and the identifier learnt from ordinary prose.
        sample = clean(text[start : start + _SAMPLE_CHARS]).lower()
        likelihoods = dict(identifier.rank(sample))
        likelihoods[ENGLISH] += _ENGLISH_HEAD_START
        votes[max(likelihoods, key=likelihoods.__getitem__)] += sum(map(str.isalpha, sample))
    return max(votes, key=votes.__getitem__, default=ENGLISH)
