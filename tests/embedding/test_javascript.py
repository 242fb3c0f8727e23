"""The JavaScript package, installed by npm and served from a plain file host."""

import functools
import gzip
import http.server
import shutil
import threading
from pathlib import Path

import pytest
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import Select, WebDriverWait

from browsers import chromium, firefox
from builds import ROOT, run

pytestmark = pytest.mark.embedding
HERE = Path(__file__).parent


@pytest.fixture(scope="module")
def project(package, tmp_path_factory):
    """An empty folder in which the package has been installed."""
    folder = tmp_path_factory.mktemp("project")
    archive = run("npm", "pack", "--silent", package, cwd=folder).strip()
    (folder / "package.json").write_text('{"type": "module"}')
    run("npm", "install", "--offline", "--no-audit", f"./{archive}", cwd=folder)
    return folder


def test_the_installed_package_passes_its_tests(project):
    shutil.copy(HERE / "package.test.js", project)
    shutil.copytree(ROOT / "networks", project / "networks")
    assert "# fail 0" in run("node", "--test-reporter=tap", "package.test.js", cwd=project)


@pytest.mark.skipif(not shutil.which("tsc"), reason="needs TypeScript")
def test_its_types_fit_a_program_that_runs(project):
    shutil.copy(HERE / "sample.ts", project)
    run("tsc", "--strict", "--module", "nodenext", "--target", "es2022", "sample.ts", cwd=project)
    assert run("node", "sample.js", cwd=project).splitlines()[-2:] == ["0 yellow", "start-square"]


def test_a_smaller_engine_works_where_memory_runs_out(node):
    script = """
        for (const memory of [256, 8]) {
          const move = new Engine({ memory }).play(new Board("duo"), { level: 7 });
          console.log(await move.then(({ color }) => color, ({ message }) => message));
        }"""
    assert node(script, "--wasm-max-mem-pages=1000") == ["out of memory", "blue"]


def test_one_variant_takes_under_700_kb(package):
    def sizes(pattern):
        return [len(gzip.compress(path.read_bytes())) for path in package.glob(pattern)]

    assert sum(sizes("*.js")) + max(sizes("*.wasm")) + max(sizes("networks/*")) < 700_000


@pytest.fixture
def site(package):
    """The address of a plain file host, and the paths that were asked of it."""
    asked = []

    class Files(http.server.SimpleHTTPRequestHandler):
        def log_message(self, *_):
            asked.append(self.path)

    files = functools.partial(Files, directory=package)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), files) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/example/", asked
        server.shutdown()


@pytest.mark.parametrize("open_browser", [chromium, firefox])
def test_the_example_plays_a_game_and_stays_responsive(site, open_browser):
    with open_browser() as browser:
        find = functools.partial(browser.find_element, By.CSS_SELECTOR)
        until = WebDriverWait(browser, 120, 0.02).until

        def start(variant, level):
            Select(find("[name=variant]")).select_by_visible_text(variant)
            find("[name=level]").clear()
            find("[name=level]").send_keys(level)
            find("[type=submit]").click()

        def move():
            find("#hint").click()
            until(lambda _: find("#place").is_enabled())
            find("#place").click()

        browser.get(site[0])
        until(lambda _: "Your move" in find("#status").text)
        start("duo", "9")
        move()
        # Level 9 thinks for many seconds. Meanwhile the page's timers run, and so do its buttons.
        browser.execute_async_script("setTimeout(arguments[0], 300)")
        assert "thinking" in find("#status").text
        start("duo", "2.5")
        while "Game over" not in until(
            lambda _: "thinking" not in (text := find("#status").text) and text
        ):
            move()
        assert find("#status").text == "Game over. You win!"
        assert len(browser.find_elements(By.CSS_SELECTOR, "#board .piece")) > 20
    assert [path for path in site[1] if "networks" in path] == ["/networks/duo.bin"]
    assert len([path for path in site[1] if path.endswith(".wasm")]) == 1
