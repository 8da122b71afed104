"""Count the pairs whose claim is found and whose denial is not. Prints the misses first.

python benchmarks/negation.py benchmarks/denials/held-out.jsonl
"""

import argparse
import json
from pathlib import Path

from smallprint import Analyzer
from smallprint.training.data.denials import read_pairs


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pairs", type=Path)
    parser.add_argument("--model", type=Path)
    arguments = parser.parse_args()
    analyzer = Analyzer(arguments.model)

    def found(text: str, case_id: int) -> bool:
        findings = analyzer.analyze_text(text, all_cases=True).findings
        return any(finding.found for finding in findings if finding.case_id == case_id)

    results = []
    for pair in read_pairs(arguments.pairs):
        claim, denial = found(pair.claim, pair.case_id), found(pair.denial, pair.case_id)
        results.append((claim, denial))
        if not claim:
            print(f"{pair.case_id} claim missed: {pair.claim}")
        if denial:
            print(f"{pair.case_id} denial found: {pair.denial}")
    summary = {
        "pairs": len(results),
        "claims_found": sum(claim for claim, _ in results),
        "denials_found": sum(denial for _, denial in results),
        "told_apart": sum(claim and not denial for claim, denial in results),
    }
    print(json.dumps(summary))


if __name__ == "__main__":
    main()
