import zlib

import numpy as np
import pytest

import blokus_fast as bf
from blokus_fast.vector import SYMMETRIES, Actions, Symmetry, VectorEnv, observe


@pytest.mark.parametrize(("variant", "placements"), [("classic", 30433), ("duo", 13729)])
def test_numbering_follows_the_documented_formula(variant, placements):
    actions, size = Actions(variant), bf.VARIANTS[variant].size
    shapes = [shape for piece in bf.PIECES.values() for shape in piece.orientations]
    found = 0
    for action, (orientation, y, x) in enumerate(np.ndindex(actions.shape)):
        cells = tuple((x + dx, y + dy) for dx, dy in shapes[orientation])
        if all(0 <= cx < size and cy < size for cx, cy in cells):
            move = actions.to_move(action)
            assert (move.cells, actions.from_move(move)) == (cells, action)
            found += 1
        else:
            with pytest.raises(bf.IllegalMoveError, match="over the edge"):
                actions.to_move(action)
    assert found == placements


def test_numbering_never_changes():
    # Trained policies depend on the order of the orientations.
    shapes = [shape for piece in bf.PIECES.values() for shape in piece.orientations]
    assert zlib.crc32(repr(shapes).encode()) == 1353725794


def test_a_move_beyond_the_small_board_has_no_number():
    with pytest.raises(bf.IllegalMoveError, match="off the board"):
        Actions("duo").from_move("n1,o1")


@pytest.mark.parametrize("variant", ["classic", "junior"])
@pytest.mark.parametrize("symmetry", SYMMETRIES)
def test_symmetries_match_a_board_with_its_pieces_moved(variant, symmetry):
    env = VectorEnv(variant, 2, seed=6)
    for _ in range(13):
        batch = env.step(env.random_actions())
    board, actions = env.board(1), env.actions

    def image(move):
        last = board.size - 1
        cells = [(last - x, y) if symmetry.index & 1 else (x, y) for x, y in move.cells]
        cells = [(x, last - y) if symmetry.index & 2 else (x, y) for x, y in cells]
        return bf.Move.from_cells((y, x) if symmetry.index & 4 else (x, y) for x, y in cells)

    pieces = [(color, image(move)) for color, move in board.history]
    turned = observe(bf.Board.from_pieces(variant, pieces, turn=board.turn))
    assert np.array_equal(symmetry.planes(batch.planes)[1], turned.planes)
    assert np.array_equal(symmetry.masks(batch.masks)[1], turned.mask)
    assert np.array_equal(symmetry.masks(actions.pack(batch.masks))[1], actions.pack(turned.mask))
    numbers = [actions.from_move(move) for move in board.legal_moves]
    images = [actions.from_move(image(move)) for move in board.legal_moves]
    assert symmetry.actions([*numbers, -1], variant).tolist() == [*images, -1]


@pytest.mark.parametrize("symmetry", SYMMETRIES)
def test_the_inverse_restores_every_value(symmetry):
    logits = np.arange(Actions("duo").count, dtype=np.float32)
    grid = np.arange(196).reshape(14, 14)
    assert np.array_equal(symmetry.inverse.masks(symmetry.masks(logits)), logits)
    assert np.array_equal(symmetry.inverse.planes(symmetry.planes(grid)), grid)


@pytest.mark.parametrize(
    "call",
    [
        lambda: Symmetry(8),
        lambda: Symmetry("1"),
        lambda: SYMMETRIES[1].planes(np.zeros((4, 21))),
        lambda: SYMMETRIES[1].planes(None),
        lambda: SYMMETRIES[1].masks(np.zeros(100)),
        lambda: SYMMETRIES[1].masks(np.zeros(4550)),
        lambda: SYMMETRIES[1].actions([-2], "duo"),
        lambda: SYMMETRIES[1].actions([17836], "duo"),
        lambda: SYMMETRIES[1].actions([1.5], "duo"),
        lambda: Actions().pack(np.zeros(5, bool)),
        lambda: Actions().unpack(3),
        lambda: Actions().to_move(1.0),
        lambda: observe("duo"),
        lambda: observe(bf.Board("duo"), 2),
    ],
)
def test_bad_arguments_are_refused(call):
    with pytest.raises((TypeError, ValueError)):
        call()
