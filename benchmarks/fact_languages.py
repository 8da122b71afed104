"""Compare the Facts of translated documents with those of their English editions.

python benchmarks/fact_languages.py PRESENT_DAY [--split test] [--errors]

The figures count (document, value) pairs. `both` are found in both editions, out of those `found`
in the translation and those `in_english`. Each share has its 95% interval.
"""

import argparse
import json
import sys
from collections import Counter, defaultdict
from pathlib import Path

from scipy.stats import binomtest

from smallprint.analysis.facts.extraction import facts_in, kinds_not_checked
from smallprint.corpus.tables import JsonRow, read_table
from smallprint.text.languages import ENGLISH, known_languages
from smallprint.text.reading import read_text
from smallprint.text.screening import screen


def quotes_by_fact(row: JsonRow) -> dict[tuple[str, str | int], str]:
    document, sentences = screen(read_text(row["text"], row["name"]), known_languages())
    return {(fact.kind, fact.value): fact.quote for fact in facts_in([document], [sentences])}


def share(part: int, whole: int) -> str | None:
    if not whole:
        return None
    low, high = binomtest(part, whole).proportion_ci(method="wilson")
    return f"{part / whole:.2f} ({low:.2f} to {high:.2f})"


def figures(counts: Counter[str]) -> dict[str, object]:
    both = counts["both"]
    found, in_english = both + counts["extra"], both + counts["missed"]
    shares = {"precision": share(both, found), "recall": share(both, in_english)}
    return {"both": both, "found": found, "in_english": in_english, **shares}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--split", nargs="+", default=["train", "validation"])
    parser.add_argument("--errors", action="store_true", help="list where the editions differ")
    arguments = parser.parse_args()
    table = read_table(arguments.folder, "translations", dict)
    rows = [row for row in table if row["split"] in arguments.split]
    originals = {row["name"]: quotes_by_fact(row) for row in rows if row["language"] == ENGLISH}
    counts: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for row in (row for row in rows if row["language"] != ENGLISH):
        language, english, found = row["language"], originals[row["name"]], quotes_by_fact(row)
        for fact, quote in (english | found).items():
            if (kind := fact[0]) in kinds_not_checked(language):
                continue
            outcome = "missed" if fact not in found else "both" if fact in english else "extra"
            for group in ((language, kind), (language, "all"), ("all", kind)):
                counts[group][outcome] += 1
            if arguments.errors and outcome != "both":
                print(outcome, language, row["name"], *fact, repr(quote), sep="\t", file=sys.stderr)
    for (language, kind), each in sorted(counts.items()):
        print(json.dumps({"language": language, "kind": kind, **figures(each)}))


if __name__ == "__main__":
    main()
