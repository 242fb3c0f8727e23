"""What comes out goes back in, and symmetry."""

import json
import pickle

import pytest

import blokus_fast as bf
from blokus_fast.vector import SYMMETRIES, observe
from sample_games import random_game


def middle(variant, moves=9):
    return random_game(variant, 2, moves)


def test_cells_are_squares_and_names_are_colours():
    board = bf.Board("duo")
    board.push([(4, 9), "f10"])
    assert board.color_at((4, 9)) == bf.Color.BLUE and board.last_move == bf.Move("e10,f10")
    assert board.moves("Yellow", square=(9, 4)) == board.moves(1, square="j5")
    assert bf.Move.place("2", 0, (4, 9)) == bf.Move(board.last_move.cells) == board.last_move
    assert (observe(board, "blue").planes == observe(board, 0).planes).all()
    assert bf.Board.from_pieces("duo", [("blue", "e10,f10")], turn="yellow") == board
    assert bf.Board.from_numpy(board.to_numpy(), turn="yellow") == board
    assert bf.Game("duo").root.add_variation("j5", color="yellow").color == 1
    with pytest.raises(ValueError, match="unknown color 'red'"):
        board.count_moves("red")
    assert board.why_illegal([(-1, 0), (0, 0)]) == "a square is off the board"


@pytest.mark.parametrize("variant", bf.VARIANTS)
def test_json_gives_the_board_back(variant):
    for board in (middle(variant), random_game(variant, 2), middle(variant).mirrored()):
        back = bf.Board.from_json(json.loads(json.dumps(board.to_json())))
        assert (back, back.history, back.setup) == (board, board.history, board.setup)


@pytest.mark.parametrize("variant", ["classic", "junior", "three-player"])
def test_a_turned_board_has_the_turned_moves_and_the_same_canonical_key(variant):
    board = middle(variant)
    for symmetry in SYMMETRIES:
        image = board.transformed(symmetry)
        assert (image.to_numpy() == symmetry.planes(board.to_numpy())).all()
        assert set(image.legal_moves) == {
            m.transformed(symmetry, board.size) for m in board.legal_moves
        }
        assert (
            image.canonical_key() == board.canonical_key()
            and bf.Board.from_text(image.to_text()) == image
        )
    assert board.rotated().rotated(3) == board == board.mirrored().mirrored() != board.rotated()
    assert middle(variant, 8).canonical_key() != board.canonical_key()


def test_start_squares_do_not_move():
    first, twin = bf.Board("duo"), bf.Board("duo")
    first.push("e10,f10")
    twin.push("e9,e10")
    assert first.canonical_key() == twin.canonical_key() and first.transformed(7) == twin
    with pytest.raises(ValueError, match="start square"):
        first.rotated()


def test_orientations_turn_as_moves_do():
    for piece in bf.PIECES.values():
        for orientation in range(len(piece.orientations)):
            move = bf.Move.place(piece.name, orientation, "g7")
            assert move.rotated(14, -1).orientation == piece.rotate(orientation, -1)
            assert move.mirrored(14).orientation == piece.flip(orientation)


def test_single_games_are_set_and_copied_and_many_boards_observed():
    env, board = bf.VectorEnv("duo", 3, seed=1), middle("duo")
    env.set_board(0, board)
    env.copy_game(0, 2)
    batch = env.observe()
    for ours, expected in zip(batch, observe([board, bf.Board("duo"), board]), strict=False):
        assert (ours == expected).all()
    env.step(env.random_actions())
    assert env.board(2).history[:-1] == board.history
    env.reset()
    assert env.board(2) == bf.Board("duo")
    for other in (bf.Board("duo", scoring="basic"), random_game("duo", 2)):
        with pytest.raises(ValueError, match="rules, and a move"):
            env.set_board(0, other)


def test_a_pettingzoo_environment_with_an_engine_pickles():
    aec = pytest.importorskip("blokus_fast.aec")
    env = aec.env("duo", opponent=bf.Engine(network="handmade"), level=5)
    env.reset(seed=1)
    twin = pickle.loads(pickle.dumps(env))
    for each in (env, twin):
        each.step(each.actions.from_move("e10"))
    assert env.board == twin.board and len(twin.board.history) == 2
