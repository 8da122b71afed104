import ssl

import pytest
import trustme

from smallprint.fetching.fetcher import Fetcher
from smallprint.text.content import RefusedError


@pytest.fixture
def refusal():
    def fetch(url, **options):
        with pytest.raises(RefusedError) as caught:
            Fetcher(**options).fetch(url)
        return caught.value

    return fetch


@pytest.fixture
def start_tls_site(start_site, tmp_path, monkeypatch):
    """Start a site with a trusted certificate for `name`."""
    authority = trustme.CA()
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))

    def start(name):
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        authority.issue_cert(name).configure_cert(context)
        return start_site(context)

    return start
