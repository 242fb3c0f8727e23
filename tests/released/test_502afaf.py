"""What users stored with release 502afaf still opens. library.json is what it said of its games."""

import json
import lzma
from pathlib import Path

import numpy as np
import pytest

import blokus_fast as bf
from blokus_fast.data import Dataset
from blokus_fast.match import play_tournament, resume_match
from released.surface import run

STORED = Path(__file__).with_name("stored") / "502afaf"
SAID = json.loads((STORED / "library.json").read_text(encoding="utf-8"))


def saved(name):
    return Path("blokus-fast/games", SAID["games"][name]["path"])


def listed():
    found = json.loads(run("games", "--json", "-n", 99))
    return {Path(game["path"]).name: game for game in found["games"]}, found["ratings"]


def test_the_library_has_the_same_results_and_ratings(stored):
    games, ratings = listed()
    assert len(games) == SAID["total"]
    for key in ("variant", "rating", "history"):
        assert [rating[key] for rating in ratings] == [rating[key] for rating in SAID["ratings"]]
    # That release stopped its solver after five steps, which can leave the last digit open.
    deviations = [rating["deviation"] for rating in SAID["ratings"]]
    assert [rating["deviation"] for rating in ratings] == pytest.approx(deviations, abs=1)
    # A retry made that release call a game unfinished, although it was rated as lost.
    for said in (
        SAID["games"] | {"retried": SAID["games"]["retried"] | {"result": "lost"}}
    ).values():
        assert {key: games[said["path"]][key] for key in said} | {"path": said["path"]} == said


@pytest.mark.parametrize(
    ("name", "seats", "number"),
    [
        ("going", "Blue: human; Yellow: engine:4.", 5),
        ("undone", "Blue: human; Yellow: engine:2.", 5),
        ("studied", "Blue: human; Yellow: engine:2.", 5),
        ("retried", "Blue: human; Yellow: engine:2.", 7),
        ("shared", "Blue: human; Yellow: human.", 5),
        ("terminal", "Blue: human; Yellow: engine.", 3),
    ],
)
def test_a_saved_game_goes_on_where_it_stood(stored, name, seats, number):
    shown = run("play", saved(name), text="")
    assert seats in shown and f"Move {number}: " in shown


def test_a_rated_game_is_still_rated_when_it_ends(stored):
    run("play", saved("going"), text="resign\n")
    games, ratings = listed()
    assert games[saved("going").name]["rated"]
    assert [len(r["history"]) for r in ratings if r["variant"] == "duo"] == [5]


def test_links_clocks_and_terms_hold(stored, server):
    with server.start().client() as client:
        paths = {n: f"games/{link[5:].replace('&', '?')}" for n, link in SAID["links"].items()}
        states = {name: client.get(path).json() for name, path in paths.items()}
    assert [state["role"] for state in states.values()] == ["player", "player", "watcher"]
    assert [state["your_turn"] for state in states.values()] == [False, True, False]
    blue, yellow = states["Blue"]["seats"]
    assert (blue["name"], blue["seconds"], states["Blue"]["can_help"]) == ("Höme", 610, False)
    assert 400 < yellow["seconds"] <= 506.1 and yellow["ticking"]


def test_a_match_goes_on(stored):
    before = json.loads(Path("match/report.json").read_text())
    assert resume_match("match").to_json()["engines"] == before["engines"]
    games = resume_match("match", games=4).games
    assert [game.moves[:2] for game in games] == [("e10", "j5,j6,h7,i7,j7")] * 4


def test_a_tournament_goes_on(stored):
    before = {path: path.read_bytes() for path in stored.glob("tournament/*/game-*")}
    result = play_tournament(["largest"], "junior", anchors=[1, 2], games=4, folder="tournament")
    assert [(report.seed, len(report.games)) for report in result.matches] == [(1, 4), (1, 4)]
    assert len(before) == 8 and all(path.read_bytes() == data for path, data in before.items())


@pytest.mark.parametrize(
    ("folder", "positions", "flags"),
    [
        ("selfplay", 38, ("--network", "junior.blknet")),
        ("evaluated", 30, ("--evaluator", "bot.py:judge")),
    ],
)
def test_self_play_games_open_and_go_on(stored, folder, positions, flags):
    (shard,) = Path(folder).iterdir()
    with np.load(shard) as arrays:
        played = sorted(arrays["scores"].tolist())
    batch = next(Dataset(folder).batches(positions))
    assert len(Dataset(folder)) == positions and sorted(batch.scores.tolist()) == played
    run("selfplay", folder, "-g", "junior", "-n", 2, "--nodes", 4, "-j", 1, *flags)
    assert Dataset(folder).games == 2


def evaluates_as_released(network):
    board = bf.Board("junior")
    board.push("e10,f10")
    found = bf.Engine(network=network).evaluate([board])
    assert found.win_chances[0] == pytest.approx([0.40940085, 0.5905992])
    assert found.scores[0] == pytest.approx([-18.350769, -16.776245])


def test_a_network():
    evaluates_as_released(STORED / "junior.blknet")


def test_a_checkpoint_goes_on(tmp_path):
    checkpoint = lzma.decompress((STORED / "checkpoint.zip.xz").read_bytes())
    (tmp_path / "checkpoint.zip").write_bytes(checkpoint)
    summary = json.loads(run("train", tmp_path, "-j", 1, "--json"))
    assert [step["games"] for step in summary["recipe"]][-4:] == [108543, 28160, 8448, 1]
    evaluates_as_released(tmp_path / "latest.blknet")
