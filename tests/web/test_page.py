"""The page in real Chromium."""

import functools
import http.server
import threading
from pathlib import Path

import pytest

import blokus_fast as bf
from blokus_fast._controller.library import games_folder
from browsers import chromium

webdriver = pytest.importorskip("selenium.webdriver")
MARKUP = "<img src=x onerror=window.broken=1>"


class Page:
    def __init__(self, driver, url, width=1280, height=800, touch=False):
        self.driver, self.touch = driver, touch
        self.run = driver.execute_script
        metrics = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": touch}
        driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)
        driver.execute_cdp_cmd("Emulation.setTouchEmulationEnabled", {"enabled": touch})
        driver.get("about:blank")
        driver.get(url)

    def wait(self, script):
        """The script's value, once it is true. `$` finds an element."""
        return self.driver.execute_async_script(
            "const $ = (s) => document.querySelector(s), done = arguments[0];"
            f"const poll = () => {{ const v = {script}; v ? done(v) : setTimeout(poll, 5) }}; poll()"
        )

    def centre(self, selector):
        return self.wait(
            f"(e => e && (e.scrollIntoView({{block: 'nearest'}}), (r => r.width && "
            f"[r.x + r.width / 2, r.y + r.height / 2])(e.getBoundingClientRect())))($(`{selector}`))"
        )

    def drag(self, *points):
        """Press at the first point and let go at the last, by mouse or by finger."""
        send = self.driver.execute_cdp_cmd
        phases = [0, *[1] * (len(points) - 1), 2]
        for phase, (x, y) in zip(phases, [*points, points[-1]], strict=True):
            if self.touch:
                kind = ("touchStart", "touchMove", "touchEnd")[phase]
                fingers = [{"x": x, "y": y}] * (phase < 2)
                send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
            else:
                kind = ("mousePressed", "mouseMoved", "mouseReleased")[phase]
                event = {"type": kind, "x": x, "y": y, "button": "left", "clickCount": 1}
                send("Input.dispatchMouseEvent", event)

    def click(self, selector):
        self.drag(self.centre(selector))

    def press(self, *keys):
        webdriver.ActionChains(self.driver, duration=0).send_keys(*keys).perform()

    def choose(self, **values):
        self.wait("$('#play')")
        for name, value in values.items():
            script = "const e = document.getElementById(arguments[0]); e.value = arguments[1];"
            self.run(
                f"{script} e.dispatchEvent(new Event('change', {{bubbles: true}}))", name, value
            )

    def start(self, **values):
        self.choose(**values)
        self.click("#play")
        self.wait("$('#board')")

    def square(self, name):
        x, y = bf.parse_square(name)
        point = f"new DOMPoint({x + 0.5}, {-y - 0.5}).matrixTransform($('.board').getScreenCTM())"
        return self.wait(f"(p => [p.x, p.y])({point})")

    def pieces(self):
        return self.run("return document.querySelectorAll('#board .piece').length")

    def on_turn(self):
        """Waits until it is our turn or the end, and says which."""
        return self.wait("document.title.includes('Your') && 1 || $('#ending h2') && 2") == 1

    def move(self, confirm):
        before = self.pieces()
        confirm()
        self.wait(f"document.querySelectorAll('#board .piece').length > {before}")

    def move_by_pointer(self):
        """Picks a piece, drags it off its place and back, and confirms."""
        self.click("#tray button:enabled:not(.stuck)")
        x, y = self.centre(".ghost.fits")
        lift = 64 * self.touch
        self.drag((x, y + lift), (x + 70, y), self.centre(".board"), (x, y + lift))
        if not self.run("return document.querySelector('.ghost.fits')"):
            self.click("#next")
        self.wait("$('.ghost.fits')")
        self.move(lambda: self.click("#place" if self.touch else ".ghost"))

    def move_by_keys(self):
        """The last size that has a piece with a place is the one held."""
        self.move(lambda: self.press("12345", "rf", webdriver.Keys.LEFT, " ", webdriver.Keys.ENTER))

    def assert_ended_as_saved(self):
        (path,) = games_folder().iterdir()
        board = bf.Game.load(path).board()
        ending = self.wait("$('#ending').innerText")
        assert board.is_game_over() and self.pieces() == len(board.history)
        for color, score in zip(board.colors, board.scores(), strict=True):
            assert f"{color.name.title()} {f'{score:+}' if score else 0}: " in ending
        assert self.run("return document.documentElement.scrollWidth <= innerWidth")


@pytest.fixture
def url(server):
    return server.start().url


@pytest.fixture
def page(browser, url):
    browser.get_log("browser")
    yield Page(browser, url)
    assert browser.get_log("browser") == []
    browser.get("about:blank")


def test_a_whole_game_by_mouse(page):
    page.start(game="classic")
    while page.on_turn():
        page.move_by_pointer()
    page.assert_ended_as_saved()


def test_a_whole_game_by_touch_on_a_phone(browser, url):
    page = Page(browser, url, 360, 740, touch=True)
    page.start(game="duo")
    assert page.wait("$('#tray').getBoundingClientRect().bottom") <= 740
    while page.on_turn():
        page.move_by_pointer()
    page.assert_ended_as_saved()


@pytest.mark.parametrize("variant", ["teams", "two-player", "three-player", "solo", "junior"])
def test_a_whole_game_by_keys(page, variant):
    page.start(game=variant, scoring="basic", start="any-corner")
    while page.on_turn():
        page.move_by_keys()
    page.assert_ended_as_saved()


def test_two_browsers_play_through_a_restart_of_the_server(browser, server, url):
    host = Page(browser, url)
    host.start(game="duo", seat1="")
    host.click("#invite")
    links = host.wait(
        "$('dialog') && [...document.querySelectorAll('dialog [readonly]')].map(e => e.value)"
    )
    with chromium() as other:
        pages = [Page(browser, links[0]), Page(other, links[1], 360, 740, touch=True)]
        board = bf.Board("duo")
        while not board.is_game_over():
            if board.move_number == 9:
                server.kill()
                for page in pages:
                    page.wait("$('#status').textContent.includes('Connection lost')")
                server.start()
            page = pages[board.turn]
            page.wait(f"$('#heading').textContent.endsWith('move {board.move_number}')")
            page.wait("$('#status').textContent.endsWith('to move.')")
            page.move_by_keys()
            board = bf.Game.load(next(games_folder().glob("*.blksgf"))).board()
        for page in pages:
            page.wait("$('#ending h2')")
            page.assert_ended_as_saved()


def test_handling_a_piece_makes_no_request_and_the_first_load_is_small(page):
    page.start(game="classic")
    loads = "[...performance.getEntriesByType('navigation'), ...performance.getEntriesByType('resource')]"
    assert (
        20_000
        < page.run(f"return {loads}.reduce((sum, e) => sum + e.decodedBodySize, 0)")
        < 200_000
    )
    count = page.run(f"return {loads}.length")
    page.drag(page.centre("#piece-F"), page.square("k10"))
    assert page.wait("$('#status').textContent") == "Not here: it must cover a start square."
    for control in ("#rotate", "#flip", "#piece-1"):
        page.click(control)
    page.drag(page.square("b20"))
    assert "1 fits at a20" in page.wait("$('#status').textContent")
    assert page.run(f"return {loads}.length") == count and page.pieces() == 0


def test_hint_undo_territory_and_resigning(page):
    page.start(game="duo")
    page.press("h")
    assert page.wait("$('.ghost.fits') && $('#status').textContent").startswith("Hint: ")
    page.move(lambda: page.press(webdriver.Keys.ENTER))
    page.wait("$('#move-2')")
    page.press("t")
    page.wait("$('.tint')")
    page.press("u")
    page.wait("!$('#board .piece')")
    page.click("#resign")
    page.click("#really-resign")
    assert page.wait("$('#ending h2')?.textContent") == "Blue resigned. Yellow won."


def test_a_pasted_record_is_studied_and_its_markup_stays_text(page):
    page.choose(pasted=f"(;GM[Blokus Duo]PB[{MARKUP}];B[e10](;W[j5]C[{MARKUP}])(;W[j5,j6]))")
    page.click("#open-pasted")
    assert page.wait("$('#comment')?.textContent") == MARKUP == page.wait("$('.name').textContent")
    page.wait("$('#candidate-0') && $('.candidate')")
    page.click("#moves .other")
    page.wait("$('#board').textContent.includes('j5,j6')")
    page.click("#home")
    assert MARKUP in page.wait("$('.saved')?.textContent")
    assert page.run("return [window.broken, document.images.length]") == [None, 1]


def test_the_editor_sets_up_a_table(page, url):
    page.driver.get(f"{url}/#edit=duo")
    for color, piece, square in [("blue", "X", "c3"), ("yellow", "1", "c3"), ("yellow", "1", "m2")]:
        page.click(f"#{color}")
        page.drag(page.centre(f"#piece-{piece}"), page.square(square))
        page.click("#place")
    page.driver.refresh()
    page.click("#done")
    page.wait("$('#return')")
    board = bf.Game.load(next(games_folder().iterdir())).board()
    assert board == bf.Board.from_pieces("duo", [(0, "c2,b3,c3,d3,c4"), (1, "m2")])


def test_the_example_client_plays_through_the_api(browser, server):
    folder = Path(__file__).resolve().parents[2] / "examples/web"
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=folder)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as site:
        threading.Thread(target=site.serve_forever, daemon=True).start()
        origin = f"http://127.0.0.1:{site.server_port}"
        page = Page(
            browser, f"{origin}/?server={server.start('--api-only', '--origin', origin).url}"
        )
        page.click("#place:enabled")
        page.wait(
            "$('#status').textContent.startsWith('Scores: -88 to') && $('#board').naturalWidth"
        )
        site.shutdown()
