import shutil

import pytest
from fastapi.testclient import TestClient

from blokus_fast._web.access import Policy
from blokus_fast._web.app import create_app
from hosting import folder
from servers import Server

HOME = "http://127.0.0.1:8123"


@pytest.fixture
def app():
    """A server that is shared at an address reserved for documentation. Nothing listens there."""
    return create_app(
        Policy(("192.0.2.1",), "http://192.0.2.1:8123/", host_key="secret"),
        jobs=1,
        memory=16,
        pace=0,
    )


@pytest.fixture
def host(app):
    with TestClient(app, HOME, client=("127.0.0.1", 1)) as client:
        client.get("/?key=secret")
        yield client


@pytest.fixture
def guest(app, host):
    client = TestClient(app, "http://192.0.2.1:8123", client=("192.0.2.2", 1))
    client.portal = host.portal  # One event loop, as in a real server.
    return client


@pytest.fixture(scope="session")
def lasting_server(tmp_path_factory):
    state = str(tmp_path_factory.mktemp("state"))
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_STATE_HOME", state)
        server = Server().start()
    with server:
        yield server, state


@pytest.fixture
def site(lasting_server, private_state, monkeypatch):
    """The server that browser tests share, with an empty library."""
    server, state = lasting_server
    monkeypatch.setenv("XDG_STATE_HOME", state)
    shutil.rmtree(folder().parent, ignore_errors=True)
    return server


@pytest.fixture
def page(request, open_browser, site):
    """The start page in Chromium, or in the browser that a parameter names."""
    from pages import Page  # The tests of a bare wheel have no browser.

    driver = open_browser(getattr(request, "param", "chromium"))
    page = Page(driver, site.link)
    yield page
    try:
        assert page.errors() == []
    finally:
        page.leave(site.url)
