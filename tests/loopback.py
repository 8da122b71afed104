"""Web sites on the loopback interface, and a network that leads nowhere else."""

import contextlib
import ipaddress
import os
import socket
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest


class Request(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self)
        # Tests of limits hang up in mid-reply.
        with contextlib.suppress(OSError):
            self.server.routes.get(self.path, self.server.fallback)(self)

    def do_POST(self):
        self.body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.do_GET()

    def do_CONNECT(self):
        self.do_GET()

    def reply(self, body=b"", status=200, headers=None):
        data = body.encode() if isinstance(body, str) else body
        defaults = {"Content-Type": "text/html; charset=utf-8", "Content-Length": len(data)}
        self.send_response(status)
        for name, value in (defaults | (headers or {})).items():
            if value is not None:
                self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *arguments):
        pass


class Site(ThreadingHTTPServer):
    """`routes` maps a path to a function of the Request. Other paths go to `fallback`."""

    def __init__(self, tls=None):
        super().__init__(("127.0.0.1", 0), Request)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.scheme = "https" if tls else "http"
        self.port = self.server_address[1]
        self.host = f"127.0.0.1:{self.port}"
        self.routes = {}
        self.fallback = lambda request: request.reply("Not found", 404)
        self.requests = []

    def serve(self, path, body=b"", status=200, headers=None):
        self.routes[path] = lambda request: request.reply(body, status, headers)
        return self.url(path)

    def redirect(self, path, target):
        return self.serve(path, status=302, headers={"Location": target})

    def url(self, path="/"):
        return f"{self.scheme}://{self.host}{path}"

    @property
    def paths(self):
        return [request.path for request in self.requests]

    def server_bind(self):
        # HTTPServer's own looks up the machine's name.
        self.socket.bind(self.server_address)
        self.server_address = self.socket.getsockname()

    def handle_error(self, request, client_address):
        """Stay quiet when a client tries https on a plain port."""


@pytest.fixture
def start_site(monkeypatch):
    """Start any number of sites, each with an optional server-side SSLContext."""
    for name in list(os.environ):
        if name.lower().endswith("_proxy"):
            monkeypatch.delenv(name)
    with contextlib.ExitStack() as stack:

        def start(tls=None):
            site = stack.enter_context(Site(tls))
            threading.Thread(target=site.serve_forever, args=(0.005,), daemon=True).start()
            stack.callback(site.shutdown)
            return site

        yield start


@pytest.fixture
def site(start_site):
    return start_site()


class Network:
    """Stands in for DNS and routing. `connections` has every (address, port) asked for."""

    def __init__(self):
        self.names = {"localhost": ["127.0.0.1"]}
        self.sites = {}
        self.connections = []

    def add(self, name, site, address=None):
        """Put `site` on its scheme's usual port under `name`."""
        address = address or f"192.0.2.{len(self.names)}"
        addresses = self.names.setdefault(name, [address])
        self.sites[addresses[0], 443 if site.scheme == "https" else 80] = site
        return site

    def resolve(self, host, port, *arguments, **options):
        try:
            addresses = [str(ipaddress.ip_address(host))]
        except ValueError:
            addresses = self.names.get(host)
        if not addresses:
            raise socket.gaierror(socket.EAI_NONAME, "Name or service not known")
        return [(socket.AF_INET, socket.SOCK_STREAM, 6, "", (each, port)) for each in addresses]

    def connect(self, address, timeout=None, **options):
        self.connections.append(address)
        if address not in self.sites:
            raise ConnectionRefusedError(111, "Connection refused")
        connection = socket.socket()
        connection.connect(self.sites[address].server_address)
        return connection


@pytest.fixture
def network(monkeypatch):
    """Within this process, names and connections lead only to sites in `network.sites`."""
    network = Network()
    monkeypatch.setattr(socket, "getaddrinfo", network.resolve)
    monkeypatch.setattr(socket, "create_connection", network.connect)
    return network
