"""Time Smallprint from the outside, and Docbot's method on the same documents, which needs [train].

Run it on an idle Linux machine: python benchmarks/speed.py CORPUS [--against CHECKOUT]
"""

import argparse
import compileall
import json
import math
import os
import random
import subprocess
import sys
import tempfile
import time
import timeit
from collections.abc import Sequence
from pathlib import Path
from statistics import median
from typing import Any

from encoder_rate import measure_encoder
from safetensors.numpy import load

from smallprint import Analyzer
from smallprint.cases import load_catalogue
from smallprint.corpus.reading import TEST, VALIDATION, load_corpus
from smallprint.model.folder import WORDS, load_model
from smallprint.model.words import WordModel
from smallprint.text.sentences import split_sentences
from smallprint.training.data.documents import benchmark_labels

OUR_CHECKOUT = Path(__file__).resolve().parents[1]
POLICIES, ORDINARY_CHARS, ONE_POLICY_CHARS = 30, range(10_000, 50_000), 25_000
DOCBOT_BASE, DOCBOT_CASES, DOCBOT_TIMED_CASE = "google-bert/bert-base-uncased", 122, 117
DOCBOT_KEPT_SHARE, DOCBOT_BATCH = 0.075, 16

# Linux counts a parent's memory in its child's peak, so a small process starts the command.
LAUNCHER = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
seconds, used = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN)
print(seconds, used.ru_utime + used.ru_stime, used.ru_maxrss)
"""


def run_once(checkout: Path, arguments: Sequence[str | Path]) -> list[float]:
    """Return the seconds, the processor's seconds and the peak kibibytes of a new process."""
    command = [sys.executable, "-c", LAUNCHER, sys.executable, "-m", "smallprint", *arguments]
    environment = os.environ | {"PYTHONPATH": str(checkout / "src")}
    return list(map(float, subprocess.check_output(command, env=environment).split()))


def prepare(checkout: Path) -> None:
    """Compile the source, as installing it would, and build its model."""
    if not (checkout / "src" / "smallprint").is_dir():
        sys.exit(f"{checkout} is not a checkout of Smallprint: it has no src/smallprint.")
    compileall.compile_dir(checkout / "src", quiet=1)
    run_once(checkout, ["prepare"])


def run_cold(checkouts: list[Path], repeats: int, *arguments: str | Path) -> dict[str, Any]:
    """Time the first checkout. A second takes turns with it, so both meet the same conditions."""
    rounds = [[run_once(each, arguments) for each in checkouts] for _ in range(repeats)]
    ours, *others = map(summary, zip(*rounds, strict=True))
    if not others:
        return ours
    ratios = [round(our[0] / their[0], 2) for our, their in rounds]
    return ours | {
        "against": others[0],
        "ratio": round(median(ratios), 2),
        "ratio_range": [min(ratios), max(ratios)],
    }


def summary(runs: Sequence[list[float]]) -> dict[str, Any]:
    seconds, processor_seconds, kibibytes = zip(*runs, strict=True)
    return {
        "seconds": round(median(seconds), 2),
        "processor_seconds": round(median(processor_seconds), 2),
        "megabytes": round(max(kibibytes) * 1024 / 1e6),
    }


def run_warm(text: str) -> float:
    """Time a loaded model. It caches nothing between documents, so repeating one text is fair."""
    analyzer = Analyzer()
    return round(median(timeit.repeat(lambda: analyzer.analyze_text(text), repeat=7, number=1)), 2)


def time_docbot_on_one_case(texts: list[str]) -> float:
    """Time BERT alone: loading, splitting, the prefilter and span expansion are left out."""
    import torch
    from transformers import AutoModelForSequenceClassification, AutoTokenizer

    tokenizer = AutoTokenizer.from_pretrained(DOCBOT_BASE)
    bert = AutoModelForSequenceClassification.from_pretrained(DOCBOT_BASE, dtype=torch.float32)
    # Our TF-IDF model stands in for Docbot's in choosing which sentences are kept.
    model = load_model()
    words = WordModel(**load(model.weights[WORDS]))
    column = [case.id for case in model.manifest.cases].index(DOCBOT_TIMED_CASE)
    batches = []
    for text in texts:
        sentences = [sentence.text for sentence in split_sentences(text)]
        ranked = (-words.logits(sentences)[:, column]).argsort()
        kept = [sentences[i] for i in sorted(ranked[: math.ceil(DOCBOT_KEPT_SHARE * len(ranked))])]
        batches += [kept[at : at + DOCBOT_BATCH] for at in range(0, len(kept), DOCBOT_BATCH)]
    inputs = [tokenizer(b, padding=True, truncation=True, return_tensors="pt") for b in batches]
    with torch.inference_mode():
        bert(**inputs[0])
        start = time.perf_counter()
        for batch in inputs:
            bert(**batch)
        return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument(
        "--against", type=Path, metavar="CHECKOUT", help="also time another checkout's commands"
    )
    parser.add_argument("--no-docbot", action="store_true", help="skip Docbot's method")
    parser.add_argument("--split", choices=(TEST, VALIDATION), default=TEST)
    options = parser.parse_args()
    checkouts = [OUR_CHECKOUT, *([options.against.resolve()] if options.against else [])]
    for checkout in checkouts:
        prepare(checkout)
    corpus = load_corpus(options.corpus, options.split, load_catalogue())
    texts = [corpus.documents[labels.id].text for labels in benchmark_labels(corpus)]
    texts = random.Random(0).sample([t for t in texts if len(t) in ORDINARY_CHARS], POLICIES)
    # Join different policies to make a long text, because a repeated sentence is scored only once.
    joined = "\n\n".join(texts)
    with tempfile.TemporaryDirectory() as name:
        policies, one, ten = Path(name, "policies"), Path(name, "1.txt"), Path(name, "10.txt")
        policies.mkdir()
        for number, text in enumerate(texts):
            (policies / f"{number}.txt").write_bytes(text.encode())
        one.write_bytes(joined[:ONE_POLICY_CHARS].encode())
        ten.write_bytes(joined[: 10 * ONE_POLICY_CHARS].encode())
        one_policy = run_cold(checkouts, 11, "analyze", one)
        ten_times = run_cold(checkouts, 3, "analyze", ten)
        scan = run_cold(checkouts, 5, "scan", policies, "--out", "-")
    warm, encoder = run_warm(joined[:ONE_POLICY_CHARS]), measure_encoder(texts)
    results = {
        "cores": os.cpu_count(),
        "one_policy": one_policy | {"warm_seconds": warm},
        "ten_times_the_text": ten_times,
        "scan": scan | {"policies": POLICIES, "characters": sum(map(len, texts))},
        "encoder": encoder,
    }
    if not options.no_docbot:
        docbot_seconds = DOCBOT_CASES * time_docbot_on_one_case(texts)
        results["docbot_seconds"] = round(docbot_seconds)
        results["times_faster"] = round(docbot_seconds / scan["seconds"])
    print(json.dumps(results, indent=2))


if __name__ == "__main__":
    main()
