"""Real browsers for tests."""

import contextlib
import os
import shutil
import subprocess

import pytest


def chromium():
    """Headless Chromium."""
    from selenium import webdriver

    names = ("chromium", "chromium-browser", "google-chrome")
    program = next(filter(None, map(shutil.which, names)), None)
    chromedriver = shutil.which("chromedriver")
    if not (program and chromedriver):
        pytest.skip("chromium and chromedriver are not both installed")
    options = webdriver.ChromeOptions()
    options.binary_location = program
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    for flag in ("headless", "no-sandbox", "disable-dev-shm-usage", "window-size=1280,800"):
        options.add_argument(f"--{flag}")
    # Naming the driver stops selenium from downloading one.
    driver = webdriver.Chrome(options, webdriver.ChromeService(chromedriver))
    driver.set_script_timeout(60)
    return driver


def firefox():
    """Headless Firefox."""
    from selenium import webdriver

    program = shutil.which("firefox-esr") or shutil.which("firefox")
    geckodriver = shutil.which("geckodriver")
    if not (program and geckodriver):
        pytest.skip("firefox and geckodriver are not both installed")
    options = webdriver.FirefoxOptions()
    options.binary_location = program
    for flag in ("headless", "width=1280", "height=800"):
        options.add_argument(f"--{flag}")
    driver = webdriver.Firefox(options, webdriver.FirefoxService(geckodriver))
    driver.set_script_timeout(60)
    return driver


@contextlib.contextmanager
def webkit():
    """WebKit, as Safari has it. It cannot run headless, so it gets a screen of its own."""
    from selenium import webdriver

    server, screen = shutil.which("WebKitWebDriver"), shutil.which("Xvfb")
    if not (server and screen):
        pytest.skip("WebKitWebDriver and Xvfb are not both installed")
    command = [screen, "-displayfd", "1", "-screen", "0", "1280x900x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as display:
        try:
            own = {"DISPLAY": f":{display.stdout.readline().strip()}"}
            environment = os.environ | own | {"WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
            service = webdriver.WebKitGTKService(server, env=environment)
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
                driver.set_script_timeout(60)
                yield driver
        finally:
            display.terminate()
