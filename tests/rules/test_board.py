import collections
import copy
import os
import pickle

import pytest

import blokus_fast as bf
from sample_games import late_position, random_game, run_python


def played(variant, *moves, **rules):
    board = bf.Board(variant, **rules)
    for move in moves:
        board.push(move)
    return board


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("c18,c19", "touches blue along an edge at c18"),
        ("b18", "b18 is already occupied by blue"),
        ("k10", "does not touch blue at a corner"),
        ("c17,d17,e17,c16", "blue has already used the piece L4"),
        ("u1", "u1 is off the board"),
        ("c17,e17", "do not form a piece"),
        ("c17,c17", "do not form a piece"),
    ],
)
def test_an_illegal_move_names_its_rule_and_changes_nothing(move, reason):
    board = played("classic", "a20,b20,b19,b18", "t20", "t1", "a1")
    before = board.copy()
    with pytest.raises(bf.IllegalMoveError, match=reason):
        board.push(move)
    assert (board, board.history) == (before, before.history)
    assert move not in board.legal_moves


@pytest.mark.parametrize(
    "text", ["", "pass", "e", "10e", "e10;f10", "Q 1 e10", "F 9 e10", "\x1b[1m"]
)
def test_unreadable_text_is_not_an_illegal_move(text):
    with pytest.raises(bf.InvalidMoveError) as caught:
        bf.Board().push(text)
    assert str(caught.value).isprintable()


def test_small_boards_and_sets_refuse_what_they_lack():
    with pytest.raises(bf.IllegalMoveError, match="o5 is off the board"):
        bf.Board("duo").push("n5,o5")
    with pytest.raises(bf.IllegalMoveError, match="junior has no piece X"):
        bf.Board("junior").push("e9,d10,e10,f10,e11")


def test_junior_has_each_piece_twice():
    board = played("junior", "e10", "j5", "f9", "k4")
    assert board.why_illegal("g8") == "blue has already used the piece 1"
    assert len(board.pieces_left()) == 22


def test_any_corner_allows_each_free_start_once():
    assert len(bf.Board("duo", start="any-corner").legal_moves) == 828
    board = played("classic", "t1", start="any-corner")
    assert len(board.legal_moves) == 3 * 58
    for move in ("a1", "a20", "t20"):
        board.push(move)
    assert board.anchors().sum() == 1


def test_players_take_turns_to_move_green():
    board = random_game("three-player", 1, 0)
    movers = []
    for _ in range(16):
        movers.append(board.player)
        board.push(board.legal_moves[-1])
    assert movers == [0, 1, 2, 0, 0, 1, 2, 1, 0, 1, 2, 2, 0, 1, 2, 0]


@pytest.mark.parametrize(
    ("scoring", "last", "score"), [("advanced", "1", 20), ("advanced", "2", 15), ("basic", "1", 0)]
)
def test_bonus_for_placing_everything(scoring, last, score):
    own = [piece for piece in bf.solve(seed=1).placements if piece.color == 0]
    own.sort(key=lambda piece: piece.move.piece == last)
    assert bf.Board.from_pieces("classic", own, scoring=scoring).scores() == [score, -89, -89, -89]


def test_a_tie_has_two_winners():
    board = next(
        board for seed in range(200) if len(set((board := random_game("duo", seed)).scores())) == 1
    )
    assert board.winners() == [0, 1]
    board.pop()
    assert board.winners() == []


@pytest.mark.parametrize("variant", bf.VARIANTS)
def test_pop_undoes_moves_and_skips(variant):
    end = random_game(variant, 5)
    with pytest.raises(bf.IllegalMoveError, match="game is over"):
        end.push("a1")
    board, seen = bf.Board(variant), []
    for color, move in end.history:
        seen.append((board.turn, board.key(), board.last_move, board.move_number))
        assert board.turn == color
        board.push(move)
    assert [number for *_, number in seen] == list(range(1, len(seen) + 1))
    while seen:
        board.pop()
        assert (board.turn, board.key(), board.last_move, board.move_number) == seen.pop()
    with pytest.raises(IndexError):
        board.pop()


def test_move_order_does_not_change_the_key():
    one = played("duo", "e10", "j5", "f9,g9", "k4,l4", "d11,c11,b11")
    other = played("duo", "e10", "j5", "d11,c11,b11", "k4,l4", "f9,g9")
    assert (one, one.key()) == (other, other.key())
    other.turn = bf.Color.BLUE
    assert one != other
    assert one.key() != other.key()


@pytest.mark.parametrize(
    "duplicate", [copy.copy, copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))]
)
def test_boards_and_moves_copy(duplicate):
    board = random_game("three-player", 2, 50, scoring="basic", start="any-corner")
    twin = duplicate(board)
    assert (twin, twin.history) == (board, board.history)
    move = twin.pop()
    assert twin != board
    assert {duplicate(move)} == {board.last_move}


def test_arrays_are_indexed_from_a1():
    board = played("classic", "a20,b20", "t20", "t1")
    grid = board.to_numpy()
    assert (grid[19, 1], grid[19, 19], grid[0, 19], grid[0, 0]) == (0, 1, 2, -1)
    assert board.anchors(0).nonzero() == (18, 2)
    assert board.free(0).sum() == 400 - 4 - 3
    assert (board.color_at("B20"), board.color_at("c20")) == (bf.Color.BLUE, None)


def test_moves_of_any_colour_piece_or_square():
    board = bf.Board("duo")
    assert len(board.moves(1, piece="x")) == 5
    assert board.moves(1, square="j5") == board.moves(1)
    assert board.moves(0, square="j5") == []


def test_every_orientation_can_be_typed():
    moves = {
        bf.Move(f"{name} {index} j10")
        for name, piece in bf.PIECES.items()
        for index in range(len(piece.orientations))
    }
    assert len(moves) == 91
    assert all(bf.Move.place(move.piece, move.orientation, "j10") == move for move in moves)


def test_playouts_are_uniform(kernel):
    def chances(board):
        if board.is_game_over():
            return {tuple(board.scores()): 1.0}
        total, moves = collections.Counter(), board.legal_moves
        for move in moves:
            board.push(move)
            total.update({end: share / len(moves) for end, share in chances(board).items()})
            board.pop()
        return total

    board, games = late_position("duo", 4, 16), 20_000
    expected = chances(board)
    seen = collections.Counter(map(tuple, bf.playouts(board, games, seed=1).tolist()))
    assert len(expected) > 2
    assert seen.keys() <= expected.keys()
    assert all(abs(seen[end] / games - share) < 0.015 for end, share in expected.items())


def test_the_environment_forces_a_kernel():
    code = "import sys, blokus_fast as bf; bf.Board(); print(bf.kernel(), 'numpy' in sys.modules)"
    forced = run_python(code, env=os.environ | {"BLOKUS_FAST_KERNEL": "portable"})
    assert forced.stdout.split() == ["portable", "False"]
    unknown = run_python(code, env=os.environ | {"BLOKUS_FAST_KERNEL": "mmx"})
    assert unknown.returncode == 0
    assert "ignoring BLOKUS_FAST_KERNEL='mmx'" in unknown.stderr


@pytest.mark.parametrize(("variant", "moves"), [("classic", 0), ("classic", 30), ("duo", 6)])
def test_random_moves_are_uniform(variant, moves):
    board = random_game(variant, 1, moves)
    games = bf.VectorEnv(board, 100, masks="packed", seed=1)
    games.reset()
    seen = collections.Counter(int(a) for _ in range(500) for a in games.random_actions())
    assert set(map(games.actions.to_move, seen)) == set(board.legal_moves)
    mean = seen.total() / len(seen)
    chi_squared = sum((count - mean) ** 2 / mean for count in seen.values())
    assert chi_squared < len(seen) + 4 * (2 * len(seen)) ** 0.5
