import pytest
from fastapi.testclient import TestClient

from blokus_fast._web.access import Policy
from blokus_fast._web.app import create_app
from pages import Page

HOME = "http://127.0.0.1:8123"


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
