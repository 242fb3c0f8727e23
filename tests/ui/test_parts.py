"""The geometry and wording under the interfaces."""

import itertools

import pytest

import blokus_fast as bf
from blokus_fast import _phrases
from blokus_fast._drawing import board_size, cell_at
from blokus_fast._full_screen.board_picture import Scene, draw_board
from blokus_fast._full_screen.hand import Hand
from blokus_fast._full_screen.palette import choose_palette
from blokus_fast._full_screen.tray import lay_out, upright


@pytest.mark.parametrize("corner", [(0, 0), (13, 13)])
def test_turning_and_flipping_reach_every_orientation_even_in_a_corner(corner):
    for name, piece in bf.PIECES.items():
        hand, seen = Hand(14, corner), set()
        hand.pick(name, upright(name))
        for turn in range(8):
            assert max(map(max, hand.move.cells)) < 14
            seen.add(hand.move.orientation)
            hand.rotate(clockwise=True)
            if turn == 3:
                hand.flip(sideways=True)
        assert len(seen) == len(piece.orientations)


def test_clockwise_is_clockwise():
    hand = Hand(14, (0, 0))
    hand.hold(bf.Move("e5,e6,f5"))
    hand.rotate(clockwise=True)
    assert hand.move == bf.Move("e5,f5,e4")


@pytest.mark.parametrize("variant", ["classic", "junior"])
@pytest.mark.parametrize(("width", "scale"), [(35, 1), (50, 1), (23, 2)])
def test_a_click_in_the_tray_never_means_two_pieces(variant, width, scale):
    slots = lay_out(tuple(bf.Board(variant).pieces_left()), width)
    for first, second in itertools.combinations(slots, 2):
        assert not first.region(scale).overlaps(second.region(scale))


@pytest.mark.parametrize("scale", [2, 3, 4, 6, 8])
def test_a_click_on_a_mark_lands_on_its_square(scale):
    board = bf.Board("duo")
    board.push("e10,f10,f9")
    scene = Scene(board, board.turn, letters=True)
    rows = draw_board(scene, choose_palette("truecolor", no_color=False), scale)
    lines = ["".join(segment.text for segment in row) for row in rows]
    assert (len(lines[-1]), len(lines)) == board_size(14, scale)
    marks = [(x, y) for y, line in enumerate(lines) for x, c in enumerate(line) if c == "B"]
    assert sorted(cell_at(x, y, 14, scale) for x, y in marks) == sorted(board.last_move.cells)


def test_the_ending_names_each_bonus():
    board = bf.Board("solo")
    for move in bf.solve(seed=1, time=600).moves:
        board.push(move)
    last = dict(board.history)
    assert _phrases.verdict(board).startswith("Solved")
    for color, _, reason, _ in _phrases.reckonings(board):
        assert "+15" in reason and ("+5" in reason) == (last[color].piece == "1")
