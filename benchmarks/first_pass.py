"""Measure what the first pass costs and saves, on the validation services. Needs [train].

python benchmarks/first_pass.py CORPUS
"""

import argparse
import json
import time
from pathlib import Path

from smallprint.analysis.engine import Engine
from smallprint.cases import load_catalogue
from smallprint.cli.console import track
from smallprint.corpus.reading import VALIDATION, load_corpus
from smallprint.model.folder import load_model
from smallprint.model.runtime import Runtime
from smallprint.training.data.documents import benchmark_labels
from smallprint.training.evaluation.outcomes import document_outcomes, score_documents
from smallprint.training.evaluation.summary import summarise


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    corpus = load_corpus(parser.parse_args().corpus, VALIDATION, load_catalogue())
    documents = benchmark_labels(corpus)
    for first_pass in (True, False):
        model = load_model(runtime=Runtime(first_pass=first_pass))
        (engine := Engine(model)).load()
        start = time.perf_counter()
        scored = score_documents(engine, corpus, documents, track)
        row = {"first_pass": first_pass, "seconds": round(time.perf_counter() - start)}
        figures = summarise(document_outcomes(documents, scored), model.manifest)
        print(json.dumps(row | {name: figures[name] for name in ("ap", "f1.5", "evidence")}))


if __name__ == "__main__":
    main()
