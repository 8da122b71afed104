"""Turn lessons into the logits that the student should give, and how much each one matters."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from tokenizers import Tokenizer

from smallprint.model.arrays import Flags, Floats
from smallprint.training.data.examples import Examples, polarity_of
from smallprint.training.data.spans import FIRST_POSITIVE, Kind, SpanDataset
from smallprint.training.multilingual.lessons import Lesson
from smallprint.training.multilingual.teacher import Teacher
from smallprint.training.recipe import Recipe


@dataclass(frozen=True)
class Course:
    """Each array has a row for each distinct text. `logits` and `weights` have a column a Case."""

    examples: Examples
    sources: list[str]
    logits: Floats
    weights: Floats

    def rows_from(self, *sources: str) -> Flags:
        return np.isin(self.sources, sources)


def make_course(
    lessons: Sequence[Lesson],
    case_ids: list[int],
    teacher: Teacher,
    tokenizer: Tokenizer,
    recipe: Recipe,
) -> Course:
    own = recipe.multilingual
    first = {lesson.text: lesson for lesson in reversed(lessons) if lesson.text}
    dataset = SpanDataset(case_ids)
    dataset.labels.update((lesson.text, {}) for lesson in lessons if lesson.text)
    for lesson in lessons:
        if lesson.case_id in case_ids:
            dataset.add(lesson.text, lesson.case_id, lesson.kind)
    texts, kinds = dataset.table()
    english = [first[text].english or "" for text in texts]
    taught = np.array([bool(text) for text in english])
    logits = np.zeros(kinds.shape, np.float32)
    logits[taught] = teacher.logits([*filter(None, english)]).clip(*own.teacher_logits)
    # A label overrules the teacher, but a teacher that agrees keeps its greater certainty.
    proves, fails = kinds >= FIRST_POSITIVE, (kinds > Kind.UNMARKED) & (kinds < FIRST_POSITIVE)
    logits[proves] = np.maximum(logits[proves], own.label_logit)
    logits[fails] = np.minimum(logits[fails], -own.label_logit)
    weights = np.where(proves | fails, own.weight_of_labels, taught[:, None]).astype(np.float32)
    examples = Examples(
        texts=texts,
        tokens=[encoding.ids for encoding in tokenizer.encode_batch_fast(texts)],
        kinds=kinds,
        chances=np.ones(len(texts)),
        maybe_missed=np.zeros(kinds.shape, bool),
        polarity=polarity_of([text for text in english if text], kinds[taught]),
        recipe=recipe.examples,
    )
    return Course(examples, [first[text].source for text in texts], logits, weights)
