import pytest
from hypothesis import HealthCheck, given, settings, strategies as st

import blokus_fast as bf
import referee
from blokus_fast import _core
from referee import Referee

RULES = st.fixed_dictionaries(
    {
        "scoring": st.sampled_from(["advanced", "basic"]),
        "start": st.sampled_from(["own-corner", "any-corner"]),
    }
)


@pytest.fixture
def on_every_kernel():
    before = _core.kernel()

    def each():
        for name in _core.kernels():
            _core.use_kernel(name)
            yield name

    yield each
    _core.use_kernel(before)


@pytest.mark.parametrize("variant", bf.VARIANTS)
@settings(max_examples=4, suppress_health_check=list(HealthCheck))
@given(rules=RULES, rng=st.randoms(use_true_random=True))
def test_every_kernel_agrees_with_the_referee(on_every_kernel, variant, rules, rng):
    board, slow = bf.Board(variant, **rules), Referee(variant, **rules)
    while True:
        color, moves = slow.turn()
        assert board.scores() == slow.scores()
        assert board.is_game_over() == (color is None)
        if color is None:
            break
        assert (board.turn, board.side) == (color, slow.side(color))
        expected = sorted(map(referee.write, moves))
        covered = set().union(*moves)
        move = rng.choice(expected)
        children = []
        for _ in on_every_kernel():
            assert len(board.legal_moves) == len(expected)
            assert sorted(map(str, board.legal_moves)) == expected
            mask, anchors = board._position.open_corners(color), board.anchors(color)
            corners = {(x, y) for x, y in covered if anchors[y, x]}
            assert {divmod(i, board.size)[::-1] for i, on in enumerate(mask) if on} == corners
            children.append(board.copy())
            children[-1].push(move)
        nearby = frozenset((x + 1, y) for x, y in referee.parse(move))
        assert (referee.write(nearby) in board.legal_moves) == (nearby in moves)
        board.push(move)
        assert all(child == board for child in children)
        slow.place(color, referee.parse(move))
    assert board.winners() == slow.winners()
    assert board.side_scores() == slow.side_scores()


@pytest.mark.parametrize("variant", ["classic", "junior"])
def test_playouts_are_the_same_on_every_kernel(on_every_kernel, variant):
    first, *others = (bf.playouts(bf.Board(variant), 200, seed=3) for _ in on_every_kernel())
    assert first.shape == (200, len(bf.VARIANTS[variant].colors))
    assert all((other == first).all() for other in others)
    assert (bf.playouts(bf.Board(variant), 200, seed=4) != first).any()
