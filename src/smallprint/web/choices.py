"""Cases by Topic, for pages to offer."""

from collections import defaultdict

from smallprint.cases import catalogue
from smallprint.store.models import Case


def cases_by_topic() -> list[tuple[str, list[tuple[int, str]]]]:
    """The live Cases, under the store's titles where it has them."""
    titles = dict(Case.objects.values_list("pk", "title"))
    topics = defaultdict[str, list[tuple[int, str]]](list)
    for case in catalogue().values():
        topics[case.topic].append((case.id, titles.get(case.id) or case.title))
    return sorted((topic, sorted(cases, key=lambda c: c[1])) for topic, cases in topics.items())


def topics() -> list[tuple[int, str]]:
    return sorted(
        {(case.topic_id, case.topic) for case in catalogue().values()}, key=lambda t: t[1]
    )
