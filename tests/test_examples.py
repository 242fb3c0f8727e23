"""Runs the programs in examples/ as their users would."""

import json
import re
import subprocess
import sys
import urllib.error
import urllib.request
from pathlib import Path

import pytest
from selenium.webdriver.support.wait import WebDriverWait

import blokus_fast as bf

EXAMPLES = Path(__file__).resolve().parents[1] / "examples"


def test_the_bot_beats_the_baseline_in_its_match(tmp_path):
    output = subprocess.check_output([sys.executable, EXAMPLES / "bot.py"], cwd=tmp_path, text=True)
    lowest_score = re.search(r"bot.py:choose +20 +[\d.]+% \(([\d.]+)%", output)[1]
    assert float(lowest_score) > 50


@pytest.fixture(scope="module")
def address():
    command = [sys.executable, EXAMPLES / "web" / "server.py", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline())[0]
        finally:
            server.kill()


def post(address, body, kind="application/json"):
    request = urllib.request.Request(address, json.dumps(body).encode(), {"Content-Type": kind})
    without_proxy = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with without_proxy.open(request) as response:
        return json.load(response)


def test_the_web_server_plays_a_whole_game(address):
    state = post(address, {"moves": [], "level": 1})
    while not state["over"]:
        move = ",".join(state["legal"][-1]["squares"])
        state = post(address, {"moves": [*state["moves"], move], "level": 1})
    board = bf.Board("duo")
    for move in state["moves"]:
        board.push(move)
    assert board.is_game_over() and board.scores() == state["scores"]


@pytest.mark.parametrize(
    ("body", "kind", "message"),
    [
        ({"moves": ["a1"], "level": 1}, "application/json", "start square"),
        ({"moves": ["e10"], "level": 99}, "application/json", "level"),
        ([], "application/json", "mapping"),
        ({"moves": [], "level": 1}, "text/plain", "must be JSON"),
    ],
)
def test_the_web_server_explains_a_bad_request(address, body, kind, message):
    with pytest.raises(urllib.error.HTTPError, match="400") as caught:
        post(address, body, kind)
    with caught.value as response:
        assert message in json.load(response)["error"]


def test_the_web_page_places_a_piece_and_takes_it_back(address, browser):
    def click(name):
        WebDriverWait(browser, 120, 0.05).until(lambda _: browser.find_element("id", name)).click()

    def wait_for_squares(color, condition):
        WebDriverWait(browser, 120, 0.05).until(
            lambda _: condition(len(browser.find_elements("class name", color)))
        )

    browser.get(address)
    for name in ("pieces-V3", "board-e10", "board-e10", "place"):
        click(name)
    wait_for_squares("blue", lambda count: count == 3)
    wait_for_squares("yellow", lambda count: count > 0)
    click("undo")
    wait_for_squares("blue", lambda count: count == 0)
