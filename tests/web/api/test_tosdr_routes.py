import pytest
from sample_corpus import document, point, service

from smallprint.web.api import tosdr_routes

MADE = {"created_at": "2026-01-02T03:04:05.670Z", "updated_at": "2026-01-02T03:04:05.670Z"}
UNKNOWN = {"created_at": "1970-01-01T00:00:00Z", "updated_at": "1970-01-01T00:00:00Z"}
FIRST = {
    **{"id": 1, "name": "Service 1", "slug": "s1", "rating": "D"},
    **{"is_comprehensively_reviewed": True, "urls": ["s1.example", "s1.test"], **UNKNOWN},
}


def test_the_index_has_reviewed_grades_only(sqlite_store, fill, visitor):
    fill()
    assert visitor.get("/appdb/version/v2").json() == [
        {"id": 1, "name": "Service 1", "url": "s1.example,s1.test", "rating": "D"},
    ]


@pytest.fixture
def load_graded(sqlite_store, load):
    """Services with these domains, each with a grade unless its id is in `ungraded`."""

    def load_graded(*urls, ungraded=()):
        ids = range(1, len(urls) + 1)
        load(
            services=[
                service(id, url=url, is_comprehensively_reviewed=id not in ungraded)
                for id, url in zip(ids, urls, strict=True)
            ],
            points=[point(id, service_id=id) for id in ids],
        )

    return load_graded


def test_domains_are_sent_as_the_extension_compares_them(load_graded, visitor):
    stored = {
        "https://www.Fernway.example/": "fernway.example",
        " a.example, WWW.B.example.;a.example c.example:8443": "a.example,b.example,c.example",
        "*.d.example,.e.example,f..example": "d.example,e.example,f.example",
        "пример.example,straße.example": "xn--e1afmkfd.example,xn--strae-oqa.example",
        "http://g.example/decks/?page=2,deprecated1,<b>,http://[": "g.example",
    }
    load_graded(*stored)
    assert [row["url"] for row in visitor.get("/appdb/version/v2").json()] == [*stored.values()]
    listed = visitor.get("/service/v3").json()["services"]
    assert [",".join(row["urls"]) for row in listed] == [*stored.values()]


def test_a_domain_is_graded_by_its_graded_owner(load_graded, visitor):
    apps = "https://apps.mall.example/app/1,mall.example/app,app.example"
    load_graded(apps, "mall.example", "www.mall.example", ungraded=[2])
    index = visitor.get("/appdb/version/v2").json()
    assert [(row["id"], row["url"]) for row in index] == [(1, "app.example"), (3, "mall.example")]
    found = visitor.get("/search/v5?query=mall.example").json()["services"]
    assert [row["id"] for row in found] == [3, 2, 1]


def test_a_service_has_every_field(sqlite_store, fill, visitor):
    fill()
    terms, title = "https://s1.example/terms", "No class actions"
    case = {"id": 117, "weight": 50, "title": title, "localized_title": None, "description": ""}
    assert visitor.get("/service/v3?id=1&lang=de").json() == FIRST | {
        "image": "http://testserver/static/web/icon.svg",
        "documents": [{"id": 1, "name": "Terms", "url": terms, **MADE}],
        "points": [
            {
                **{"id": 1, "title": title, "source": terms, "status": "approved"},
                **{"analysis": "", "document_id": 1, **MADE},
                "case": case | {"topic_id": 42, "classification": "bad", **UNKNOWN},
            }
        ],
    }
    points = visitor.get("/service/v3?id=1&show_all=true").json()["points"]
    assert [row["status"] for row in points] == ["approved", "pending", "declined"]


def test_missing_values_are_blank_and_markup_is_inert(sqlite_store, load, visitor):
    load(
        cases=[{"id": 117, "title": "<img src=x> & more"}],
        services=[service(1, name="<b>Fernway</b>", slug=None, url=None)],
        documents=[document(1, name=None, url="javascript:void(0)")],
        points=[point(n, document_id=None) for n in range(1, 21)],
    )
    response = visitor.get("/service/v3?id=1")
    assert response.text.count("null") == response.text.count('"localized_title": null') == 20
    found = response.json()
    assert (found["name"], found["documents"][0]["url"]) == ("‹b›Fernway‹/b›", "")
    first = found["points"][0]
    assert first["title"] == first["case"]["title"] == "‹img src=x› & more"
    assert (first["document_id"], first["case"]["classification"]) == (0, "neutral")


def test_services_are_paged(sqlite_store, fill, visitor, monkeypatch):
    fill()
    monkeypatch.setattr(tosdr_routes, "SERVICES_A_PAGE", 1)
    page = {"total": 2, "current": 1, "start": 1, "end": 2}
    assert visitor.get("/service/v3?page=1").json() == {"services": [FIRST], "page": page}
    assert [row["id"] for row in visitor.get("/service/v3?page=2").json()["services"]] == [2]
    assert visitor.get("/service/v3?page=3").status_code == 400


def test_search_puts_the_very_domain_first(sqlite_store, load, visitor):
    load(services=[service(1, name="Zest"), service(2, name="S1.example", url="other.example")])
    found = visitor.get("/search/v5/?query=s1.example").json()["services"]
    assert [row["id"] for row in found] == [1, 2]


@pytest.mark.parametrize("slash", ["", "/"])
def test_any_origin_may_read_with_or_without_a_slash(sqlite_store, visitor, slash):
    for route in ("/appdb/version/v2", "/service/v3", "/search/v5"):
        preflight, read = visitor.options(route + slash), visitor.get(route + slash)
        assert (preflight.status_code, read.status_code) == (204, 200)
        assert "apikey" in preflight["Access-Control-Allow-Headers"]
        assert (
            preflight["Access-Control-Allow-Origin"] == read["Access-Control-Allow-Origin"] == "*"
        )
        assert visitor.post(route + slash).status_code == 405


def test_refusals_reach_other_origins_too(store, fill, visitor):
    fill()
    for path, status in [
        ("/service/v3?id=3", 404),
        (f"/service/v3?id={10**30}", 400),
        ("/service/v3?page=x", 400),
        ("/search/v5?query=%00", 400),
    ]:
        response = visitor.get(path)
        assert (response.status_code, response["Access-Control-Allow-Origin"]) == (status, "*")
