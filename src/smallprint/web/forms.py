"""The forms that pages accept, and the lists of Cases and Topics that they offer."""

from collections import defaultdict
from typing import Any

from django import forms
from django.http import HttpRequest

from smallprint.cases import RATINGS_WORST_FIRST, Catalogue
from smallprint.store.models import Case, Reason, ReviewRules
from smallprint.store.review.queue import Filters


def _whole_number(*, required: bool = False) -> forms.IntegerField:
    return forms.IntegerField(required=required, min_value=0, max_value=2**31 - 1)


def _score() -> forms.FloatField:
    return forms.FloatField(required=False, min_value=0, max_value=1)


class FilterForm(forms.Form):
    case = _whole_number()
    topic = _whole_number()
    rating = forms.ChoiceField(required=False, choices=[(r, r) for r in RATINGS_WORST_FIRST])
    service = _whole_number()
    min_score = _score()
    max_score = _score()
    unscored = forms.BooleanField(required=False)
    triaged = forms.BooleanField(required=False)
    # The place in the queue to go on from.
    after = forms.FloatField(required=False)
    after_key = _whole_number()

    def queue(self) -> tuple[Filters, tuple[float, int] | None]:
        """Return the filters and the place. A field that is not valid is left out."""
        self.is_valid()
        values: dict[str, Any] = dict(self.cleaned_data)
        position, key = values.pop("after", None), values.pop("after_key", None)
        return Filters(**values), None if position is None or key is None else (position, key)


class DecisionForm(forms.Form):
    action = forms.ChoiceField(choices=[(a, a) for a in ("approve", "undo", *Reason.values)])
    revision = _whole_number(required=True)


class QuoteForm(forms.Form):
    case = _whole_number(required=True)
    quote = forms.CharField(required=False)
    near = _whole_number()
    revision = _whole_number()


class AuditForm(forms.Form):
    action = forms.ChoiceField(choices=[(a, a) for a in ("confirm", "reopen", "move")])
    case = _whole_number()
    revision = _whole_number()
    page = _whole_number()


class DryRunForm(forms.Form):
    min_score = forms.FloatField(min_value=0, max_value=1)
    min_precision = forms.FloatField(min_value=0.5, max_value=0.999)


class RulesForm(forms.Form):
    blocker = forms.IntegerField(min_value=1, max_value=5)
    bad = forms.IntegerField(min_value=1, max_value=5)
    neutral = forms.IntegerField(min_value=1, max_value=5)
    good = forms.IntegerField(min_value=1, max_value=5)
    second_look_percent = forms.IntegerField(min_value=0, max_value=100)

    def rules(self) -> ReviewRules:
        return ReviewRules(pk=1, **self.cleaned_data)


def first_error(form: forms.Form) -> str:
    name, errors = next(iter(form.errors.items()))
    return f"{name.replace('_', ' ').capitalize()}: {errors[0]}"


def from_script(request: HttpRequest) -> bool:
    return request.headers.get("X-Requested-With") == "fetch"


def cases_by_topic(catalogue: Catalogue) -> list[tuple[str, list[tuple[int, str]]]]:
    """The live Cases, under the store's titles where it has them."""
    titles = dict(Case.objects.values_list("pk", "title"))
    topics = defaultdict[str, list[tuple[int, str]]](list)
    for case in catalogue.values():
        topics[case.topic].append((case.id, titles.get(case.id) or case.title))
    return sorted((topic, sorted(cases, key=lambda c: c[1])) for topic, cases in topics.items())


def topics(catalogue: Catalogue) -> list[tuple[int, str]]:
    return sorted({(case.topic_id, case.topic) for case in catalogue.values()}, key=lambda t: t[1])
