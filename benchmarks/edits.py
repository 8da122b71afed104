"""Measure `diff`'s edits on real pairs of versions.

python benchmarks/edits.py PAIRS.jsonl.gz

Each line of PAIRS has `service`, `old`, `new` and `same_words`.
"""

import argparse
import difflib
import gzip
import hashlib
import json
import re
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from smallprint.analysis.diff import Edit, compare
from smallprint.analysis.engine import Engine
from smallprint.text.reading import read_text

LABELS = Path(__file__).parent / "edit_labels" / "labels.jsonl"
SIDES = ("old", "new")
# This measure shares no code with `diff`. Link targets, tags and list numbers are not words.
NOT_WORDS = re.compile(
    r"\]\((?:[^()\n]|\([^()\n]*\))*\)|</?\w+[^<>\n]*>|^[\s#*>_-]*\d+(?:\\?\.\d+)*\\?[.)]", re.M
)
MOVED_RUN = 5


def words(text: str) -> list[re.Match[str]]:
    return list(re.finditer(r"[^\W_]+", NOT_WORDS.sub(lambda m: " " * len(m[0]), text)))


def changed_words(pair: dict[str, Any]) -> Iterator[tuple[str, int]]:
    """Yield the side and offset of each word that difflib cannot align, unless it only moved.

    A word has moved if the other version has the same run of five words around it.
    """
    found = [words(pair[side]) for side in SIDES]
    keys = [[word[0].lower() for word in side] for side in found]
    runs = [[tuple(own[at : at + MOVED_RUN]) for at in range(len(own))] for own in keys]
    shared = set(runs[0]) & set(runs[1])
    for tag, *bounds in difflib.SequenceMatcher(None, keys[0], keys[1]).get_opcodes():
        for side, (start, stop) in enumerate((bounds[:2], bounds[2:]) if tag != "equal" else ()):
            for at in range(start, stop):
                if shared.isdisjoint(runs[side][max(at - MOVED_RUN + 1, 0) : at + 1]):
                    yield SIDES[side], found[side][at].start()


def touches(edit: Edit, side: str, span: Sequence[int] | None) -> bool:
    passage = getattr(edit, side)
    return bool(passage and span and passage.start < span[1] and span[0] < passage.end)


def half(pair: dict[str, Any]) -> str:
    return ("tuning", "held out")[zlib.crc32(pair["service"].encode()) % 2]


def rank_of_label(pair: dict[str, Any], edits: list[Edit]) -> int | None:
    """Return the place of the most important edit, from 1, or None if no edit stands out."""
    hashes = [hashlib.sha256(pair[side].encode()).hexdigest()[:16] for side in SIDES]
    labels = map(json.loads, LABELS.read_text().splitlines())
    wanted = next(each for each in labels if [each["old"], each["new"]] == hashes)["most_important"]
    places = (
        place
        for place, edit in enumerate(edits, 1)
        if any(touches(edit, side, each[side]) for each in wanted for side in SIDES)
    )
    return next(places, len(edits) + 4) if wanted else None


def tally(pair: dict[str, Any], edits: list[Edit]) -> dict[str, int]:
    if pair["same_words"]:
        return {"same-word pairs": 1, "same-word pairs with no edit": not edits}
    changed, rank = list(changed_words(pair)), rank_of_label(pair, edits)
    covered = sum(any(touches(e, side, (at, at + 1)) for e in edits) for side, at in changed)
    counts = {"changed words": len(changed), "changed words in an edit": covered}
    if rank is None:
        return counts | {"pairs where no edit stands out": 1}
    counts |= {"labelled pairs": 1, "first": rank == 1, "in the first three": rank <= 3}
    if len(edits) > 3:
        counts |= {"with over three edits": 1, "of those, in the first three": rank <= 3}
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pairs", type=Path)
    engine, totals = Engine(cache_scores=True), defaultdict[str, Counter[str]](Counter)
    with gzip.open(parser.parse_args().pairs) as lines:
        for pair in map(json.loads, lines):
            old, new = (engine.examine([read_text(pair[side], side)]) for side in SIDES)
            counts = tally(pair, compare(engine, old, new).edits)
            totals[half(pair)].update(counts)
            totals["all"].update(counts)
    print(json.dumps(totals, indent=2))


if __name__ == "__main__":
    main()
