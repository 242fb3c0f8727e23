"""Results from different players are never mixed, and a rating claims only what was seen."""

import json
import math
import shutil
import sys
from pathlib import Path

import numpy as np
import pytest

import blokus_fast as bf
from blokus_fast import _networks
from blokus_fast.data import selfplay
from blokus_fast.match import Entrant, play_match, play_tournament, resume_match
from hosting import run

STORED = Path(__file__).resolve().parents[1] / "released/stored"
BOT = (
    "from helper import INDEX\n\ndef choose(board, **more):\n    return board.legal_moves[INDEX]\n"
)
JUDGES = """
import numpy as np
def flat(leaves):
    return np.zeros(len(leaves.actions)), np.zeros((len(leaves), 2))
def other(leaves):
    return leaves.actions / 1e4, np.zeros((len(leaves), 2))
"""


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("bot.py").write_text(BOT)
    Path("helper.py").write_text("INDEX = -1\n")
    Path("weights").write_text("1")
    Path("engine.py").write_text("from blokus_fast.cli import main\nmain(['gtp', '-l', '1'])\n")
    shutil.copy(STORED / "129ea22/junior.blknet", "net")


@pytest.mark.parametrize(
    ("entrant", "changed"),
    [
        ("bot.py:choose", "bot.py"),
        ("bot.py:choose", "helper.py"),
        ("bot:choose", "bot.py"),
        ("bot.py:choose file=weights", "weights"),
        ("engine nodes=1 network=net", "net"),
        (f"'{sys.executable}' engine.py", "engine.py"),
    ],
)
def test_a_match_does_not_go_on_with_a_file_that_has_changed(entrant, changed):
    play_match([entrant, "random"], "junior", games=2, folder="m")
    before = Path(changed).read_bytes()
    other = (STORED / "502afaf/junior.blknet").read_bytes() if changed == "net" else before + b"\n"
    Path(changed).write_bytes(other)
    with pytest.raises(ValueError, match=f"{changed} changed"):
        resume_match("m", games=4)
    assert len(resume_match("m").games) == 2
    Path(changed).write_bytes(before)
    assert len(resume_match("m", games=4).games) == 4


def test_a_match_opens_but_does_not_go_on_with_another_shipped_network(monkeypatch):
    play_match(["engine nodes=1", "random"], "junior", games=2, folder="m")
    monkeypatch.setattr(_networks, "shipped", lambda variant: _networks.load("net"))
    with pytest.raises(ValueError, match="the shipped network changed"):
        resume_match("m", games=4)
    assert len(resume_match("m").games) == 2


def test_a_match_does_not_go_on_with_another_function():
    def play(function, games):
        return play_match([Entrant.bot(function, "bot"), "random"], "duo", games=games, folder="m")

    play(lambda board: board.legal_moves[0], 2)
    assert len(play(lambda board: board.legal_moves[0], 4).games) == 4
    with pytest.raises(ValueError, match="the code changed"):
        play(lambda board: board.legal_moves[-1], 6)


def test_a_tournament_does_not_play_its_other_pairs_with_a_changed_bot():
    options = {"anchors": [1], "games": 2, "folder": "t"}
    play_tournament(["bot.py:choose", "random"], "duo", **options)
    shutil.rmtree("t/1-3")
    Path("helper.py").write_text("INDEX = 0\n")
    with pytest.raises(ValueError, match=r"helper\.py changed"):
        play_tournament(["bot.py:choose", "random"], "duo", **options)


def test_self_play_does_not_go_on_with_another_evaluator():
    Path("judges.py").write_text(JUDGES)

    def play(name, games):
        flags = ("-g", "junior", "--nodes", 2, "-j", 1, "-n", games)
        return run("selfplay", "data", *flags, "--evaluator", f"judges.py:{name}")

    assert play("flat", 1).exit_code == 0
    assert "differ in the network or evaluator" in play("other", 2).stderr
    assert play("flat", 2).exit_code == 0


def test_self_play_does_not_go_on_with_other_weights():
    options = {"variant": "junior", "nodes": 2}
    selfplay("data", games=1, evaluator=bf.NetworkEvaluator("net"), **options)
    assert selfplay("data", games=2, evaluator=bf.NetworkEvaluator("net"), **options).games == 2
    with pytest.raises(ValueError, match="evaluator"):
        selfplay("data", games=3, evaluator=bf.NetworkEvaluator("handmade"), **options)


def test_self_play_goes_on_with_an_evaluator_that_has_chance_in_it():
    def noisy(leaves):
        return rng.normal(size=len(leaves.actions)), np.zeros((len(leaves), 2))

    rng = np.random.default_rng(1)
    for games in (1, 2):
        assert selfplay("data", "junior", games=games, nodes=2, evaluator=noisy).games == games


def test_a_sweep_gives_only_a_bound_and_leaves_the_gaps_alone():
    def rate(anchor, *more):
        flags = ("-g", "junior", "-n", 10, "-r", 1, "-j", 1, "-o", anchor, "--anchor", anchor)
        return run("tournament", "random", "largest", *flags, *more).stdout

    results = [json.loads(rate(anchor, "--json"))["engines"] for anchor in (6, 7)]
    assert [random["rating"]["value"] for random, _, _ in results] == [None, None]
    for random, largest, level in results:
        assert (
            random["rating"]["low"] is None and random["rating"]["high"] < level["rating"]["value"]
        )
        score = largest["scores"]["random"]["value"]
        gap = 400 * math.log10(score / (1 - score))
        assert largest["gaps"]["random"]["value"] == pytest.approx(gap, abs=0.1)
    assert "A sweep gives only a bound" in rate(7) and "largest leads random by" in rate(7)
