"""Score denials, recipients and privacy contacts against the labels in benchmarks/facts/.

python benchmarks/fact_labels.py CORPUS

`when_read` is a sample's precision when it was drawn. `now` is that of its Facts that the rules
still report, which is optimistic, since the samples' faults were corrected.
"""

import argparse
import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from hashlib import sha256
from pathlib import Path

from smallprint.analysis.facts.practices import EXTRACTORS
from smallprint.corpus.tables import JsonRow, read_table
from smallprint.text.context.outline import sentences_in_context

LABELS = Path(__file__).with_name("facts")
VALUE_DIGITS = 12


def digest(text: str) -> str:
    return sha256(text.encode(errors="replace")).hexdigest()


def reported(text: str) -> Iterator[tuple[str, str, int]]:
    sentences = sentences_in_context(text)
    for statement in (each for extract in EXTRACTORS for each in extract(sentences)):
        value = digest(str(statement.value))[:VALUE_DIGITS]
        yield statement.kind, value, sentences[statement.first].start


def figures(labels: Sequence[JsonRow]) -> dict[str, int]:
    return {"right": sum(label["right"] for label in labels), "of": len(labels)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    arguments = parser.parse_args()
    labels = list(read_table(LABELS, "labels", dict))
    wanted = {label["document_sha256"] for label in labels}
    texts = (row["text"] or "" for row in read_table(arguments.corpus, "documents", dict))
    facts = {key: set(reported(text)) for text in texts if (key := digest(text)) in wanted}

    def is_reported(label: JsonRow) -> bool:
        fact = label["kind"], label["value_sha256"], label["start"]
        return fact in facts.get(label["document_sha256"], ())

    samples = defaultdict(list)
    for label in labels:
        samples[label["kind"], label["sample"]].append(label)
    for (kind, sample), read in samples.items():
        result = {"when_read": figures(read), "now": figures(list(filter(is_reported, read)))}
        print(json.dumps({"kind": kind, "sample": sample, **result}))


if __name__ == "__main__":
    main()
