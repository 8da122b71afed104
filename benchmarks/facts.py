"""Score the Facts of present-day policies against their labels, and time them within a scan.

python benchmarks/facts.py PRESENT_DAY [--split test] [--errors] [--timed 8]

The figures are over (service, value) pairs. A value labelled arguable counts neither way.
"""

import argparse
import json
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from hashlib import sha256
from pathlib import Path

from smallprint.analysis.engine import Engine
from smallprint.analysis.facts.extraction import facts_in
from smallprint.corpus.tables import JsonRow, read_table
from smallprint.report import Document, Fact
from smallprint.text.reading import read_text
from smallprint.text.screening import screen

DEADLINES = ("arbitration_opt_out", "time_to_sue")
LABELS = Path(__file__).with_name("facts")


def texts_by_service(folder: Path, split: str) -> dict[str, list[str]]:
    services = defaultdict(list)
    for row in read_table(folder, "documents", dict):
        if row["split"] == split and row["language"] == "en":
            services[row["service"]].append(row["text"])
    return services


def documents_of(texts: Sequence[str]) -> list[Document]:
    return [read_text(text, "policy") for text in texts]


def facts_of(texts: Sequence[str]) -> tuple[Fact, ...]:
    screened = [screen(document) for document in documents_of(texts)]
    return facts_in([each.document for each in screened], [each.sentences for each in screened])


def outcomes(facts: Sequence[Fact], label: JsonRow) -> Iterator[tuple[str, str, str]]:
    """Yield the kind, the value, and "right", "wrong" or "missed"."""
    for kind, values in label["sure"].items():
        sure, arguable = set(map(str, values)), set(map(str, label["arguable"].get(kind, [])))
        given = {str(fact.value) for fact in facts if fact.kind == kind}
        yield from ((kind, value, "right") for value in given & sure)
        yield from ((kind, value, "wrong") for value in given - sure - arguable)
        yield from ((kind, value, "missed") for value in sure - given)


def figures(counts: Mapping[str, int]) -> dict[str, float | None]:
    right = counts["right"]
    given, true = right + counts["wrong"], right + counts["missed"]

    def share(part: int, whole: int) -> float | None:
        return round(part / whole, 3) if whole else None

    return {
        "true": true,
        "precision": share(right, given),
        "recall": share(right, true),
        "f1": share(2 * right, given + true),
    }


def labels_of(folder: Path, services: Iterable[str]) -> Iterator[tuple[str, JsonRow]]:
    """Yield each service's labels: the folder's own, or those kept here for its train services."""
    names = {sha256(service.encode()).hexdigest(): service for service in services}
    for label in read_table(folder, "facts", dict):
        if label["service"] in names.values():
            yield label["service"], label
    for label in read_table(LABELS, "ai_training", dict):
        if service := names.get(label["service_sha256"]):
            yield service, label


def score(folder: Path, services: Mapping[str, list[str]], *, errors: bool) -> dict[str, object]:
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for service, label in labels_of(folder, services):
        for kind, value, outcome in outcomes(facts_of(services[service]), label):
            counts[kind][outcome] += 1
            if kind in DEADLINES:
                counts["deadlines"][outcome] += 1
            if errors and outcome != "right":
                print(outcome, service, kind, value, sep="\t", file=sys.stderr)
    return {kind: figures(each) for kind, each in sorted(counts.items())}


def cost(services: Sequence[list[str]]) -> dict[str, float]:
    """Time the findings on one core, then the Facts. The first service only warms up."""
    engine = Engine(cores=1)
    engine.report(documents_of(services[0]))
    findings = facts = 0.0
    for texts in services[1:]:
        started = time.process_time()
        evidence = engine.examine(documents_of(texts))
        examined = time.process_time()
        facts_in(evidence.documents, evidence.sentences)
        facts += time.process_time() - examined
        findings += examined - started
    characters = sum(len(text) for texts in services[1:] for text in texts)
    return {
        "characters": characters,
        "findings_ms_per_1000_characters": round(findings * 1e6 / characters, 2),
        "facts_ms_per_1000_characters": round(facts * 1e6 / characters, 2),
        "added_share": round(facts / findings, 3),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--split", default="validation")
    parser.add_argument("--errors", action="store_true", help="list wrong and missed values")
    parser.add_argument("--timed", type=int, default=8, help="how many services to time")
    arguments = parser.parse_args()
    services = texts_by_service(arguments.folder, arguments.split)
    results = score(arguments.folder, services, errors=arguments.errors)
    if arguments.timed > 0:
        results["time"] = cost(list(services.values())[: arguments.timed + 1])
    print(json.dumps(results, indent=2))


if __name__ == "__main__":
    main()
