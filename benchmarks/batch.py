"""Compare the throughput of `run` with that of `scan`, on the same documents of a corpus.

With an empty store in SMALLPRINT_HOME or SMALLPRINT_DATABASE_URL:
python benchmarks/batch.py CORPUS
"""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from smallprint.corpus.tables import read_table


def seconds(*arguments: str | Path) -> float:
    start = time.perf_counter()
    subprocess.run([sys.executable, "-m", "smallprint", *arguments], stdout=subprocess.DEVNULL)
    return round(time.perf_counter() - start, 1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--limit", type=int, default=200)
    arguments = parser.parse_args()
    documents = sorted(read_table(arguments.corpus, "documents", dict), key=lambda row: row["id"])
    results = {"import": seconds("import", arguments.corpus)}
    results["run"] = seconds("run", "--limit", str(arguments.limit))
    with tempfile.TemporaryDirectory() as folder:
        results["export"] = seconds("export", Path(folder, "export"))
        for document in documents[: arguments.limit]:
            Path(folder, f"{document['id']}.txt").write_bytes((document["text"] or "").encode())
        results["scan"] = seconds("scan", *Path(folder).glob("*.txt"), "--out", "-")
    print(json.dumps(results))


if __name__ == "__main__":
    main()
