"""The coach in real Chromium."""

import blokus_fast as bf


def test_finish_a_game_read_its_review_and_retry_a_mistake(page, site):
    page.start("duo")
    page.finish_by_keys("54321")
    name = page.run("return location.hash").removeprefix("#game=")
    page.press("v")
    assert "blue" in page.wait("$('#advice')?.textContent") and page.wait("$('.candidate')")
    review = site.client().post(f"games/{name}/review").json()
    assert page.wait("$('#advice').textContent") == review["advice"][review["key_moves"][0] - 1]
    for number in review["key_moves"]:
        page.click(f"#key-{number}")
        page.wait(f"$('#advice').textContent.startsWith('Move {number},')")
        reasons = review["moves"][number - 1]["reasons"]
        assert page.run("return $$('.phantom').length") == any(r.get("reply") for r in reasons)
        assert page.run("return $$('.tint').length") == any(r["squares"] for r in reasons[:1])
    page.press("i")
    page.wait("$('#reveal')")
    key = review["moves"][review["key_moves"][0] - 1]
    for text, verdict in ((key["move"], ".bad"), (key["alternative"]["move"], ".good")):
        move = bf.Move(text)
        page.click(f"#piece-{move.piece}")
        while page.held() != set(move.cells):
            page.press(" ")
        page.click("#place")
        page.wait(f"$('#judgement{verdict}')")
    assert page.wait("$('#solution').textContent").startswith("Best is")
    page.click("#onward")
    page.wait("$('#heading').textContent.includes('2 of')")


def test_puzzles_count_for_the_rating_and_show_every_hand(page):
    page.click("#variant-duo")
    page.click("#puzzles")
    assert page.text("#standing") == "No puzzle rating yet."
    assert (
        "Difficulty" in page.text("#heading") and page.run("return $$('.seat .left').length") == 2
    )
    page.click("#reveal")
    assert page.wait("$('#solution')?.textContent").startswith("Best is")
    assert "will come back later" in page.text("#standing")
    page.click("#onward")
    page.wait("$('#standing').textContent.includes('0 of 1 puzzle solved')")
    page.fill(theme="cut-off")
    page.wait("$('#question')?.textContent.includes('cut off a corner')")
    assert page.barriers() == []


def test_threats_during_play_and_openings_in_study(page):
    page.start("duo")
    page.on_turn()
    page.move_by_keys()
    page.on_turn()
    page.press("x")
    assert "Yellow" in page.text(".threat") and page.wait("$('.phantom.yellow')")
    assert page.barriers() == []
    page.press("x", "s")
    page.click("#first")
    page.click("#tab-openings")
    page.wait("$('#reached')?.textContent.startsWith('1 of 1 ')")
    assert page.barriers() == []
    page.click("#opening-0")
    page.wait("$$('#board .piece').length == 1 && $('#opening-0')")


def test_the_coach_keeps_to_the_roles_and_the_terms(host, guest):
    rated = host.post("/api/v1/games", json={"game": "duo", "rated": True}).json()["id"]
    assert host.post(f"/api/v1/games/{rated}/threats").status_code == 409
    watcher = host.get(f"/api/v1/games/{rated}/links").json()["links"][-1]["url"].split("&")[-1]
    for route in (f"games/{rated}/threats", f"games/{rated}/practice", "practice", "openings"):
        assert guest.post(f"/api/v1/{route}?{watcher}", json={}).status_code == 403
    assert host.post("/api/v1/practice/gone", json={"do": "next"}).status_code == 404
    assert host.post("/api/v1/practice", json={"game": "duo", "theme": "x"}).status_code == 422
