"""Real browsers for tests."""

import shutil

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
    driver.set_script_timeout(100)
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
    driver.set_script_timeout(100)
    return driver
