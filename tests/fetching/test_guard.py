"""No test here connects anywhere: `network` stands in for both DNS and routing."""

import pytest

from smallprint.fetching.fetcher import Fetcher
from smallprint.fetching.guard import is_public_address, may_be_public

PUBLIC = "93.184.216.34"


@pytest.mark.parametrize(
    "host",
    """0.0.0.0 10.0.0.1 100.64.0.1 127.0.0.1 169.254.0.1 172.16.0.1 192.168.0.1 192.0.0.9 224.0.0.1
    240.0.0.1 255.255.255.255 :: ::1 fe80::1%eth0 fec0::1 fd00::1 ff0e::1 ::ffff:10.0.0.1
    ::10.0.0.1 ::ffff:0:a00:1 64:ff9b::a00:1 64:ff9b:1::1 2002:a00:1:: 2001:0:a00:1::1 2001:db8::1
    2130706433 0x7f.1 0x7f000001 0177.0.0.1 127.1 127.0.0.1. localhost app.localhost.""".split(),
)
def test_hosts_that_are_not_public(host):
    assert not may_be_public(host)
    assert not is_public_address(host)


@pytest.mark.parametrize("address", [PUBLIC, "2606:2800:220:1::1", f"64:ff9b::{PUBLIC}"])
def test_public_addresses(address):
    assert may_be_public(address)
    assert is_public_address(address)


def test_one_private_answer_refuses_a_name(network, refusal):
    network.names["acme.example"] = [PUBLIC, "10.0.0.1"]
    refused = refusal("http://acme.example/", public_only=True)
    assert (refused.status, network.connections) == ("unreachable", [])
    assert "not a public address" in refused.message


@pytest.mark.parametrize("target", ["http://inside.example/", "http://[::1]/", "//127.1/"])
@pytest.mark.parametrize("by_header", [True, False])
def test_redirects_are_checked(site, network, refusal, target, by_header):
    network.add("acme.example", site, PUBLIC)
    network.names["inside.example"] = ["10.0.0.1"]
    site.serve("/", f'<meta http-equiv="refresh" content="0;url={target}">')
    if by_header:
        site.redirect("/", target)
    assert "not a public address" in refusal("http://acme.example/", public_only=True).message
    assert network.connections == [(PUBLIC, 80)]


def test_it_connects_to_the_checked_address_and_verifies_the_name(start_tls_site, network, refusal):
    site = network.add("acme.example", start_tls_site("acme.example"), PUBLIC)
    site.serve("/", "terms")
    assert Fetcher(public_only=True).fetch("https://acme.example/").data == b"terms"
    assert network.connections == [(PUBLIC, 443)]
    assert site.requests[0].headers["Host"] == "acme.example"
    network.names["impostor.example"] = [PUBLIC]
    assert "certificate" in refusal("https://impostor.example/", public_only=True).message


def test_a_proxy_is_not_used(site, network, monkeypatch):
    monkeypatch.setenv("HTTP_PROXY", "http://proxy.example")
    network.add("acme.example", site, PUBLIC).serve("/", "direct")
    assert Fetcher(public_only=True).fetch("http://acme.example/").data == b"direct"


def test_rendering_cannot_be_guarded():
    with pytest.raises(ValueError, match="public addresses"):
        Fetcher(public_only=True, render=True)
