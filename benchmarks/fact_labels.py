"""Score the rules against the labels in benchmarks/facts/.

python benchmarks/fact_labels.py CORPUS PRESENT_DAY

`when_read` is a sample's precision when it was drawn. `now` is that of its Facts that the rules
still report, which is optimistic, where a sample's faults were corrected.
"""

import argparse
import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from hashlib import sha256
from pathlib import Path

from smallprint.analysis.facts.extraction import extractors_for
from smallprint.analysis.facts.provisions.date_lines import with_date_lines
from smallprint.corpus.tables import JsonRow, read_table
from smallprint.text.context.outline import sentences_in_context
from smallprint.text.languages import ENGLISH

LABELS = Path(__file__).with_name("facts")
VALUE_DIGITS = 12


def digest(text: str) -> str:
    return sha256(text.encode(errors="replace")).hexdigest()


def reported(text: str, language: str) -> Iterator[tuple[str, str, int]]:
    sentences = with_date_lines(text, sentences_in_context(text, language=language))
    for statement in (each for extract in extractors_for(language) for each in extract(sentences)):
        value = digest(str(statement.value))[:VALUE_DIGITS]
        yield statement.kind, value, sentences[statement.first].start


def figures(labels: Sequence[JsonRow]) -> dict[str, int]:
    return {"right": sum(label["right"] for label in labels), "of": len(labels)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=Path, nargs="+")
    arguments = parser.parse_args()
    labels = [{"language": ENGLISH, **label} for label in read_table(LABELS, "labels", dict)]
    languages = {label["document_sha256"]: label["language"] for label in labels}
    rows = (row for folder in arguments.folders for row in read_table(folder, "documents", dict))
    texts = {key: row["text"] for row in rows if (key := digest(row["text"] or "")) in languages}
    facts = {key: set(reported(text, languages[key])) for key, text in texts.items()}

    def is_reported(label: JsonRow) -> bool:
        fact = label["kind"], label["value_sha256"], label["start"]
        return fact in facts.get(label["document_sha256"], ())

    samples = defaultdict(list)
    for label in labels:
        samples[label["language"], label["kind"], label["sample"]].append(label)
    for (language, kind, sample), read in samples.items():
        result = {"when_read": figures(read), "now": figures(list(filter(is_reported, read)))}
        print(json.dumps({"language": language, "kind": kind, "sample": sample, **result}))


if __name__ == "__main__":
    main()
