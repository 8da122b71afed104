"""Measure the held-out Questions on a present-day folder's English test documents.

python benchmarks/questions.py FOLDER [--answers FILE] [--unlabelled FILE]

See questions/INSTRUCTIONS.md for the labels.
"""

import argparse
import gzip
import hashlib
import json
import re
import time
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from statistics import mean

from sklearn.metrics import average_precision_score

from smallprint import Answer, Question
from smallprint.analysis.engine import Engine
from smallprint.analysis.evidence import Evidence
from smallprint.analysis.questions.file import read_questions
from smallprint.text.reading import read_text
from smallprint.text.screening import Screened, screen
from smallprint.text.sentences import span_text

HERE = Path(__file__).parent / "questions"
POOLED_BY_PATTERN, POOLED_FROM_SCORE = 2, 0.05

# Documents and their Answers are keyed by the hash of the text.
Documents = Mapping[str, Screened]
Answers = Mapping[str, Mapping[str, Answer]]
# A Question's id, a document's hash, and a passage's offsets.
Place = tuple[str, str, int, int]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--answers", type=Path, help="Keep the Answers here, and reuse them.")
    parser.add_argument("--unlabelled", type=Path, help="Write the passages to be labelled here.")
    arguments = parser.parse_args()
    questions = read_questions(HERE / "held-out.toml")
    documents = dict(test_documents(arguments.folder))
    answers = answers_to(questions, documents, arguments.answers)
    labels = {
        (row["question"], row["document"], row["start"], row["end"]): row["answers"]
        for row in map(json.loads, (HERE / "labels.jsonl").read_text().splitlines())
    }
    unlabelled = {p: text for p, text in sorted(pool(documents, answers)) if p not in labels}
    print(f"{len(documents)} documents; {len(unlabelled)} pooled passages have no label")
    if arguments.unlabelled:
        arguments.unlabelled.write_text(json.dumps(list(unlabelled.items())))
    else:
        print_figures(questions, documents, answers, labels)


def test_documents(folder: Path) -> Iterator[tuple[str, Screened]]:
    with gzip.open(folder / "documents.jsonl.gz") as lines:
        for row in map(json.loads, lines):
            if (row["split"], row["language"]) == ("test", "en"):
                screened = screen(read_text(row["text"], row["id"]))
                if screened.sentences:
                    yield hashlib.sha256(row["text"].encode()).hexdigest()[:16], screened


def answers_to(questions: Sequence[Question], documents: Documents, kept: Path | None) -> Answers:
    if kept and kept.exists():
        saved = json.loads(kept.read_text())
        return {key: {id: Answer(**a) for id, a in own.items()} for key, own in saved.items()}
    answerer, started = Engine(cores=1).load_answerer(), time.process_time()
    answers = {
        key: {
            answer.question: answer
            for answer in answerer.answers(
                Evidence([document], [sentences], {}), questions, found_only=False
            )
        }
        for key, (document, sentences) in documents.items()
    }
    seconds = (time.process_time() - started) / len(documents) / len(questions)
    print(f"{seconds:.3f} seconds of processor time for each document and Question")
    if kept:
        kept.write_text(json.dumps(answers, default=asdict))
    return answers


def pool(documents: Documents, answers: Answers) -> Iterator[tuple[Place, str]]:
    """Yield the sentences that best match a broad pattern, and the method's own best passages."""
    for id, pattern in tomllib.loads((HERE / "pool.toml").read_text()).items():
        matches = re.compile(pattern, re.IGNORECASE).findall
        for key, (_, sentences) in documents.items():
            matching = [s for s in sentences if matches(s.text) and s.context.role == "statement"]
            for each in sorted(matching, key=lambda s: -len(matches(s.text)))[:POOLED_BY_PATTERN]:
                yield (id, key, each.start, each.end), span_text([each])
            if (answer := answers[key][id]).score >= POOLED_FROM_SCORE:
                quoted = [s for s in sentences if answer.start <= s.start < answer.end]
                yield (id, key, answer.start, answer.end), span_text(quoted)


def print_figures(
    questions: Sequence[Question],
    documents: Documents,
    answers: Answers,
    labels: Mapping[Place, bool],
) -> None:
    keywords = tomllib.loads((HERE / "keywords.toml").read_text())
    answered = {place[:2] for place, label in labels.items() if label}
    columns = ("documents", "AP", "keyword AP", "precision", "recall", "right quote")
    columns_of_keywords = ("keyword prec.", "keyword recall")
    print(f"{'':20}", *(f"{name:>14}" for name in (*columns, *columns_of_keywords)))
    rows = []
    for id in (question.id for question in questions):
        truth = [(id, key) in answered for key in documents]
        own = [answers[key][id] for key in documents]
        search = re.compile(rf"\b(?:{'|'.join(map(re.escape, keywords[id]))})", re.I).search
        hits = [sum(bool(search(s.text)) for s in each.sentences) for each in documents.values()]
        quotes = [
            labels.get((id, key, answer.start, answer.end), False)
            for key, answer in zip(documents, own, strict=True)
            if answer.found
        ]
        rows.append(
            (
                sum(truth),
                average_precision_score(truth, [answer.score for answer in own]),
                average_precision_score(truth, hits),
                *precision_and_recall(truth, [answer.found for answer in own]),
                sum(quotes) / max(len(quotes), 1),
                *precision_and_recall(truth, list(map(bool, hits))),
            )
        )
        print(f"{id:20}", *(f"{figure:14.3g}" for figure in rows[-1]))
    print(f"{'mean':20}", *(f"{mean(column):14.3g}" for column in zip(*rows, strict=True)))


def precision_and_recall(truth: Sequence[bool], found: Sequence[bool]) -> tuple[float, float]:
    right = sum(a and b for a, b in zip(truth, found, strict=True))
    return right / max(sum(found), 1), right / max(sum(truth), 1)


if __name__ == "__main__":
    main()
