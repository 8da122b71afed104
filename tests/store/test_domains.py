from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from sample_corpus import service

from smallprint.store.models import Domain
from smallprint.store.opening import upgrade

URLS = ("a.example, https://WWW.Bücher.example/", "store.example/app,a.example", "none", None)
DOMAINS = [
    (1, "a.example", ""),
    (1, "xn--bcher-kva.example", ""),
    (2, "a.example", ""),
    (2, "store.example", "/app"),
]


def domains():
    return sorted(Domain.objects.values_list("service__public_id", "host", "path"))


def test_the_migration_fills_the_table_from_stored_services(store):
    executor = MigrationExecutor(connection)
    (crawl,) = (key for key in executor.loader.graph.nodes if key[1].endswith("_crawl"))
    before = executor.migrate(executor.loader.graph.nodes[crawl].dependencies)
    for id, url in enumerate(URLS, 1):
        before.apps.get_model("store", "Service").objects.create(public_id=id, url=url)
    upgrade()
    assert domains() == DOMAINS


def test_imports_keep_it_up_to_date(sqlite_store, load):
    load(services=[service(id, url=url) for id, url in enumerate(URLS, 1)])
    assert domains() == DOMAINS
    load(services=[service(1, url="c.example")])
    assert domains() == [(1, "c.example", ""), *DOMAINS[2:]]
