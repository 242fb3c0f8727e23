import contextlib
import functools
import signal
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

import browsers
from blokus_fast import _core

settings.register_profile(
    "repeatable", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("repeatable")

# A shell's background jobs start with Ctrl-C ignored, and several tests send it.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session")
def shared():
    """The folder of outside test data beside the checkout."""
    folder = Path(__file__).resolve().parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip("the outside test data in ../shared is absent")
    return folder


@pytest.fixture(autouse=True)
def private_state(tmp_path_factory, monkeypatch):
    """Keeps automatically saved games out of the real home folder."""
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path_factory.mktemp("state")))


@pytest.fixture(params=_core.kernels())
def kernel(request):
    """Runs a test once on each kernel that this CPU has."""
    before = _core.kernel()
    _core.use_kernel(request.param)
    yield request.param
    _core.use_kernel(before)


@pytest.fixture(scope="session")
def open_browser():
    """Gives the browser of a name. Each starts once, as that takes seconds."""
    pytest.importorskip("selenium")
    with contextlib.ExitStack() as stack:
        yield functools.cache(lambda name: stack.enter_context(getattr(browsers, name)()))


@pytest.fixture
def browser(open_browser):
    driver = open_browser("chromium")
    driver.get_log("browser")
    yield driver
    driver.get("about:blank")


@pytest.fixture
def server():
    from servers import Server  # The tests of a bare wheel have no HTTP client.

    with Server() as server:
        yield server
