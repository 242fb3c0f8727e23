"""What users stored with 1.0.0 still opens. library.json is what it said of its games."""

import json
import lzma
from pathlib import Path

import numpy as np
import pytest

import blokus_fast as bf
from blokus_fast import _networks
from blokus_fast._play import Trainer, profile_at
from blokus_fast.data import Dataset
from blokus_fast.match import play_tournament, resume_match
from released.surface import run

STORED = Path(__file__).with_name("stored") / "1.0.0"
SAID = json.loads((STORED / "library.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("profile", SAID["profiles"])
def test_each_profile_has_the_same_results_and_ratings(stored, profile):
    found, said = (
        json.loads(run("games", "--json", "--profile", profile)),
        SAID["profiles"][profile],
    )
    games = {Path(game["path"]).name: game for game in found["games"]}
    assert (len(games), found["ratings"]) == (said["total"], said["ratings"])
    for game in said["games"]:
        assert {key: games[game["path"]][key] for key in game} | {"path": game["path"]} == game


@pytest.mark.parametrize("name", ["going", "undone", "retried"])
def test_a_saved_game_goes_on_where_it_stood(stored, name):
    shown = run("play", f"blokus-fast/games/{SAID['names'][name]}.blksgf", text="")
    assert "Blue: human; Yellow: engine:2.5." in shown and "Move 5: " in shown


def test_links_and_clocks_hold(stored, server):
    with server.start().client() as client:
        states = [client.get(f"games/{x[5:].replace('&', '?')}").json() for x in SAID["links"]]
    assert [state["role"] for state in states] == ["player", "player", "watcher"]
    assert [state["your_turn"] for state in states] == [False, True, False]
    blue = states[0]["seats"][0]
    assert (blue["name"], round(blue["seconds"])) == ("Höme", 608)


def test_the_puzzle_rating(stored):
    progress = Trainer(profile_at(None), "duo").progress()
    assert (round(progress.rating), progress.tried, progress.solved) == (950, 1, 0)


def test_a_match_goes_on(stored):
    before = json.loads(Path("match/report.json").read_text())
    assert resume_match("match").to_json()["engines"] == before["engines"]
    games = resume_match("match", games=8).games
    assert [game.number for game in games] == list(range(1, 9))
    assert list(games[0].scores) == [-13, -5, -13, -24]


def test_a_tournament_opens(stored):
    before = {path: path.read_bytes() for path in stored.glob("tournament/*/game-*")}
    said = [json.loads(path.read_text()) for path in sorted(stored.glob("tournament/*/report*"))]
    result = play_tournament(["largest"], "junior", anchors=[1, 2], games=2, folder="tournament")
    assert [r.to_json()["engines"] for r in result.matches] == [r["engines"] for r in said]
    assert len(before) == 8 and all(path.read_bytes() == data for path, data in before.items())


def test_self_play_games_open_and_go_on(stored):
    with np.load(next(Path("selfplay").iterdir())) as arrays:
        played = sorted(arrays["scores"].tolist())
    assert sorted(next(Dataset("selfplay").batches(len(played))).scores.tolist()) == played
    run("selfplay", "selfplay", "-g", "junior", "-n", 2, "--nodes", 4, "-j", 1, "--seed", 1)
    assert Dataset("selfplay").games == 2


def scores(network, variant, move):
    board = bf.Board(variant)
    board.push(move)
    return bf.Engine(network=network).evaluate([board]).scores[0]


def test_a_network_has_both_sets_of_weights(tmp_path):
    whole, league = STORED / "classic.blknet", tmp_path / "league.blknet"
    _networks.save(league, _networks.load(whole).league)
    expected = [-6.5415015, 0.47523785, -2.6938827, -7.164614]
    assert scores(whole, "classic", "a20,b20") == pytest.approx(expected)
    expected = [-10.311657, -5.3931456, -8.088577, -11.212512]
    assert scores(league, "classic", "a20,b20") == pytest.approx(expected)


def test_a_checkpoint_goes_on(tmp_path):
    checkpoint = lzma.decompress((STORED / "checkpoint.zip.xz").read_bytes())
    (tmp_path / "checkpoint.zip").write_bytes(checkpoint)
    summary = json.loads(run("train", tmp_path, "-j", 1, "--json"))
    assert [step["games"] for step in summary["recipe"]] == [1]
    found = scores(tmp_path / "latest.blknet", "junior", "e10,f10")
    assert found == pytest.approx([-85.34454, -87.18463])
