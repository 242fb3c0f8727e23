"""Drives the page in a real browser."""

import functools
import re
from importlib import resources

from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.actions.action_builder import ActionBuilder

import blokus_fast as bf
from hosting import folder

MARKUP = "<img src=x onerror=window.broken=1>"
USABLE = ":not([aria-disabled])"
FIND = "const $ = (s) => document.querySelector(s), $$ = (s) => [...document.querySelectorAll(s)];"


@functools.cache
def axe():
    return resources.files("axe_core_python").joinpath("axe.min.js").read_text(encoding="utf-8")


class Page:
    """One tab. Only Chromium has touch, a chosen size and a chosen colour scheme."""

    def __init__(self, driver, url, *size, touch=False):
        self.driver, self.tab = driver, driver.current_window_handle
        self.chromium = driver.name == "chrome"
        self.resize(*size, touch=touch)
        self.go(url)

    def resize(self, width=1280, height=800, *, touch=False):
        self.touch = touch
        if self.chromium:
            metrics = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": touch}
            self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)
            self.driver.execute_cdp_cmd("Emulation.setTouchEmulationEnabled", {"enabled": touch})

    def scheme(self, name):
        features = [{"name": "prefers-color-scheme", "value": name}]
        self.driver.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": features})

    def go(self, url):
        self.driver.get("about:blank")
        self.driver.get(url)
        self.wait("$('main > *') || !$('main')")

    def another(self, kind, url):
        """A new "window", or a "tab", which hides this one."""
        self.driver.switch_to.new_window(kind)
        return Page(self.driver, url)

    def front(self):
        self.driver.switch_to.window(self.tab)
        return self

    def errors(self):
        """What went wrong in scripts. A refusal by the server is no such thing."""
        log = self.driver.get_log("browser") if self.chromium else []
        return [entry["message"] for entry in log if entry["source"] != "network"]

    def leave(self, url):
        for tab in set(self.driver.window_handles) - {self.tab}:
            self.driver.switch_to.window(tab)
            self.driver.close()
        self.front().driver.get(f"{url}/page/icon.svg")
        self.run("localStorage.clear(); sessionStorage.clear()")
        if self.chromium:
            self.scheme("")

    def run(self, script, *arguments):
        return self.driver.execute_script(FIND + script, *arguments)

    def wait(self, script):
        """The script's value, once it is true. `$` finds an element, and `$$` all of them."""
        found = self.driver.execute_async_script(
            f"{FIND} const done = arguments[0], end = Date.now() + 25000;"
            f"const poll = () => {{ const w = {script}, v = w instanceof Node || w;"
            "if (v || Date.now() > end) done(v ? [v] : document.body.innerText);"
            "else setTimeout(poll, 10) }; poll()"
        )
        assert isinstance(found, list), f"never {script}, on a page that says:\n{found}"
        return found[0]

    def text(self, selector):
        return self.wait(f"$(`{selector}`)?.textContent")

    def centre(self, selector):
        return self.wait(
            f"(e => e && (e.scrollIntoView({{block: 'nearest'}}), (r => r.width && "
            f"[r.x + r.width / 2, r.y + r.height / 2])(e.getBoundingClientRect())))"
            f"($(`{selector}`))"
        )

    def drag(self, *points):
        """Press at the first point and let go at the last, by mouse or by finger."""
        if not self.chromium:
            actions = ActionBuilder(self.driver, duration=0)
            actions.pointer_action.move_to_location(*points[0]).pointer_down()
            for point in points[1:]:
                actions.pointer_action.move_to_location(*point)
            actions.pointer_action.pointer_up()
            return actions.perform()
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
        """Opens the menu first, if that is where it is."""
        self.wait(f"$(`{selector}{USABLE}`)")
        if self.run(f"const e = $(`{selector}`); return !e.offsetWidth && !!e.closest('#menu')"):
            self.click("#more")
        self.drag(self.centre(selector + USABLE))

    def press(self, *keys):
        ActionChains(self.driver, duration=0).send_keys(*keys).perform()

    def tab_to(self, selector):
        """Presses Tab until that element has the focus."""
        self.wait(f"$(`{selector}`)")
        for _ in range(80):
            if self.run(f"return document.activeElement.matches(`{selector}`)"):
                return
            self.press(Keys.TAB)
        raise AssertionError(f"Tab does not reach {selector}")

    def fill(self, **values):
        for name, value in values.items():
            self.wait(f"$('#{name}')")
            self.run(
                f"const e = $('#{name}'); e.value = arguments[0];"
                "e.dispatchEvent(new Event('change', {bubbles: true}))",
                str(value),
            )

    def start(self, game="duo", way="custom", **values):
        self.click(f"#variant-{game}")
        self.click(f"#{way}")
        self.fill(**values)
        self.click("#play")
        self.wait("$('#board')")

    def square(self, name):
        return self.centre(f'[aria-label^="{name},"]')

    def pieces(self):
        return self.run("return $$('#board .piece').length")

    def held(self):
        """The cells of the piece in hand, as the board is shown."""
        marks = self.wait("$('.ghost .emblem')?.getAttribute('d')")
        return {(int(x), int(y)) for x, y in re.findall(r"M(\d+)\.5 -(\d+)\.5", marks)}

    def on_turn(self):
        """Waits until it is our turn or the end, and says which."""
        return self.wait("document.title.includes('Your') && 1 || $('#panel-ending') && 2") == 1

    def move(self, confirm):
        before = self.pieces()
        confirm()
        self.wait(f"$$('#board .piece').length > {before}")

    def move_by_pointer(self):
        """Picks a piece, drags it off its place and back, and confirms."""
        self.click("#tray button:not(.stuck)")
        x, y = self.centre(".ghost.fits")
        lift = 64 * self.touch
        self.drag((x, y), (x + 70, y), self.centre(".board"), (x, y + lift))
        if not self.run("return $('.ghost.fits')"):
            self.click("#next")
        self.wait("$('.ghost.fits')")
        self.move(lambda: self.click("#place" if self.touch else ".ghost .body"))

    def move_by_keys(self, sizes="12345"):
        """The last of the sizes that has a piece with a place is the one held."""
        self.move(lambda: self.press(sizes, "r", " ", Keys.ENTER))

    def finish_by_keys(self, sizes="12345"):
        while self.on_turn():
            self.move_by_keys(sizes)

    def resign(self):
        self.click("#resign")
        self.click("#really-resign")
        return self.text("#panel-ending h2")

    def path(self):
        """The file of the game that is open."""
        name = self.run("return new URLSearchParams(location.hash.slice(1)).get('game')")
        return folder() / f"{name}.blksgf"

    def assert_ended_as_saved(self):
        ending, board = self.text("#panel-ending"), bf.Game.load(self.path()).board()
        assert board.is_game_over() and self.pieces() == len(board.history)
        for color, score in zip(board.colors, board.scores(), strict=True):
            assert f"{color.name.title()} {f'{score:+}' if score else 0}: " in ending

    def out_of_sight(self, *selectors):
        """Those that match nothing, or anything that is not wholly in the window and uncovered."""
        return self.run(
            """const seen = (e) => {
              const { left, top, right, bottom, width, height } = e.getBoundingClientRect();
              const at = (y) => document.elementFromPoint(left + width / 2, y);
              const idle = e.closest("[aria-disabled]");
              const own = (hit) => e.contains(hit) || (idle && hit?.contains(e));
              return width >= 14 && height >= 14 && left >= 0 && top >= 0 && right <= innerWidth &&
                bottom <= innerHeight && [top + 2, bottom - 2].map(at).every(own);
            };
            const { scrollWidth, scrollHeight } = document.documentElement;
            const place = (s) => [s, ...$$(s).map((e) => e.getBoundingClientRect().toJSON())];
            const lost = [...arguments].filter((s) => !$(s) || !$$(s).every(seen)).map(place);
            return scrollWidth > innerWidth || scrollHeight > innerHeight ? ["the page"] : lost;""",
            *selectors,
        )

    def barriers(self, *only):
        """What axe-core finds, by `only` some rules or by all, but for minor things."""
        if not self.run("return !!window.axe"):
            self.driver.execute_script(axe())
        found = self.driver.execute_async_script(
            "axe.run(arguments[0]).then((found) => arguments[1](found.violations))",
            {"resultTypes": ["violations"]} | ({"runOnly": only} if only else {}),
        )
        return [
            (fault["id"], node["target"], node["failureSummary"])
            for fault in found
            for node in fault["nodes"][:2]
            if fault["impact"] != "minor"
        ]
