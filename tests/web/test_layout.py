"""The page fits every window, and bars nobody."""

import pytest
from selenium.webdriver import Keys

from hosting import Hosted

SIZES = [(360, 640), (390, 664), (768, 1024), (1440, 900), (844, 390)]
ALWAYS = (".board", ".clock", ".seat .score", "#steps button")
HOLDING = ("#tray button", "#hand button", "#status")


def timed_game(page, site, variant, players):
    seats = [{}, *[{"level": 1}] * (players - 1)]
    game = Hosted(site, seats, game=variant, clock={"seconds": 6000})
    game.move(3)
    page.go(f"{site.url}/#game={game.name}")
    return game


@pytest.mark.parametrize(("variant", "players"), [("classic", 4), ("duo", 2)])
def test_the_board_clocks_pieces_and_controls_are_in_sight_together(page, site, variant, players):
    def check(*selectors, tab=None, upright=()):
        for width, height in SIZES:
            page.resize(width, height, touch=width < 1000)
            for _ in range(2):
                page.run(f"$('#tab-{tab}')?.click(); return new Promise(requestAnimationFrame)")
            wanted = (*ALWAYS, *selectors, *upright * (height > 500))
            assert page.out_of_sight(*wanted, "#actions > *") == [], (width, height)
            assert page.run("return $('.felt').getBoundingClientRect().width") >= 240

    game = timed_game(page, site, variant, players)
    page.press("h")
    page.wait("$('.ghost')")
    check(*HOLDING, upright=(".left",))
    page.press(Keys.ESCAPE, "s")
    page.wait("$('#editing')")
    page.click("#tab-engine")
    page.wait("$('#line-0-1')")
    check("#tray button", "#chances", "#engine", "#line-0-1", tab="engine")
    page.press("e")
    check("#tray button", "#editing button", "#moves [aria-current=true]", tab="moves")
    page.press("5")
    check(*HOLDING)
    page.press(Keys.ESCAPE, "v")
    page.wait("$('#advice')")
    review = ("#key-back", "#key-forward", "#key-moves [aria-current=true]", "#retry", "#chances")
    check("#tray button", *review, tab="review")
    page.press("s")
    page.wait("$('#hint')")
    game.move(30)
    page.wait("$('#panel-ending')")
    check("#rematch", "#review", "#panel-ending h2")
    page.press("v")
    page.wait("$('#key-moves [aria-current=true]')")
    check(*review, upright=(".left",))


def test_axe_finds_no_barrier_on_any_view_in_either_scheme(page, site):
    def check(ready, close=False):
        page.wait(f"$('{ready}')")
        for scheme, *rules in (("light",), ("dark", "color-contrast")):
            page.scheme(scheme)
            assert page.barriers(*rules) == [], (ready, scheme)
        if close:
            page.press(Keys.ESCAPE)
            page.wait("!$('dialog')")

    check("#welcome")
    for opener, ready in (("#rules", ".rules"), ("#keys", ".keys"), ("#add-profile", "#keep")):
        page.click(opener)
        check(ready, close=True)
    page.click("#friends")
    page.fill(clock="game")
    check("#minutes")
    page.click("#play")
    check(".invitation", close=True)
    page.go(f"{site.url}/#learn")
    check("#lesson")
    page.go(f"{site.url}/#edit=duo")
    check("#done")
    game = timed_game(page, site, "junior", 2)
    page.press("5")
    check(".ghost", close=True)
    page.resign()
    check("#rating-change")
    page.press("v")
    check("#advice")
    page.resize(390, 664)
    page.press("s")
    page.click("#tab-engine")
    page.wait("$('#line-0-1')")
    page.click("#more")
    check("#menu.open")
    page.press("ec")
    check("#comment", close=True)
    page.resize()
    for address, ready in (
        (f"#retry={game.name}", "#reveal"),
        (f"api/v1/games/{game.name}/review#3", "#advice"),
        ("#", ".rating"),
        ("#game=absent", ".lone"),
    ):
        page.go(f"{site.url}/{address}")
        check(ready)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_pieces_and_fields_stand_out_three_to_one(page, scheme):
    """WCAG asks that of graphics, and axe-core looks only at text."""
    page.scheme(scheme)
    page.click("#variant-classic")
    ratios = page.run(
        """const pen = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
        const light = (selector, property) => {
          pen.fillStyle = getComputedStyle($(selector))[property];
          pen.fillRect(0, 0, 1, 1);
          const [r, g, b] = [...pen.getImageData(0, 0, 1, 1).data].map((v) => (v / 255) ** 2.2);
          return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
        };
        const inks = ["blue", "yellow", "red", "green"].map((c) => light(`.${c} .body`, "stroke"));
        const felt = light(".felt", "fill");
        return [...inks, light("#pasted", "borderTopColor")].map((ink) => ink / felt);"""
    )
    assert min(max(ratio, 1 / ratio) for ratio in ratios) >= 3


def test_a_screen_reader_explores_the_board_and_hears_each_move(page):
    page.start("duo", seat1=0)
    page.tab_to("[role=gridcell]")
    page.press(*[Keys.RIGHT, Keys.DOWN] * 4)

    def heard():
        square = page.driver.switch_to.active_element
        return square.aria_role, square.accessible_name

    assert heard() == ("gridcell", "e10, empty, blue start, open corner for blue")
    page.press("1", Keys.ENTER)
    page.wait("$('#move-2')")
    assert heard() == ("gridcell", "e10, blue 1")
    page.press(Keys.HOME, Keys.UP)
    assert heard()[1] == "a11, empty"
    assert page.text("[role=log]").startswith("Move 1: Blue plays 1 on e10.")
    assert "Move 2: Yellow plays " in page.text("[role=log]")
