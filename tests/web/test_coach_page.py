"""The coach in real Chromium."""

import httpx

import blokus_fast as bf


def test_finish_a_game_read_its_review_and_retry_a_mistake(page, site):
    page.start("duo")
    page.finish_by_keys("54321")
    name = page.run("return location.hash").removeprefix("#game=")
    page.press("v")
    assert "blue" in page.wait("$('#advice')?.textContent") and page.wait("$('.candidate')")
    review = httpx.post(f"{site.url}/api/v1/games/{name}/review", trust_env=False).json()
    assert page.wait("$('#advice').textContent") == review["advice"][review["key_moves"][0] - 1]
    page.press("i")
    page.wait("$('#reveal')")
    puzzle = review["mistakes"][0]
    for field, verdict in (("missed", ".bad"), ("solution", ".good")):
        move = bf.Move(puzzle[field])
        page.click(f"#piece-{move.piece}")
        while page.held() != set(move.cells):
            page.press(" ")
        page.click("#place")
        page.wait(f"$('#judgement{verdict}')")
    assert page.wait("$('#solution').textContent") == puzzle["explanation"]
    page.click("#onward")
    page.wait("$('#heading').textContent.includes('2 of')")


def test_puzzles(page):
    page.click("#variant-junior")
    page.click("#puzzles")
    page.click("#reveal")
    assert page.wait("$('#solution').textContent").startswith("Best is")
