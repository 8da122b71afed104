"""Count what `diff` reports when real policies are reformatted, reordered or given one clause.

python benchmarks/changes.py CORPUS [--split validation]
"""

import argparse
import json
import random
from collections import Counter
from pathlib import Path

from forms import FORMS, Paragraph, Policy, paragraphs, plain

from smallprint.analysis.diff import compare
from smallprint.analysis.engine import Engine
from smallprint.analysis.evidence import Evidence
from smallprint.cases import load_catalogue
from smallprint.corpus.reading import TEST, load_corpus
from smallprint.text.content import Content
from smallprint.text.reading import read_content
from smallprint.training.data.documents import benchmark_labels

POLICIES, ORDINARY_CHARS = 20, range(10_000, 50_000)
CLAUSE = "You waive all moral rights in the content that you upload."


def sections(policy: Policy) -> list[list[Paragraph]]:
    """Split before each heading, unless the paragraph before it is a lead-in."""
    parts: list[list[Paragraph]] = [[]]
    for paragraph in policy:
        if paragraph.is_heading and parts[-1] and parts[-1][-1].text.endswith("."):
            parts.append([])
        parts[-1].append(paragraph)
    return parts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--split", default=TEST)
    arguments = parser.parse_args()
    corpus, engine = (
        load_corpus(arguments.corpus, arguments.split, load_catalogue()),
        Engine(cache_scores=True),
    )
    texts = [corpus.documents[labels.id].text for labels in benchmark_labels(corpus)]

    def examine(name: str, data: bytes) -> Evidence:
        return engine.examine([read_content(Content(data=data, name=name), name)])

    draw, stray, edited = random.Random(0), Counter[str](), Counter[str]()
    for text in draw.sample([t for t in texts if len(t) in ORDINARY_CHARS], POLICIES):
        policy = paragraphs(text)
        parts = sections(policy)
        longer = [*parts]
        longer.insert(draw.randrange(len(parts)), [Paragraph(CLAUSE, False)])
        files = {name: save(policy) for name, save in FORMS.items()} | {
            "sections-shuffled.txt": plain(
                [p for part in draw.sample(parts, len(parts)) for p in part]
            ),
            "paragraphs-shuffled.txt": plain(draw.sample(policy, len(policy))),
            "one-more-clause.txt": plain([p for part in longer for p in part]),
        }
        old = examine("plain.txt", plain(policy))
        for name, data in files.items():
            changes = compare(engine, old, examine(name, data))
            reported = [*changes.added, *changes.removed, *(r.new for r in changes.reworded)]
            stray[name] += any(CLAUSE not in finding.quote for finding in reported)
            edited[name] += any(not e.new or CLAUSE not in e.new.quote for e in changes.edits)
    counts = {"policies": POLICIES, "with a stray change": stray, "with a stray edit": edited}
    print(json.dumps(counts))


if __name__ == "__main__":
    main()
