"""Drives the page in a real browser."""

import re

from selenium import webdriver

import blokus_fast as bf
from blokus_fast._play.library import games_folder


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
            f"const poll = () => {{ const v = {script}; v ? done(v) : setTimeout(poll, 5) }};"
            "poll()"
        )

    def centre(self, selector):
        return self.wait(
            f"(e => e && (e.scrollIntoView({{block: 'nearest'}}), (r => r.width && "
            f"[r.x + r.width / 2, r.y + r.height / 2])(e.getBoundingClientRect())))"
            f"($(`{selector}`))"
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

    def held(self):
        """The cells of the piece in hand."""
        marks = self.wait("$('.ghost .emblem')?.getAttribute('d')")
        return {(int(x), int(y)) for x, y in re.findall(r"M(\d+)\.5 -(\d+)\.5", marks)}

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
