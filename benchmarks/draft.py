"""Time the editor in Chromium: from a key to the new marks, in a policy of 25,000 characters.

python benchmarks/draft.py CORPUS
"""

import argparse
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

from forms import paragraphs, plain
from playwright.sync_api import sync_playwright

from smallprint.cases import load_catalogue
from smallprint.corpus.reading import VALIDATION, load_corpus
from smallprint.training.data.documents import benchmark_labels

CHARACTERS, EDITS = 25_000, 40
# Resolves once the frame with the answer has been drawn.
TIME_AN_EDIT = """([text, at]) => new Promise((resolve) => {
  const box = document.getElementById("text");
  const start = performance.now();
  const done = () => setTimeout(() => resolve(performance.now() - start));
  new MutationObserver((_, observer) => (observer.disconnect(), requestAnimationFrame(done)))
    .observe(document.getElementById("advice"), { childList: true });
  box.setRangeText(text, at, at);
  box.dispatchEvent(new Event("input"));
})"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    corpus = load_corpus(parser.parse_args().corpus, VALIDATION, load_catalogue())
    texts = (
        plain(paragraphs(corpus.documents[d.id].text)).decode() for d in benchmark_labels(corpus)
    )
    policy = next(text for text in texts if len(text) >= CHARACTERS)[:CHARACTERS]
    places = [match.start() for match in re.finditer(" you ", policy)][:EDITS]
    with (
        tempfile.TemporaryDirectory() as home,
        subprocess.Popen(
            [sys.executable, "-m", "smallprint", "serve", "--port", "0"],
            env=os.environ | {"SMALLPRINT_HOME": home, "SMALLPRINT_DATABASE_URL": ""},
            stderr=subprocess.PIPE,
            text=True,
        ) as server,
        sync_playwright() as playwright,
    ):
        try:
            address = next(
                m[0] for line in server.stderr or () if (m := re.search(r"http\S+\d", line))
            )
            page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
            page.goto(f"{address}/draft/")
            times = []
            for edit in [(policy, 0), *((" also", at) for at in reversed(places))]:
                times.append(round(page.evaluate(TIME_AN_EDIT, list(edit))))
                page.wait_for_timeout(200)
        finally:
            server.kill()
    first, *edits = times
    print(
        json.dumps(
            {"paste": first, "edits": len(edits), "median": median(edits), "most": max(edits)}
        )
    )


if __name__ == "__main__":
    main()
