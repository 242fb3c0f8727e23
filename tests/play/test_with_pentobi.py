"""Saved games pass through the real Pentobi, whose GTP engine `PENTOBI_GTP` names."""

import os
import subprocess

import pytest

import blokus_fast as bf
from blokus_fast._play import Record
from blokus_fast.records import final_score
from hosting import RATED, Hosted, library, moves_in, run

PENTOBI = os.environ.get("PENTOBI_GTP", "")
pytestmark = pytest.mark.skipif(not PENTOBI, reason="PENTOBI_GTP does not name Pentobi's engine")


def through_pentobi(path, *commands):
    """Let it load a file, obey, and save it again. Returns the score that it saw at the end."""
    lines = [f"loadsgf {path}", "final_score", *commands, f"savesgf {path}"]
    flags = ["--nobook", "--noresign", "--quiet", "--level", "1"]
    before = path.read_bytes()
    done = subprocess.run([PENTOBI, *flags], input="\n".join(lines), capture_output=True, text=True)
    replies = done.stdout.split("\n\n")[:-1]
    assert [reply[0] for reply in replies] == ["="] * len(lines) and path.read_bytes() != before
    return replies[1][2:].strip()


@pytest.mark.parametrize("variant", ["duo", "classic", "two-player", "three-player", "junior"])
def test_a_finished_game_with_study_and_a_retry_comes_back_whole(server, variant):
    seats = [{"name": "Hö]me"}, *[{"level": 1}] * (bf.VARIANTS[variant].players - 1)]
    game = Hosted(server.start(), seats, game=variant, clock={"seconds": 600, "increment": 1})
    game.move(50)
    game.do("go", number=2)
    game.do("move", move=game.get().json()["legal_moves"][0])
    game.do("play-on")
    game.move()
    server.kill()
    before, (games, rated) = bf.Game.load(game.path), library()
    assert through_pentobi(game.path) == final_score(before.board())
    after = bf.Game.load(game.path)
    assert after.root.properties == before.root.properties
    assert after.dumps().split("\n")[2:] == before.dumps().split("\n")[2:]
    assert (library()[0][0] | {"modified": 0}, library()[1], rated) == (
        games[0] | {"modified": 0},
        1,
        1,
    )


def test_an_unfinished_game_goes_on_where_it_stood(server):
    game = Hosted(server.start(), RATED)
    game.move(2)
    state = game.do("undo").json()
    through_pentobi(game.path)
    assert game.get().json()["position"] == state["position"]
    assert game.do("redo").json()["move_number"] == 5


def test_moves_made_in_pentobi_go_on_with_an_unfinished_game_but_unrate_it(server):
    game = Hosted(server.start(), RATED)
    game.move()
    through_pentobi(game.path, "genmove b", "genmove w")
    state = game.get().json()
    assert (state["move_number"], state["rated"]) == (5, False)


def test_moves_made_in_pentobi_leave_a_finished_game_alone(server):
    game = Hosted(server.start(), RATED)
    played = [move["move"] for move in game.move()["moves"]]
    game.do("resign")
    server.kill()
    through_pentobi(game.path, "genmove b", "genmove w")
    assert len(moves_in(game.path)) == 4
    assert (library()[0][0]["verdict"], library()[1]) == ("Blue resigned. Yellow won.", 1)
    run("review", game.path, "--sgf", game.path, "--nodes", 5)
    assert moves_in(game.path) == played and Record(bf.Game.load(game.path)).played.result == "W+R"
