import itertools

import pytest

import blokus_fast as bf
from referee import CORNERS, Referee, beside, parse


def referee_for(board):
    referee = Referee(board.variant, board.scoring, board.start)
    for color, move in board.history:
        referee.place(color, parse(move))
    return referee


def every_placement(board, color, seen):
    """All that a colour can place, in any order, when nobody else moves."""
    for move in board.moves(color):
        after = board.copy()
        after.push_as(color, move)
        yield move
        if after.key() not in seen:
            seen.add(after.key())
            yield from every_placement(after, color, seen)


@pytest.mark.parametrize("variant", ["classic", "duo", "junior"])
def test_open_corners_are_those_that_a_legal_move_covers(random_board, variant):
    board = random_board(variant, back=10)
    referee = referee_for(board)
    for prospects in bf.explain(board).colors:
        moves = referee.moves(prospects.color)
        corners = beside(set().union(*referee.placed[prospects.color]), CORNERS)
        assert prospects.corners == corners & set().union(*moves)
        assert prospects.moves == len(moves)


@pytest.mark.parametrize("variant", ["classic", "duo", "junior"])
def test_endgame_reach_equals_a_search_of_every_order_of_moves(random_board, variant):
    chains = 0
    for seed, back in itertools.product(range(8), (2, 4)):
        board = random_board(variant, seed, back)
        for prospects in bf.explain(board).colors:
            if prospects.exact and len(prospects.reachable) <= 16:
                moves = set(every_placement(board, prospects.color, set()))
                chains += len(moves) > prospects.moves
                assert prospects.reachable == {cell for move in moves for cell in move.cells}
                fitting = {move.piece for move in moves}
                hand = board.pieces_left(prospects.color)
                assert list(prospects.dead_pieces) == [p for p in hand if p not in fitting]
    assert chains


@pytest.mark.parametrize("variant", ["classic", "duo", "junior"])
@pytest.mark.parametrize("start", ["own-corner", "any-corner"])
def test_the_rest_of_a_game_never_contradicts_an_explanation(random_board, variant, start):
    board, later = random_board(variant, start=start), []
    while board.history:
        later.append(board.history[-1])
        board.pop()
        if len(board.history) % 3:
            continue
        explanation = bf.explain(board)
        for color, move in later:
            assert set(move.cells) <= explanation.colors[color].reachable
            assert move.piece not in explanation.colors[color].dead_pieces


def test_each_empty_square_is_reserved_contested_or_unreachable(random_board):
    board = random_board("classic", back=10)
    explanation = bf.explain(board)
    assert explanation.unreachable and any(c.reserved for c in explanation.colors)
    for x, y in itertools.product(range(20), repeat=2):
        rivals = [c for c in explanation.colors if (x, y) in c.reachable]
        owners = [c for c in explanation.colors if (x, y) in c.reserved]
        empty = board.color_at(bf.square_name((x, y))) is None
        assert owners == (rivals if len(rivals) == 1 else [])
        assert ((x, y) in explanation.contested) == (len(rivals) > 1)
        assert ((x, y) in explanation.unreachable) == (empty and not rivals)


def test_at_the_end_every_piece_in_hand_is_dead(random_board):
    board = random_board("junior")
    for prospects in bf.explain(board).colors:
        assert list(prospects.dead_pieces) == board.pieces_left(prospects.color)
        assert prospects.exact and not prospects.reachable and not prospects.corners


def test_only_a_board_can_be_explained():
    with pytest.raises(TypeError, match="must be a Board"):
        bf.explain("duo")
