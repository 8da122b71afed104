from concurrent.futures import ThreadPoolExecutor

from redis import Redis

from smallprint.jobs.crawl.page_reader import PageReaders
from smallprint.jobs.crawl.shared_hosts import SharedHosts
from smallprint.jobs.crawl.survey import Options
from smallprint.jobs.crawl.surveying import Surveyor
from smallprint.jobs.holds import Holds


def test_separate_workers_keep_one_crawl_delay(web, crawl, redis_url):
    def survey_as_a_worker(name):
        redis = Redis.from_url(redis_url)
        surveyor = Surveyor(
            Options(False, ("en",)), SharedHosts(redis, Holds(redis)), PageReaders()
        )
        return surveyor.survey(name).outcome

    web.latency = 0.02
    web.page("host.example/robots.txt", "User-agent: *\nCrawl-delay: 0.2")
    for name in (names := ["a.example", "b.example", "c.example"]):
        web.site(name, privacy=f"host.example/{name}")
    with ThreadPoolExecutor() as pool:
        assert set(pool.map(survey_as_a_worker, names)) == {"added"}
    asked = [address for address in web.asked if address.startswith("host.")]
    # Until a worker has read robots.txt, it cannot know the delay.
    for address, pause in zip(asked[1:], web.pauses("host.example"), strict=True):
        assert pause > (0 if address.endswith("robots.txt") else 0.2)
