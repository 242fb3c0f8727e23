"""What users stored with release 129ea22 still opens."""

import json
import lzma
import shutil
from pathlib import Path

import pytest

import blokus_fast as bf
from blokus_fast.match import resume_match
from released.surface import run

STORED = Path(__file__).with_name("stored") / "129ea22"


@pytest.mark.parametrize("name", ["play", "private", "annotated"])
def test_a_record_is_read_whole(name):
    path = STORED / f"{name}.blksgf"
    assert bf.Game.load(path).dumps() == path.read_text(encoding="utf-8")


def test_a_saved_game_goes_on_where_it_stood(tmp_path):
    path = shutil.copy(STORED / "play.blksgf", tmp_path)
    shown = run("play", path, text="redo\n")
    assert "Blue: human; Yellow: engine:3." in shown
    assert shown.index("Move 3: Blue has") < shown.index("Move 5: Blue has")
    game = bf.Game.load(path)
    assert " seats=human,engine:3 nodes=50" in game.root.properties["BFPLAY"][1]
    assert len(game.root.variations) == 2


def test_private_properties_give_the_rules():
    game = bf.Game.load(STORED / "private.blksgf")
    board = game.board()
    assert (board.variant, board.scoring, board.start) == ("teams", "basic", "any-corner")
    assert game.players == ["Nörth", "East", "South", "West"]
    assert game.end().comment == "A ] and a \\"


def test_a_new_review_replaces_the_stored_one():
    review = bf.review(bf.Game.load(STORED / "annotated.blksgf"), nodes=20)
    assert [move.comment for move in review.moves] == ["My own note", *[""] * 5]
    assert all(n.comment.count("blokus-fast review") == 1 for n in review.to_game().mainline())


def test_a_position_text():
    text = (STORED / "position.txt").read_text().strip()
    board = bf.Board.from_text(text)
    assert (board.start, board.scores(), board.to_text()) == ("any-corner", [20] * 4, text)


def test_a_match_goes_on(tmp_path):
    folder = shutil.copytree(STORED / "match", tmp_path / "match")
    before = json.loads((folder / "report.json").read_text())
    same = resume_match(folder).to_json()
    assert same["engines"][0]["margin"] == before["engines"][0]["margin"]
    games = resume_match(folder, games=4).games
    for game in games[:2]:
        stored = json.loads((STORED / "match" / f"game-{game.number:05}.json").read_text())
        assert list(game.moves) == stored["moves"]
    assert [game.opening for game in games] == [1, 1, 2, 2]
    assert games[2].moves[:2] == ("f9,e10,f10,g10,f11", "j5,k5,i6,j6,k6")


def evaluates_as_released(network):
    board = bf.Board("junior")
    board.push("e10,f10")
    found = bf.Engine(network=network).evaluate([board])
    assert found.win_chances[0] == pytest.approx([0.42670065, 0.57329935])
    assert found.scores[0] == pytest.approx([-18.17279, -16.934387])


def test_a_network():
    evaluates_as_released(STORED / "junior.blknet")


def test_a_checkpoint_goes_on(tmp_path):
    checkpoint = lzma.decompress((STORED / "checkpoint.zip.xz").read_bytes())
    (tmp_path / "checkpoint.zip").write_bytes(checkpoint)
    summary = json.loads(run("train", str(tmp_path), "-j", "1", "--json"))
    assert [step["games"] for step in summary["recipe"]] == [27776, 18496, 108543, 28160, 8448, 1]
    evaluates_as_released(tmp_path / "latest.blknet")
