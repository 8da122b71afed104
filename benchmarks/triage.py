"""Replay known decisions as a queue, and count the reviews until services reach their last grade.

python benchmarks/triage.py CORPUS [--split validation]
"""

import argparse
import json
import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path

from quotes import quoted_points

from smallprint.analysis.audit import QuoteAuditor
from smallprint.analysis.engine import Engine
from smallprint.analysis.triage import Claim, approval_chance, place_claims
from smallprint.cases import load_catalogue
from smallprint.corpus.reading import Annotation, load_corpus
from smallprint.grading import Letter, grade_letter


def reviews_to_settle(order: Sequence[Annotation], *, distinct: bool) -> dict[str, int]:
    """Count the reviews until services settle, which is when their letter changes for the last
    time.
    """
    ratings = defaultdict[int | None, Counter[str]](Counter)
    letters: dict[int | None, Letter | None] = {}
    settled_at, seen = {}, set()
    for count, point in enumerate(order, 1):
        service, claim = point.service_id, (point.service_id, point.case_id)
        if point.status != "approved" or (distinct and claim in seen):
            continue
        seen.add(claim)
        have = ratings[service]
        have[load_catalogue()[point.case_id or 0].rating] += 1
        if (letter := grade_letter(have["good"], have["bad"], have["blocker"])) != letters.get(
            service
        ):
            letters[service], settled_at[service] = letter, count
    times = sorted(settled_at.values())
    shares = {f"{share:.0%}": times[math.ceil(share * len(times)) - 1] for share in (0.5, 0.9, 1)}
    return {"services": len(times), **shares}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--split", default="test")
    arguments = parser.parse_args()
    corpus, auditor = (
        load_corpus(arguments.corpus, arguments.split, load_catalogue()),
        QuoteAuditor(Engine()),
    )
    points, scores, claims = [], [], defaultdict(list)
    for key, (point, quote) in enumerate(quoted_points(corpus, "approved", "declined"), 1):
        audit = auditor.audit(point.case_id, quote)
        chance = approval_chance(audit.score, audit.threshold, audit.probability) if audit else 0.5
        rating = load_catalogue()[point.case_id or 0].rating
        claims[point.service_id].append(Claim(key, point.case_id, rating, False, chance))
        points.append(point)
        scores.append(audit.score if audit else 0.0)
    placings = [placing for own in claims.values() for placing in place_claims(own)]
    orders = {
        "triage": [points[p.key - 1] for p in sorted(placings, key=lambda p: (p.position, p.key))],
        "score": [points[row] for row in sorted(range(len(points)), key=lambda row: -scores[row])],
    }
    results = {
        f"{name}, counting {'Cases' if distinct else 'Points'}": reviews_to_settle(
            order, distinct=distinct
        )
        for distinct in (True, False)
        for name, order in orders.items()
    }
    print(json.dumps({"points": len(points)} | results))


if __name__ == "__main__":
    main()
