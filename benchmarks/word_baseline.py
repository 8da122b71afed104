"""Write a model folder that scores by the packaged TF-IDF word model alone. Needs [train].

python benchmarks/word_baseline.py CORPUS OUT
"""

import argparse
from pathlib import Path

from msgspec.structs import replace

from smallprint.cli.console import track
from smallprint.model.folder import PACKAGED_MODEL, Model, load_model
from smallprint.model.joint import JointScorer
from smallprint.model.manifest import Mix
from smallprint.training.calibration import measure_case
from smallprint.training.corpus import VALIDATION, load_corpus
from smallprint.training.documents import label_documents
from smallprint.training.outcomes import document_outcomes, score_documents
from smallprint.training.thresholds import CutChooser

NEVER_ENCODE = Mix(encoder=0, words=1, veto=0, encode_from=1e9)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("out", type=Path)
    arguments = parser.parse_args()
    packaged = load_model(PACKAGED_MODEL)
    manifest = replace(packaged.manifest, mix=NEVER_ENCODE, training={}, validation={}, test={})
    scorer = JointScorer(Model(manifest, packaged.weights))
    validation = load_corpus(arguments.corpus, VALIDATION)
    documents = label_documents(validation)
    outcomes = document_outcomes(documents, score_documents(scorer, validation, documents, track))
    chooser = CutChooser(outcomes)
    cases = [measure_case(id, chooser.choose(id), outcomes.get(id, [])) for id in scorer.case_ids]
    Model(replace(manifest, cases=cases), packaged.weights).save(arguments.out)


if __name__ == "__main__":
    main()
