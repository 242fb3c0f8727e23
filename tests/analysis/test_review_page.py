"""The HTML review in a real browser."""

import re

import pytest

webdriver = pytest.importorskip("selenium.webdriver")
Keys = webdriver.Keys


@pytest.fixture
def page(browser, hostile_review, tmp_path):
    browser.execute_cdp_cmd("Emulation.clearDeviceMetricsOverride", {})
    browser.set_window_size(1280, 900)
    path = tmp_path / "review.html"
    path.write_text(hostile_review.to_html(), encoding="utf-8")
    browser.get(path.as_uri())
    yield browser
    assert browser.get_log("browser") == []


def find(page, selector):
    return page.find_element("css selector", selector)


def press(page, *keys):
    webdriver.ActionChains(page, duration=0).send_keys(*keys).perform()


def visible(page, selector):
    """The text of the matching elements that take up room."""
    return page.execute_script(
        "return [...document.querySelectorAll(arguments[0])]"
        ".filter(e => e.getBoundingClientRect().width > 0).map(e => e.textContent)",
        selector,
    )


def assert_at(page, review, step):
    pieces = [f"{m.color} {m.move.piece}: {m.move}" for m in review.moves[:step]]
    assert visible(page, "#board .piece") == pieces
    assert find(page, "#advice").text.startswith(f"Move {step}, " if step else "Step to")
    assert find(page, ".plot .now").get_attribute("d") == f"M{step} 0V1"
    scores = review.game.board(step + 1).scores()
    assert list(map(int, visible(page, ".score"))) == scores


def test_keys_step_through_the_game_and_stop_at_its_ends(page, hostile_review):
    last = len(hostile_review.moves)
    assert_at(page, hostile_review, 0)
    for keys, step in [
        ([Keys.LEFT], 0),
        ([Keys.RIGHT] * 3, 3),
        ([Keys.LEFT], 2),
        ([Keys.END, Keys.RIGHT], last),
        ([Keys.LEFT], last - 1),
        ([Keys.HOME], 0),
    ]:
        press(page, *keys)
        assert_at(page, hostile_review, step)


def test_keys_jump_between_key_moves_and_hide_the_better_move(page, hostile_review):
    first, second, *_ = sorted(move.number for move in hostile_review.key_moves)
    press(page, "n", "N")
    assert_at(page, hostile_review, second)
    press(page, "p")
    assert_at(page, hostile_review, first)
    assert str(hostile_review.moves[first - 1].best.move) in find(page, "#panel-review").text
    assert len(visible(page, ".candidate")) == 1
    press(page, "b")
    assert visible(page, ".candidate") == []


def test_rows_graphs_buttons_and_links_lead_to_their_move(page, hostile_review):
    for selector, step in [
        ("#move-4", 4),
        ('[aria-label="Next move"]', 5),
        (f"#key-{hostile_review.key_moves[0].number}", hostile_review.key_moves[0].number),
    ]:
        find(page, selector).click()
        assert_at(page, hostile_review, step)
    page.refresh()
    assert_at(page, hostile_review, step)
    find(page, ".plot").click()
    assert abs(len(visible(page, "#board .piece")) - len(hostile_review.moves) / 2) <= 1


def test_markup_in_names_and_comments_stays_text(page, hostile_game):
    name, markup = hostile_game.players[0], hostile_game.root.comment.splitlines()[0]
    assert name in page.title
    assert name in find(page, "#seats").get_attribute("textContent")
    assert "<b>$last</b> \\x1b" in find(page, "#seats").get_attribute("textContent")
    assert markup in find(page, "#panel-review").text
    press(page, Keys.RIGHT)
    assert markup in find(page, "#panel-review").text
    assert page.find_elements("css selector", "img, .name *, .comment *") == []
    assert page.execute_script("return [window.broken, document.scripts.length]") == [None, 1]


def test_the_page_refers_to_no_other_file(page):
    assert page.find_elements("css selector", "[src], [href]") == []
    assert not re.search(r"url\(|@import", page.page_source)
    assert page.execute_script("return performance.getEntriesByType('resource')") == []
