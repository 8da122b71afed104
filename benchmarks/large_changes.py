"""Time `diff` on two policies of 1 MB each, apart from the model's reading of them.

python benchmarks/large_changes.py PAIRS.jsonl.gz
"""

import argparse
import gzip
import json
import time
from pathlib import Path

import msgspec

from smallprint.analysis.diff import compare
from smallprint.analysis.engine import Engine
from smallprint.analysis.evidence import Evidence
from smallprint.render.change_text import change_text
from smallprint.text.reading import read_text
from smallprint.text.screening import screen

SIZE = 1_000_000


def near_copies(sentence: str, between: str) -> str:
    return between.join(sentence.format(number) for number in range(SIZE // len(sentence)))[:SIZE]


def unscored(text: str) -> Evidence:
    document, sentences = screen(read_text(text, ""))
    assert sentences, document.message
    return Evidence([document], [sentences], {})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pairs", type=Path)
    with gzip.open(parser.parse_args().pairs) as lines:
        pairs = [json.loads(line) for line in lines]
    old, new = ("\n\n".join(pair[side] for pair in pairs) for side in ("old", "new"))
    clauses = [f"We {verb} keep your personal data in archive {{}}." for verb in ("will", "may")]
    versions = {
        "real edits": (old[:SIZE], new[:SIZE]),
        "wholly different": (old[:SIZE], new[-SIZE:]),
        "near-identical paragraphs": [near_copies(clause, "\n\n") for clause in clauses],
        "near-identical sentences": [near_copies(clause, " ") for clause in clauses],
    }
    engine = Engine()
    for name, texts in versions.items():
        before, after = map(unscored, texts)
        started = time.process_time()
        changes = compare(engine, before, after)
        change_text(changes)
        figures = {
            "seconds": round(time.process_time() - started, 1),
            "edits": changes.edit_count,
            "bytes of JSON": len(msgspec.json.encode(changes)),
        }
        print(json.dumps({name: figures}))


if __name__ == "__main__":
    main()
