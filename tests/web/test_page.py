"""The page in real Chromium."""

import functools
import http.server
import threading
from pathlib import Path

import pytest
from selenium import webdriver

import blokus_fast as bf
from blokus_fast._play.library import games_folder
from browsers import chromium
from hosting import unwritable
from pages import Page

MARKUP = "<img src=x onerror=window.broken=1>"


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


def test_a_click_counts_although_a_move_arrives_while_the_button_is_down(page):
    page.start(game="duo", seat1="")
    x, y = page.centre("#invite")
    mouse = {"x": x, "y": y, "button": "left", "clickCount": 1}
    page.driver.execute_cdp_cmd("Input.dispatchMouseEvent", {"type": "mousePressed", **mouse})
    page.run("window.pressed = document.getElementById('invite')")
    page.move_by_keys()
    page.driver.execute_cdp_cmd("Input.dispatchMouseEvent", {"type": "mouseReleased", **mouse})
    assert page.wait("$('dialog h2')?.textContent") == "Invite"
    page.wait("!window.pressed.isConnected")  # The buttons have then caught up.


def test_handling_a_piece_makes_no_request_and_the_first_load_is_small(page):
    page.start(game="classic")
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


def test_study_and_a_retry_lie_over_the_game_and_a_warning_comes_and_goes(page):
    page.start(game="duo")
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
    page.wait("$('#move-3.aside')")
    page.click("#return")
    page.click("#resign")
    page.click("#really-resign")
    page.wait("$('#ending h2')")
    page.click("#undo")
    page.wait("$('#heading').textContent.endsWith('move 1 · retry')")
    page.move_by_keys()
    page.click("#return")
    assert (
        page.wait("!$('#return') && $('#ending h2')?.textContent") == "Blue resigned. Yellow won."
    )


def test_the_host_sees_a_guest_take_a_seat_and_takes_it_back(page, server):
    page.start(game="duo", seat1="")
    page.click("#invite")
    link = page.wait("$('dialog [readonly]')?.value")
    page.press(webdriver.Keys.ESCAPE)
    server.client().get(f"games/{link.partition('game=')[2].replace('&', '?')}")
    page.wait("$('#status').textContent === 'Waiting for Blue…'")
    page.click("#resign")
    assert page.wait("$('dialog h2')?.textContent") == "Resign for Yellow?"
    page.press(webdriver.Keys.ESCAPE)
    page.wait("!$('dialog')")
    page.click("#invite")
    page.wait("$('#unseat-0')")
    page.click("#unseat-0")
    page.wait("$('#status').textContent === 'Blue to move.'")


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


def test_the_page_says_what_it_assumed_about_a_pasted_game(page):
    page.choose(pasted="Yellow j5")
    page.click("#open-pasted")
    assert page.wait("$('#board') && $('#notice').textContent") == "Assumed: duo, yellow opens."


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
