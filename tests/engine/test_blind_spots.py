"""What the search knows about mirror images and about the last two pieces."""

import random

import pytest

import blokus_fast as bf


def image(move):
    return bf.Move.from_cells((13 - x, 13 - y) for x, y in bf.Move(str(move)).cells)


def copied(*moves):
    """A duo board on which yellow has copied all but the last of blue's moves."""
    board = bf.Board("duo")
    for move in moves:
        board.push(move)
        board.push(image(move))
    board.pop()
    return board


@pytest.mark.parametrize("nodes", [1, 50, 2000])
@pytest.mark.parametrize("moves", [["g8,f9,g9,e10,f10"], ["e10,f10,f9", "g8,h8,i8,i9,i10"]])
def test_analysis_sees_a_tie_by_copying(moves, nodes):
    board, copy = copied(*moves), image(moves[-1])
    assert bf.Engine().analyse(board, nodes=nodes)[0].win_chance >= 0.49
    assert bf.Engine().analyse(board, nodes=nodes, moves=[copy])[0].win_chance >= 0.49


def test_the_tie_is_searched_though_the_first_choice_looks_better():
    board = copied("e10,f10,f9", "g8,h8,i8,i9,i10")
    first, searched = (bf.Engine(network="handmade").analyse(board, nodes=n)[0] for n in (1, 50))
    assert first.win_chance > 0.5 and first.move != image(board.last_move)
    assert searched.move == image(board.last_move) and searched.win_chance >= 0.49


def test_that_tie_is_real():
    for seed in range(20):
        board, rng = copied("g8,f9,g9,e10,f10"), random.Random(seed)
        while not board.is_game_over():
            board.push(image(board.last_move) if board.turn else rng.choice(board.legal_moves))
        assert board.winners() == [0, 1]


def test_copying_is_no_tie_while_the_centre_can_be_crossed():
    board = copied("f9,e10,f10,g10,f11")
    assert bf.Engine().analyse(board, nodes=500, moves=[image(board.last_move)])[0].win_chance < 0.3


def test_mirror_twins_are_one_move():
    board = bf.Board("duo")
    found = {candidate.move for candidate in bf.Engine().analyse(board, nodes=1, top=1000)}
    twins = {bf.Move.from_cells((13 - y, 13 - x) for x, y in move.cells) for move in found}
    assert found | twins == set(board.legal_moves) and len(found) < 220
    board.push("e10,f10")
    assert len(bf.Engine().analyse(board, nodes=1, top=1000)) == 414


@pytest.mark.parametrize("level", [5, 6, 7])
def test_the_single_square_is_kept_for_last(level):
    tried = 0
    for seed in range(12):
        moves = bf.solve(seed=seed, nodes=10**6).placements
        for color in bf.Color:
            last = [move for owner, move in moves if owner == color and len(move) > 1][-1]
            # Rivals keep their last six pieces, so that the solver cannot see the end.
            pieces = [(c, m) for c, m in moves[:60] if c != color]
            pieces += [(c, m) for c, m in moves if c == color and m != last and len(m) > 1]
            board = bf.Board.from_pieces("classic", pieces, turn=color)
            if last in board.legal_moves and len(board.pieces_left(color)) == 2:
                tried += 1
                assert len(bf.Engine(seed=seed).play(board, level=level)) > 1
    assert tried >= 20
