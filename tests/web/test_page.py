"""The page in real Chromium."""

import functools
import http.server
import shutil
import subprocess
import threading
from pathlib import Path

import pytest
from selenium.webdriver import Keys

import blokus_fast as bf
from blokus_fast._play.library import games_folder
from hosting import unwritable
from pages import MARKUP, Page


def test_placing_and_snapping():
    if not (node := shutil.which("node")):
        pytest.skip("node is not installed")
    tests = Path(__file__).with_name("hand.test.js")
    done = subprocess.run([node, "--test-reporter=tap", tests], capture_output=True, text=True)
    assert done.returncode == 0 and "# fail 0" in done.stdout, done.stdout + done.stderr


def test_a_whole_game_by_touch_on_a_phone(page):
    page.resize(360, 640, touch=True)
    page.start("junior")
    while page.on_turn():
        page.move_by_pointer()
    page.assert_ended_as_saved()


def test_what_a_finger_has_touched_stays_on_the_page_while_it_drags(page):
    page.resize(360, 640, touch=True)
    page.start("duo", seat1="person")
    page.run("window.touched = []; addEventListener('touchstart', (e) => touched.push(e.target))")
    page.drag(page.centre("#piece-X"), page.square("e3"), page.square("e6"))
    page.drag(page.centre(".ghost"), page.square("k3"), page.square("c3"))
    page.move_by_keys()
    assert page.run("return touched.map((target) => target.isConnected)") == [True, True]


OTHER_VARIANTS = ["teams", "two-player", "three-player", "solo"]


@pytest.mark.parametrize("variant", OTHER_VARIANTS)
def test_the_other_variants_begin(page, variant):
    page.start(variant, scoring="basic", start="any-corner")
    for _ in range(3):
        assert page.on_turn()
        page.move_by_keys()
    board = bf.Game.load(page.path()).board()
    assert (board.variant, board.scoring, board.start) == (variant, "basic", "any-corner")


@pytest.mark.slow
@pytest.mark.parametrize("variant", OTHER_VARIANTS)
def test_the_other_variants_end(page, variant):
    page.start(variant)
    page.finish_by_keys()
    page.assert_ended_as_saved()


def test_a_turned_board_has_ones_own_corner_nearest_and_keys_and_mouse_follow(page):
    page.start("classic", seat1="person", seat2="person", seat3="person")
    page.click("#nearest")
    page.drag(page.centre("#piece-2"), page.square("a20"))
    assert page.held() == {(0, 0), (1, 0)} and "a19 a20" in page.text("#status")
    page.press(Keys.UP)
    assert page.held() == {(0, 1), (1, 1)}
    page.move(lambda: page.press(Keys.DOWN, Keys.ENTER))
    assert str(bf.Game.load(page.path()).board().last_move) == "a19,a20"


def test_scores_and_trays_follow_the_move_shown_and_study_keeps_the_place(page):
    def shown(count):
        page.wait(f"$$('#board .piece').length === {count}")
        return page.run("return [$('.score').textContent, $$('#seat-blue .left svg').length]")

    page.start("duo", seat1=0)
    for _ in range(2):
        page.on_turn()
        page.move_by_keys()
    assert shown(4) == ["-79", 19]
    page.press(Keys.LEFT, Keys.LEFT, "#")
    assert shown(2) == ["-84", 20] and page.wait("$$('.number').length === 2")
    page.click("#study")
    page.wait("$('#editing')")
    assert shown(2) == ["-84", 20]
    page.click("#line-0-1")
    page.press(Keys.RIGHT)
    assert shown(4)[1] == 19 and page.run("return $('.variation')") is None
    page.click("#keep-line")
    page.wait("$$('.variation button').length > 0 && !$('#keep-line')")
    page.click("#return")
    page.click("#change-seats")
    page.fill(seat1="person")
    page.click("#apply")
    page.wait("!$('dialog')")
    page.move_by_keys()
    page.wait("$('#status').textContent === 'Yellow to move.'")


def test_a_page_goes_on_after_a_restart_of_the_server(browser, server):
    page = Page(browser, server.start().link)
    page.start("duo", seat1="person")
    page.move_by_keys()
    server.kill()
    page.wait("$('#status').textContent.includes('Connection lost')")
    server.start()
    page.wait("$('#status').textContent === 'Yellow to move.'")
    page.move_by_keys()


def test_a_click_counts_although_a_move_arrives_while_the_button_is_down(page):
    page.start("duo", seat1="person")
    x, y = page.centre("#invite")
    mouse = {"x": x, "y": y, "button": "left", "clickCount": 1}
    page.driver.execute_cdp_cmd("Input.dispatchMouseEvent", {"type": "mousePressed", **mouse})
    page.move_by_keys()
    page.driver.execute_cdp_cmd("Input.dispatchMouseEvent", {"type": "mouseReleased", **mouse})
    assert page.wait("$('dialog h2')?.textContent") == "Invite"


def test_handling_a_piece_makes_no_request_and_the_first_load_is_small(page):
    page.start("classic")
    page.wait("performance.getEntriesByName(`${origin}/page/metronome.js`).length")
    loads = "['navigation', 'resource'].flatMap(kind => performance.getEntriesByType(kind))"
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
    assert "1 fits on a20" in page.wait("$('#status').textContent")
    assert page.run(f"return {loads}.length") == count and page.pieces() == 0


def test_hint_undo_territory_and_resigning(page):
    page.start("duo")
    page.press("h")
    assert page.wait("$('.ghost.fits') && $('#status').textContent").startswith("Hint: ")
    page.move(lambda: page.press(Keys.ENTER))
    page.wait("$('#move-2')")
    page.press("t")
    page.wait("$('.tint')")
    page.press("u")
    page.wait("!$('#board .piece')")
    page.click("#resign")
    page.click("#really-resign")
    assert page.wait("$('#panel-ending h2')?.textContent") == "Blue resigned. Yellow won."


def test_study_and_a_retry_lie_over_the_game_and_a_warning_comes_and_goes(page):
    page.start("duo")
    with unwritable(games_folder()):
        page.move_by_keys()
        page.wait("$('#move-2') && $('#warning').textContent.includes('not saved')")
    page.wait("$('#warning').hidden")
    page.click("#study")
    page.wait("$('#return')")
    page.move_by_keys()
    page.click("#return")
    page.wait("!$('#move-3') && $('#study')")
    page.click("#study")
    page.wait("$('.variation #move-3')")
    page.click("#return")
    page.click("#resign")
    page.click("#really-resign")
    page.wait("$('#panel-ending h2')")
    page.click("#undo")
    page.wait("$('#heading').textContent.endsWith('move 1 · retry')")
    page.move_by_keys()
    page.click("#return")
    assert (
        page.wait("!$('#return') && $('#panel-ending h2')?.textContent")
        == "Blue resigned. Yellow won."
    )


def test_the_host_sees_a_guest_take_a_seat_and_takes_it_back(page, site):
    page.start("duo", seat1="person")
    page.click("#invite")
    link = page.wait("$('#invitation-0 input')?.value")
    page.press(Keys.ESCAPE)
    site.client().get(f"games/{link.partition('game=')[2].replace('&', '?')}")
    page.wait("$('#status').textContent === 'Waiting for Blue…'")
    page.click("#resign")
    assert page.wait("$('dialog h2')?.textContent") == "Resign for Yellow?"
    page.press(Keys.ESCAPE)
    page.wait("!$('dialog')")
    page.click("#invite")
    page.wait("$('#unseat-0')")
    page.click("#unseat-0")
    page.wait("$('#status').textContent === 'Blue to move.'")


def test_a_pasted_record_is_studied_and_its_markup_stays_text(page):
    page.fill(pasted=f"(;GM[Blokus Duo]PB[{MARKUP}];B[e10](;W[j5]C[{MARKUP}])(;W[j5,j6]))")
    page.click("#open-pasted")
    assert page.wait("$('.comment')?.textContent") == MARKUP == page.wait("$('.name').textContent")
    page.press(Keys.DOWN)
    page.wait("$('#board').textContent.includes('j5,j6')")
    page.click("#home")
    assert MARKUP in page.wait("$('.saved')?.textContent")
    assert page.run("return [window.broken, document.images.length]") == [None, 1]


def test_the_page_says_what_it_assumed_about_a_pasted_game(page):
    page.fill(pasted="Yellow j5")
    page.click("#open-pasted")
    assert page.wait("$('#board') && $('#notice').textContent") == "Assumed: duo, yellow opens."


def test_the_editor_sets_up_a_table(page):
    page.click("#set-up")
    for color, piece, square in [("blue", "X", "c3"), ("yellow", "1", "c3"), ("yellow", "1", "m2")]:
        page.click(f"#{color}")
        page.drag(page.centre(f"#piece-{piece}"), page.square(square))
        page.drag(page.centre("#place"))
    page.driver.refresh()
    page.click("#done")
    page.wait("$('#editing')")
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
