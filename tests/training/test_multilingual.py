import numpy as np
import pytest
from invented_corpus import CLAUSES, RECIPE, RECIPE_FILE, present_day_tables

from smallprint import Analyzer
from smallprint.cases import load_catalogue
from smallprint.corpus.editions import Edition
from smallprint.model.encoder import load_tokenizer
from smallprint.model.folder import load_model
from smallprint.model.hub import fetch_tokenizer
from smallprint.model.manifest import CaseCalibration
from smallprint.training.data.spans import Kind
from smallprint.training.evaluation.editions import share_with_interval
from smallprint.training.multilingual.calibration import calibrate_languages
from smallprint.training.multilingual.held_out import Trial
from smallprint.training.multilingual.lessons import Lesson, parallel_lessons
from smallprint.training.multilingual.targets import make_course
from smallprint.training.multilingual.written import translated_clauses
from smallprint.training.recipe import load_recipe

GERMAN = {
    117: "Sie verzichten auf Ihr Recht, an einer Sammelklage gegen uns teilzunehmen.",
    339: "Jede Streitigkeit mit uns wird durch ein bindendes Schiedsverfahren entschieden.",
    193: "Wir verkaufen Ihre personenbezogenen Daten nicht.",
}
TERMS = {
    "en": "\n\n".join(CLAUSES[id].format("Nova") for id in GERMAN),
    "de": "\n\n".join(GERMAN.values()),
}


@pytest.fixture(scope="module")
def packaged(command, write_corpus, tiny_folder, tmp_path_factory):
    """One run through every stage."""
    translations = [
        {"name": split, "language": language, "split": split, "text": text}
        for split in ("train", "validation", "test")
        for language, text in TERMS.items()
    ]
    corpora = write_corpus(), write_corpus(present_day_tables() | {"translations": translations})
    folder = tmp_path_factory.mktemp("multilingual")
    options = ("--out", folder / "model", "--package", folder / "package", "--recipe", RECIPE_FILE)
    command("train", *corpora, "--teacher", tiny_folder, *options)
    return folder / "package"


def test_a_trained_model_quotes_the_original_words(packaged):
    report = Analyzer(packaged).analyze_text(TERMS["de"], all_cases=True)
    quotes = {finding.case_id: finding.quote for finding in report.findings}
    assert {id: quotes[id] for id in GERMAN} == GERMAN
    assert report.model == load_model(packaged).version


def test_a_language_that_was_not_measured_is_experimental(packaged):
    languages = load_model(packaged).manifest.languages
    assert (languages["pl"].experimental, languages["pl"].test) == (True, {})
    assert languages["de"].test["found_of_english"]["of"] == len(GERMAN)


def test_only_lines_with_as_many_sentences_are_paired():
    english = "We sell data. We keep logs.\n\nYou may leave. We may stay."
    german = "Wir verkaufen Daten. Wir führen Protokolle.\n\n\nSie können gehen, wir bleiben."
    lessons = parallel_lessons([Edition("terms", "de", german, english)])
    assert [(lesson.text, lesson.english) for lesson in lessons] == [
        ("Wir verkaufen Daten.", "We sell data."),
        ("Wir führen Protokolle.", "We keep logs."),
    ]


def test_a_label_overrules_the_teacher_and_says_nothing_of_other_cases(engine):
    class Sure:
        def logits(self, texts):
            return np.full((len(texts), 2), 6.0)

    lessons = [
        Lesson("verneint", "translated", "denied", 117, Kind.WRITTEN_DENIAL),
        Lesson("gelesen", "judged", None, 339, Kind.SUPPORTS),
    ]
    tokenizer = load_tokenizer(fetch_tokenizer(engine.model.manifest.base), 16)
    course = make_course(lessons, [117, 339], Sure(), tokenizer, RECIPE)
    assert course.logits.tolist() == [[-4, 6], [0, 4]]
    assert course.weights.tolist() == [[3, 1], [0, 3]]


def test_each_language_gets_its_own_cuts_and_experimental_cases():
    def trials(language, case_id, right_from):
        logits = np.linspace(-4, 6, 100).tolist()
        return [Trial(language, "judged", case_id, x, float(x > right_from)) for x in logits]

    english = [CaseCalibration(id, experimental=id == 396) for id in (117, 339, 396)]
    wrong_in_polish = [Trial("pl", "judged", 339, 9.0, 0.0)] * 6
    every = [*trials("de", 117, 0), *trials("pl", 117, 2), *trials("de", 339, 0), *wrong_in_polish]
    german, polish = calibrate_languages(every, english, load_catalogue(), RECIPE).values()
    assert german.cases[0].threshold < german.cases[0].shown_from < polish.cases[0].shown_from
    assert [case.experimental for case in german.cases] == [False, False, True]
    assert [case.experimental for case in polish.cases] == [False, True, True]


def test_the_written_clauses_cover_every_case_in_every_language(engine):
    clauses, languages = translated_clauses(), load_recipe().multilingual.languages
    covered = {(each.case_id, code) for each in clauses for code in each.translations}
    assert covered == {
        (case.id, code) for case in engine.model.manifest.cases for code in languages
    }


@pytest.mark.parametrize(
    ("part", "whole", "interval"), [(8, 10, [0.49, 0.943]), (0, 5, [0, 0.434]), (0, 0, [0, 1])]
)
def test_a_share_has_wilsons_interval(part, whole, interval):
    assert share_with_interval(part, whole)["interval"] == interval
