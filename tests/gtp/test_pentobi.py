"""Compares us with the real Pentobi, whose GTP engine `PENTOBI_GTP` names."""

import os
import random
import subprocess
import sys
from pathlib import Path

import pytest

from blokus_fast import VARIANTS, Board, Engine, Game
from blokus_fast._gtp.chooser import Chooser, Settings
from blokus_fast._gtp.interpreter import Interpreter
from blokus_fast.records import color_id, final_score

PENTOBI = os.environ.get("PENTOBI_GTP", "")
FLAGS = ["--nobook", "--noresign", "--quiet", "--level", "1"]
pytestmark = pytest.mark.skipif(not PENTOBI, reason="PENTOBI_GTP does not name Pentobi's engine")


def pentobi(lines, folder):
    """The reply to each line."""
    text = "".join(f"{line}\n" for line in lines)
    done = subprocess.run(
        [PENTOBI, *FLAGS], input=text, cwd=folder, capture_output=True, text=True, check=True
    )
    return [reply.strip() for reply in done.stdout.split("\n\n")[:-1]]


@pytest.mark.parametrize("variant", VARIANTS)
def test_pentobi_opens_our_games_and_we_open_its_own(variant, tmp_path):
    board, chooser = Board(variant), random.Random(3)
    while not board.is_game_over():
        board.push(chooser.choice(board.moves()))
    game = Game.from_board(board)
    game.players = ["青 [1]\\"] * board.info.players
    game.root.add_variation(Board(variant).moves()[0], comment="A (side) line;\n]")
    game.save(tmp_path / "ours")
    replies = pentobi(["loadsgf ours", "final_score", "savesgf its"], tmp_path)
    assert replies == ["=", f"= {final_score(board)}", "="]
    assert Game.load(tmp_path / "its") == game


@pytest.mark.parametrize("variant", ["Duo", "Junior", "Two-Player", "Three-Player", ""])
def test_random_sessions_get_the_same_replies(variant, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    session, chooser = Interpreter(Chooser(Settings())), random.Random(4)
    lines, replies = [], []

    def send(line):
        lines.append(f"{len(lines)} {line}")
        replies.append(session.answer(lines[-1]).strip())

    for line in f"set_game Blokus {variant}", "undo", "dance", "genmove", "play x a1", "name x":
        send(line)
    anywhere = session.board.moves()
    while not session.board.is_game_over():
        board = session.board
        color = board.turn if chooser.random() < 0.7 else chooser.choice(board.colors)
        name = color_id(board, color)
        send(f"all_legal {name}")
        anywhere += board.moves(color)[::50]
        send(f"play {name} {chooser.choice(anywhere)}")
        send(f"play {name} {chooser.choice(board.moves(color) or ['pass'])}")
        send(chooser.choice(["final_score", "final_score", "undo", "p z1"]))
    send(f"genmove {name}")

    def unordered(reply):
        head, _, text = reply.partition(" ")
        return head, sorted(text.split("\n"))

    for line, ours, its in zip(lines, replies, pentobi(lines, tmp_path), strict=True):
        assert unordered(ours) == unordered(its), line


@pytest.mark.parametrize("variant", ["duo", "junior", "classic_2", "classic_3", "classic"])
def test_twogtp_plays_whole_games(variant, tmp_path):
    twogtp = Path(PENTOBI).parents[1] / "twogtp" / "twogtp"
    if not twogtp.exists():
        pytest.skip("twogtp was not built beside Pentobi's engine")
    ours = f"{sys.executable} -m blokus_fast gtp --nodes 20 --noresign"
    players = ["--black", ours, "--white", " ".join([PENTOBI, *FLAGS])]
    options = ["--game", variant, "--nugames", "2", "--file", "match", "--quiet"]
    subprocess.run([twogtp, *players, *options], cwd=tmp_path, check=True)
    games = Game.load_all(tmp_path / "match.blksgf")
    assert [game.board().is_game_over() for game in games] == [True, True]


@pytest.mark.parametrize("variant", ["classic", "two-player", "three-player", "duo", "junior"])
@pytest.mark.parametrize(
    "seed", [pytest.param(n, marks=[pytest.mark.slow] * (n > 0)) for n in range(20)]
)
def test_its_showboard_reads_back_and_ours_is_the_same(variant, seed, tmp_path):
    board, engine, boards = Board(variant), Engine(seed=seed), []
    lines = [f"set_game {Game(variant).root.properties['GM'][0]}"]
    while not board.is_game_over():
        # A strong side among weak ones often earns a bonus.
        move = engine.play(board, level=7 if board.side == seed % 2 else 1)
        lines += [f"play {color_id(board, board.turn)} {move}", "showboard"]
        board.push(move)
        boards.append(board.copy())
    ours = Interpreter(Chooser(Settings(as_pentobi=True)))
    replies = [ours.answer(line).strip() for line in lines]
    pictures = pentobi(lines, tmp_path)[2::2]
    given = variant if variant.endswith("player") else None  # These two look like classic.
    for picture, reply, board in zip(pictures, replies[2::2], boards, strict=True):
        assert Board.from_diagram(picture, given) == board, picture
        assert reply == picture
