"""Measure whether each form of a policy finds the same Cases as its plain text.

python benchmarks/formats.py CORPUS
"""

import argparse
import json
import random
import tempfile
from collections import defaultdict
from pathlib import Path
from statistics import mean

from forms import FORMS, PAGE, paragraphs, plain

from smallprint import Analyzer
from smallprint.cases import load_catalogue
from smallprint.corpus.reading import TEST, load_corpus
from smallprint.training.data.documents import benchmark_labels

POLICIES, ORDINARY_CHARS = 20, range(10_000, 50_000)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--split", default=TEST)
    arguments = parser.parse_args()
    corpus = load_corpus(arguments.corpus, arguments.split, load_catalogue())
    texts = [corpus.documents[labels.id].text for labels in benchmark_labels(corpus)]
    analyzer = Analyzer()

    def found(name: str, data: bytes) -> set[int]:
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, name).write_bytes(data)
            return {finding.case_id for finding in analyzer.analyze(Path(folder, name)).findings}

    overlaps = defaultdict(list)
    for text in random.Random(0).sample([t for t in texts if len(t) in ORDINARY_CHARS], POLICIES):
        policy = paragraphs(text)
        expected = found("plain.txt", plain(policy))
        files = {name: save(policy) for name, save in FORMS.items()}
        for name, data in (files | {"own-markup.html": PAGE.format(text).encode()}).items():
            cases = found(name, data)
            overlaps[name].append(len(cases & expected) / max(len(cases | expected), 1))
    for name, values in overlaps.items():
        print(
            json.dumps(
                {"form": name, "mean": round(mean(values), 3), "least": round(min(values), 3)}
            )
        )


if __name__ == "__main__":
    main()
