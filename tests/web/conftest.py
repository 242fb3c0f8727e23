import re
import subprocess
import sys

import pytest
from fastapi.testclient import TestClient

from blokus_fast._web.access import Policy
from blokus_fast._web.app import create_app
from pages import Page

HOME = "http://127.0.0.1:8123"
# Engines and the coach answer at once here, so that whole games are quick.
SERVE = """
import functools
from blokus_fast._web import app
from blokus_fast.cli import main
from blokus_fast import levels
from blokus_fast._controller import coach
from blokus_fast.reviews import _search
levels.LEVELS[8] = levels.LEVELS[9] = levels.Level(300, 0.2)
coach._PUZZLES, _search._MOST_DEFAULT_NODES = 1, 500
app.create_app = functools.partial(app.create_app, pace=0.01)
main()
"""


@pytest.fixture
def app():
    """A server that is shared at an address reserved for documentation. Nothing listens there."""
    return create_app(Policy(addresses=("192.0.2.1",)), jobs=1, memory=16, pace=0)


@pytest.fixture
def host(app):
    with TestClient(app, HOME, client=("127.0.0.1", 1)) as client:
        yield client


@pytest.fixture
def guest(app, host):
    client = TestClient(app, "http://192.0.2.1:8123", client=("192.0.2.2", 1))
    client.portal = host.portal  # One event loop, as in a real server.
    return client


class Server:
    """A real `serve` on loopback."""

    port, process = 0, None

    def start(self, *flags, prelude=""):
        script = prelude + SERVE
        command = [sys.executable, "-c", script, "serve", "--no-browser", "--port", str(self.port)]
        self.process = subprocess.Popen([*command, *flags], stdout=subprocess.PIPE, text=True)
        self.port = int(re.search(r"127.0.0.1:(\d+)/", self.process.stdout.readline())[1])
        self.url = f"http://127.0.0.1:{self.port}"
        return self

    def kill(self):
        self.process.kill()
        self.process.communicate()


@pytest.fixture
def server():
    server = Server()
    yield server
    server.kill()


@pytest.fixture
def url(server):
    return server.start().url


@pytest.fixture
def page(browser, url):
    browser.get("about:blank")
    browser.get_log("browser")
    yield Page(browser, url)
    assert browser.get_log("browser") == []
    browser.get("about:blank")
