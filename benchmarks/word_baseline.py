"""Write a model folder that scores by the packaged TF-IDF word model alone. Needs [train].

python benchmarks/word_baseline.py CORPUS OUT
"""

import argparse
from pathlib import Path

from msgspec.structs import replace

from smallprint.analysis.engine import Engine
from smallprint.cases import load_catalogue
from smallprint.cli.console import track
from smallprint.corpus.reading import VALIDATION, load_corpus
from smallprint.model.folder import PACKAGED_MODEL, Model, load_model
from smallprint.model.manifest import CaseCalibration, Mix
from smallprint.training.calibration.cases import measure_case
from smallprint.training.calibration.thresholds import CutChooser
from smallprint.training.data.documents import label_documents
from smallprint.training.evaluation.outcomes import document_outcomes, score_documents
from smallprint.training.recipe import load_recipe

NEVER_ENCODE = Mix(encoder=0, words=1, veto=0, encode_from=1e9)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("out", type=Path)
    arguments = parser.parse_args()
    packaged = load_model(PACKAGED_MODEL)
    manifest = replace(
        packaged.manifest, mix=NEVER_ENCODE, second_stage=None, training={}, validation={}, test={}
    )
    engine, recipe = Engine(Model(manifest, packaged.weights)), load_recipe().calibration
    validation = load_corpus(arguments.corpus, VALIDATION, load_catalogue())
    documents = label_documents(validation)
    outcomes = document_outcomes(documents, score_documents(engine, validation, documents, track))
    chooser = CutChooser(outcomes, recipe)
    cases = [
        measure_case(CaseCalibration(c.id), chooser.choose(c.id), recipe, outcomes.get(c.id, []))
        for c in manifest.cases
    ]
    Model(replace(manifest, cases=cases), packaged.weights).save(arguments.out)


if __name__ == "__main__":
    main()
