from collections import Counter

import pytest

from smallprint.jobs.batch import engine_scope, run_locally
from smallprint.store.planning import documents_with_work


@pytest.fixture
def run(engine):
    def run():
        scope = engine_scope(engine)
        return sum(run_locally(engine, scope, documents_with_work(scope)), Counter())

    return run
