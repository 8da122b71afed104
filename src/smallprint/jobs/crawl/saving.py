"""Save a site's outcome together with its Service and Documents, so that a kill doubles nothing."""

from collections.abc import Sequence

from django.utils import timezone
from django.utils.text import slugify

from smallprint.fetching.sources import KIND_TITLES
from smallprint.jobs.crawl.matching import hosts_its_policies, same_service
from smallprint.jobs.crawl.survey import FoundPolicy, Survey
from smallprint.jobs.namesakes import ServicesWithoutDomains
from smallprint.store.crawled_sites import note_outcome
from smallprint.store.domains import add_domains, services_at
from smallprint.store.models import CrawledSite, Document, Outcome, Service
from smallprint.store.models.services import DELETED, MAX_NAME_LENGTH
from smallprint.store.policy_addresses import index_addresses
from smallprint.store.texts import keep_version, make_current
from smallprint.store.validators import keep_validators
from smallprint.store.writing import local_ids


def save_survey(
    survey: Survey, rank: int | None, without_domains: ServicesWithoutDomains, *, guarded: bool
) -> CrawledSite:
    """Call this inside `writing`. Saving the same survey again adds nothing."""
    site = CrawledSite.objects.filter(name=survey.site).first() or CrawledSite(name=survey.site)
    site.rank = rank or site.rank
    if site.pk and site.retry_at is None:
        return site
    outcome, cause, service = survey.outcome, survey.cause, site.service
    if service:
        _complete(service, survey, guarded)
        outcome = outcome if survey.policies else Outcome.INCOMPLETE
    elif service := services_at([survey.site]).get(survey.site):
        # It was stored during its search, most often because another site redirects to it.
        outcome, cause = Outcome.SAME_SERVICE, "Another site of the service was saved first."
    elif match := same_service(survey, without_domains):
        outcome, (service, cause) = Outcome.SAME_SERVICE, match
        _join(service, survey, guarded)
    elif survey.policies:
        service = _new_service(survey, site.rank)
        _add_documents(service, survey.policies, guarded)
    note_outcome(site, outcome, cause or _policies_found(survey), service, survey.stay_away)
    return site


def _new_service(survey: Survey, rank: int | None) -> Service:
    service = Service(public_id=next(local_ids(Service)), rank=rank, created_at=timezone.now())
    _name_after(service, survey)
    add_domains(service, _domains(survey))
    return service


def _name_after(service: Service, survey: Survey) -> None:
    service.name = _domains(survey)[0][:MAX_NAME_LENGTH]
    service.slug = slugify(service.name.replace(".", " "))


def _domains(survey: Survey) -> list[str]:
    """The first is the best name: where the site has moved to, unless that is a part of it."""
    if survey.moved_to is None:
        return [survey.site]
    domains = [survey.moved_to, survey.site]
    return domains[::-1] if survey.moved_to.endswith(f".{survey.site}") else domains


def _join(service: Service, survey: Survey, guarded: bool) -> None:
    """What people have put together gains only a domain. What a crawl made can gain more."""
    made = service.crawled_sites.filter(outcome__in=(Outcome.ADDED, Outcome.INCOMPLETE))
    if made.exists():
        _complete(service, survey, guarded)
        if _was_named_after_a_borrower(service, survey):
            _name_after(service, survey)
    add_domains(service, _domains(survey))


def _was_named_after_a_borrower(service: Service, survey: Survey) -> bool:
    """Whether the site that hosts the policies has turned up after one that only links to them."""
    is_named_by_crawl = service.crawled_sites.filter(name=service.name).exists()
    return (
        is_named_by_crawl
        and hosts_its_policies(survey.moved_to or survey.site, survey)
        and not hosts_its_policies(service.name or "", survey)
    )


def _complete(service: Service, survey: Survey, guarded: bool) -> None:
    """Add the kinds of policy that the Service lacks, unless a curator has removed them."""
    if service.status == DELETED:
        return
    known = {value for row in service.documents.values_list("name", "url") for value in row}
    lacking = [p for p in survey.policies if known.isdisjoint((KIND_TITLES[p.kind], p.url))]
    _add_documents(service, lacking, guarded)


def _add_documents(service: Service, policies: Sequence[FoundPolicy], guarded: bool) -> None:
    """Their Facts are left to `run`, which reads each text anyway."""
    now, added = timezone.now(), []
    for policy, public_id in zip(policies, local_ids(Document), strict=False):
        document = Document.objects.create(
            public_id=public_id,
            service=service,
            name=KIND_TITLES[policy.kind],
            url=policy.url,
            guarded=guarded,
            created_at=now,
            updated_at=now,
            checked_at=now,
        )
        version = keep_version(
            document,
            policy.text,
            extractor=policy.extractor,
            url=policy.final_url,
            original=policy.original,
        )
        keep_validators(version, policy.validators)
        make_current(document, version)
        added.append(document.pk)
    index_addresses(added)


def _policies_found(survey: Survey) -> str:
    return f"Found: {', '.join(KIND_TITLES[policy.kind] for policy in survey.policies)}."
