"""Plant 50 wrong Points among 2,000 approved ones, and count those that rank in the top 200.

python benchmarks/audit.py CORPUS [--split validation]
"""

import argparse
import json
import random
from pathlib import Path

from quotes import quoted_points

from smallprint.analysis.audit import QuoteAuditor
from smallprint.analysis.engine import Engine
from smallprint.cases import load_catalogue
from smallprint.corpus.reading import Annotation, Corpus, load_corpus
from smallprint.text.context.outline import sentences_in_context
from smallprint.text.sentences import Sentence

REAL, PLANTED, TRIALS = 2_000, 50, 10
KINDS = ("any other Case", "another Case of the Topic", "another sentence of the document")

Quoted = tuple[Annotation, list[Sentence]]


def plant(
    kind: str, real: Quoted, corpus: Corpus, draw: random.Random
) -> tuple[int, list[Sentence]]:
    point, quote = real
    case = point.case_id or 0
    if kind == KINDS[2]:
        sentences = sentences_in_context(corpus.documents[point.document_id or 0].text)
        return case, [draw.choice([s for s in sentences if s not in quote] or sentences)]
    others = [id for id in corpus.topics if id != case]
    siblings = [id for id in others if corpus.topics[id] == corpus.topics[case]]
    return draw.choice(siblings if kind == KINDS[1] and siblings else others), quote


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--split", default="test")
    arguments = parser.parse_args()
    corpus, auditor = (
        load_corpus(arguments.corpus, arguments.split, load_catalogue()),
        QuoteAuditor(Engine()),
    )
    draw, approved = random.Random(0), list(quoted_points(corpus, "approved"))
    sample = draw.sample(approved, min(REAL, len(approved)))
    audits = [auditor.audit(point.case_id, quote) for point, quote in sample]
    real = [audit.doubt for audit in audits if audit and audit.doubt is not None]
    sources = [q for q, o in zip(sample, audits, strict=True) if o and q[0].document_id]
    # With fewer real Points, the top of the ranking is shortened in proportion.
    top = PLANTED + round(150 * len(sample) / REAL)
    results: dict[str, object] = {"real": len(sample), "doubted": len(real), "top": top}
    for kind in KINDS:
        counts = []
        for _ in range(TRIALS):
            wrong = [
                auditor.audit(*plant(kind, q, corpus, draw)) for q in draw.sample(sources, PLANTED)
            ]
            ranked = [(o.doubt, 1) for o in wrong if o and o.doubt is not None]
            ranked += [(doubt, 0) for doubt in real]
            ranked.sort(key=lambda pair: (-pair[0], pair[1]))
            counts.append(sum(planted for _, planted in ranked[:top]))
        results[kind] = {"mean": sum(counts) / TRIALS, "least": min(counts)}
    print(json.dumps(results))


if __name__ == "__main__":
    main()
