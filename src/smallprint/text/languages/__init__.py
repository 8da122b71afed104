"""Each language's words, read from the TOML file beside this one that has its ISO 639 code.

`en.toml` explains the entries. The code has the rules, as patterns with gaps for these words.
"""

import re
import tomllib
from collections.abc import Iterable
from functools import cache, cached_property
from pathlib import Path
from typing import Any

ENGLISH = "en"
FOLDER = Path(__file__).parent
_GAP = re.compile(r"<(\w+\.\w+)>")
_LINE_BREAK = re.compile(r"(?:\A|\n) {4}")
_NOTHING = "(?!)"


@cache
def known_languages() -> tuple[str, ...]:
    """Return the codes of the languages that have a file. A model need not read them all."""
    return tuple(sorted(path.stem for path in FOLDER.glob("*.toml")))


@cache
def language_file(language: str) -> dict[str, Any]:
    """Return the file's tables. English stands in for a language that has no file."""
    if language not in known_languages():
        return language_file(ENGLISH)
    return tomllib.loads((FOLDER / f"{language}.toml").read_text(encoding="utf-8"))


def entries(language: str, key: str) -> list[str]:
    """Return what the file has under a key such as "lists.dangling", which may be nothing."""
    table, name = key.split(".")
    value = language_file(language).get(table, {}).get(name, [])
    return [_LINE_BREAK.sub("", each) for each in ([value] if isinstance(value, str) else value)]


def word_list(language: str, key: str) -> list[str]:
    """Return the words under a key that has only plain ones."""
    return [word for entry in entries(language, key) for word in entry.split("|")]


@cache
def word_set(language: str, key: str) -> frozenset[str]:
    return frozenset(word_list(language, key))


class Words(dict[str, re.Pattern[str]]):
    """A pattern for each language, which is compiled when it is first looked up.

    Each "<table.key>" in the template stands for any of the language's entries under that key.
    `with_english` adds the English ones, for things that sites often leave untranslated.
    """

    def __init__(self, template: str, flags: int = re.I, *, with_english: bool = False) -> None:
        self._template, self._flags, self._with_english = template, flags, with_english

    def __missing__(self, language: str) -> re.Pattern[str]:
        self[language] = self._compile({language, ENGLISH} if self._with_english else {language})
        return self[language]

    @cached_property
    def in_any_language(self) -> re.Pattern[str]:
        return self._compile(known_languages())

    def _compile(self, languages: Iterable[str]) -> re.Pattern[str]:
        return re.compile(_filled(self._template, sorted(languages)), self._flags)


def phrases(key: str, template: str = r"\b{}") -> Words:
    """Return patterns for text in lower case, with the English entries added."""
    return Words(template.replace("{}", f"<{key}>"), re.NOFLAG, with_english=True)


def _filled(template: str, languages: list[str]) -> str:
    def alternatives(gap: re.Match[str]) -> str:
        found = "|".join(each for code in languages for each in entries(code, gap[1]))
        return f"(?:{_filled(found, languages) or _NOTHING})"

    return _GAP.sub(alternatives, template)
