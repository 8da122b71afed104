"""Tell which language a document is in."""

import re
import threading
from collections import Counter
from functools import cache
from typing import Any

from smallprint.text.languages import ENGLISH, known_languages, word_set
from smallprint.text.markup import clean

__all__ = ["ENGLISH", "detect_language", "guess_language", "language_name"]

_SAMPLES, _SAMPLE_CHARS = 9, 600
# These are added to log-likelihoods, because a few words can fit many languages. Without the
# first, "No refunds" is detected as Esperanto.
_ENGLISH_HEAD_START, _HEAD_START_PER_COMMON_WORD = 10, 8
_PLAINLY_ENGLISH_WORDS, _LETTERS_PER_COMMON_WORD = 5, 50
# A neighbouring language may share one or two of the common words, and use them often.
_FEWEST_DIFFERENT_WORDS, _LETTERS_PER_DIFFERENT_WORD = 3, 100
_WORD = re.compile(r"\w+")
_loading = threading.Lock()


def detect_language(text: str) -> str:
    """Return an ISO 639 code. Several samples vote, so that a menu or footer cannot decide it."""
    samples = _samples(text)
    # The identifier comes last, as loading it takes longer than scoring a policy.
    return _plain_language(samples) or _identified_language(samples)


def guess_language(text: str, in_doubt: str = ENGLISH) -> str:
    """Return the language whose words to read the text with. It is always one that has a file.

    It saves loading the identifier unless a language has more common words than `in_doubt`.
    """
    samples = _samples(text)
    if language := _plain_language(samples):
        return language
    counts = _common_word_counts(" ".join(samples))
    if counts[in_doubt] == max(counts.values()):
        return in_doubt
    language = _identified_language(samples)
    return language if language in known_languages() else in_doubt


def language_name(language: str) -> str:
    """Return the English name for an ISO 639 code."""
    from babel import Locale

    return str(Locale(ENGLISH).languages.get(language, f'the language "{language}"'))


def _samples(text: str) -> list[str]:
    step = max(len(text) // _SAMPLES, _SAMPLE_CHARS)
    # Policies often use capitals, but the identifier learnt from ordinary prose, so use lower case.
    return [clean(text[at : at + _SAMPLE_CHARS]).lower() for at in range(0, len(text), step)]


def _letters(sample: str) -> int:
    return sum(map(str.isalpha, sample))


def _plain_language(samples: list[str]) -> str | None:
    """Return the language that most of the text is plainly in, going by its common words."""
    letters = sum(map(_letters, samples))
    # English comes first, so that an English text loads no other language's file.
    for language in sorted(known_languages(), key=lambda code: code != ENGLISH):
        if 2 * sum(_letters(each) for each in samples if _is_plainly(language, each)) > letters:
            return language
    return None


def _is_plainly(language: str, sample: str) -> bool:
    # Length is measured in letters, because a script without spaces seems to have few words.
    found, letters = _common_words(language, sample), _letters(sample)
    if language == ENGLISH:
        return len(found) >= max(_PLAINLY_ENGLISH_WORDS, letters / _LETTERS_PER_COMMON_WORD)
    return (
        len(set(found)) >= max(_FEWEST_DIFFERENT_WORDS, letters / _LETTERS_PER_DIFFERENT_WORD)
        and len(found) >= letters / _LETTERS_PER_COMMON_WORD
        and len(found) == max(_common_word_counts(sample).values())
    )


def _common_words(language: str, sample: str) -> list[str]:
    common = word_set(language, "language.common")
    return [word for word in _WORD.findall(sample) if word in common]


def _common_word_counts(sample: str) -> dict[str, int]:
    return {language: len(_common_words(language, sample)) for language in known_languages()}


def _identified_language(samples: list[str]) -> str:
    votes: Counter[str] = Counter()
    for sample in samples:
        votes[_likeliest(sample)] += _letters(sample)
    return max(votes, key=votes.__getitem__, default=ENGLISH)


def _likeliest(sample: str) -> str:
    with _loading:
        identifier = _identifier()
    likelihoods: dict[str, float] = dict(identifier.rank(sample))
    likelihoods[ENGLISH] += _ENGLISH_HEAD_START
    for language in likelihoods.keys() & known_languages():
        different = len(set(_common_words(language, sample)))
        likelihoods[language] += _HEAD_START_PER_COMMON_WORD * different
    return max(likelihoods, key=likelihoods.__getitem__)


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE)
