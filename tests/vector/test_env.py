import os
import threading

import numpy as np
import pytest

import blokus_fast as bf
from blokus_fast import _core
from blokus_fast.vector import Actions, Batch, VectorEnv, observe
from referee import Referee, parse


def assert_same(first, second):
    for name, a, b in zip(Batch._fields, first, second, strict=True):
        assert np.array_equal(a, b), name


def advance(env, steps):
    batch = env.reset()
    for _ in range(steps):
        batch = env.step(env.random_actions(), out=batch)
    return batch


@pytest.fixture(params=_core.kernels())
def each_kernel(request):
    before = _core.kernel()
    _core.use_kernel(request.param)
    yield
    _core.use_kernel(before)


@pytest.mark.usefixtures("each_kernel")
@pytest.mark.parametrize("variant", bf.VARIANTS)
def test_arrays_describe_the_board_through_a_whole_game(variant):
    start = bf.Board(variant, start="any-corner")
    env = VectorEnv(start, 2, seed=3)
    packed_env = VectorEnv(start, 2, masks="packed")
    batch, packed = env.reset(), packed_env.reset()
    board = start.copy()
    while not board.is_game_over():
        order = board.colors[board.turn :] + board.colors[: board.turn]
        planes = [kind(c) for kind in (board.cells, board.free, board.anchors) for c in order]
        hands = [[board.pieces_left(c).count(name) for name in bf.PIECES] for c in order]
        assert np.array_equal(batch.planes[1].view(np.uint8), planes)
        assert batch.hands[1].tolist() == hands
        assert (batch.color[1], batch.player[1]) == (board.turn, board.player)
        assert batch.side[1] == board.side
        legal = sorted(map(env.actions.from_move, board.legal_moves))
        assert np.flatnonzero(batch.masks[1]).tolist() == legal
        assert np.array_equal(packed.masks, np.packbits(batch.masks, axis=1, bitorder="little"))

        actions = env.random_actions()
        board.push(env.actions.to_move(actions[1]))
        # Whatever was in the arrays must not show through.
        batch.masks.fill(True)
        packed.masks.fill(255)
        batch, packed = env.step(actions, out=batch), packed_env.step(actions, out=packed)
        assert batch.done[1] == board.is_game_over()
        assert batch.scores[1].tolist() == board.scores()
    assert env.board(1) == start
    assert np.array_equal(batch.planes[1], observe(start).planes)


def test_masks_agree_with_the_referee():
    env, referee = VectorEnv("duo", 1, seed=5), Referee("duo")
    batch = env.reset()
    while not batch.done[0]:
        moves = {parse(env.actions.to_move(a)) for a in np.flatnonzero(batch.masks[0])}
        assert moves == referee.turn()[1]
        actions = env.random_actions()
        referee.play(env.actions.to_move(actions[0]))
        batch = env.step(actions)
    assert batch.scores[0].tolist() == referee.scores()


@pytest.mark.parametrize("variant", bf.VARIANTS)
def test_rewards_add_up_to_the_result(variant):
    games = 60
    wins = VectorEnv(variant, games, masks="packed", autoreset=False, seed=1)
    points = VectorEnv(variant, games, masks="packed", autoreset=False, reward="score")
    won = gained = 0
    for _ in range(90):
        actions = wins.random_actions()
        batch = wins.step(actions)
        won, gained = won + batch.rewards, gained + points.step(actions).rewards
    assert batch.done.all() and not batch.masks.any() and (actions == -1).all()
    sides = range(wins.info.sides)
    for game in range(games):
        board = wins.board(game)
        drawn = 1 < len(board.winners()) == len(sides)
        assert won[game].tolist() == [0 if drawn else (s in board.winners()) * 2 - 1 for s in sides]
        assert (gained[game] + bf.Board(variant).side_scores()).tolist() == board.side_scores()


def test_a_tie_between_all_sides_earns_nothing():
    env = VectorEnv("duo", 500, masks="packed", autoreset=False, seed=2)
    total = sum(env.step(env.random_actions()).rewards for _ in range(42))
    tied = [game for game in range(len(env)) if len(env.board(game).winners()) == 2]
    assert tied and not total[tied].any()


def test_placing_every_piece_wins_the_solo_game():
    env = VectorEnv("solo", 1)
    rewards = [env.step([env.actions.from_move(m)]).rewards[0, 0] for m in bf.solve(seed=1).moves]
    assert rewards == [0] * 83 + [1]


@pytest.mark.parametrize("threads", [2, 7])
def test_results_do_not_depend_on_the_threads(threads):
    one, many = (VectorEnv("classic", 101, masks="packed", threads=n, seed=9) for n in (1, threads))
    assert_same(advance(one, 130), advance(many, 130))


def test_seeds_repeat_and_games_differ():
    env = VectorEnv("duo", 50, seed=1)
    first = env.random_actions()
    assert len(set(first)) > 30
    env.reset(seed=1)
    assert np.array_equal(env.random_actions(), first)
    env.reset(seed=2)
    assert not np.array_equal(env.random_actions(), first)


def test_games_start_from_a_copy_of_the_given_board():
    board = bf.Board("duo")
    board.push("e10")
    env = VectorEnv(board, 1)
    board.pop()
    env.step([env.actions.from_move("j5")])
    assert [str(move) for _, move in env.board(0).history] == ["e10", "j5"]


def test_arrays_are_new_unless_out_is_given():
    env = VectorEnv("duo", 3)
    first = env.reset()
    second = env.step(env.random_actions())
    assert not first.planes[:, :2].any() and second.planes[:, :2].any()
    assert all(a is b for a, b in zip(env.reset(out=second), second, strict=True))
    assert_same(first, second)


@pytest.mark.parametrize(
    ("action", "reason"),
    [
        (0, "must cover the start square e10"),
        (-1, "from 0 to 17835"),
        (17836, "from 0 to 17835"),
        (2**32 + 130, "from 0 to 17835"),
        (17835, "over the edge"),
    ],
)
def test_an_illegal_action_changes_no_game(action, reason):
    env = VectorEnv("duo", 40, threads=2)
    out, untouched = env.reset(), env.reset()
    actions = env.random_actions()
    actions[[17, 30]] = action
    with pytest.raises(bf.IllegalMoveError, match=f"game 17: .*{reason}"):
        env.step(actions, out=out)
    assert_same(out, untouched)
    assert not any(env.board(game).history for game in range(40))


def misaligned(array):
    data = bytearray(b"\0" + array.tobytes())
    return np.frombuffer(data, array.dtype, offset=1).reshape(array.shape)


@pytest.mark.parametrize(
    "convert",
    [
        list,
        misaligned,
        lambda a: a.astype(np.uint16),
        lambda a: a.astype(">i4"),
        lambda a: np.repeat(a, 3)[::-3],
        lambda a: np.broadcast_to(a[0], 4),
    ],
)
def test_actions_may_be_any_array_of_integers(convert):
    env = VectorEnv("duo", 4)
    env.step(convert(np.full(4, 130)))
    assert str(env.board(3).last_move) == "e10"


@pytest.mark.parametrize(
    "actions", [None, 130, [130], [[130, 130]], [130.0, 130.0], [True, True], "ab", [2**70, 1]]
)
def test_other_actions_are_refused(actions):
    with pytest.raises((TypeError, ValueError), match="actions must"):
        VectorEnv("duo", 2).step(actions)


@pytest.mark.parametrize("field", Batch._fields)
@pytest.mark.parametrize(
    "spoil",
    [
        lambda a: None,
        lambda a: a.tolist(),
        lambda a: a[:-1],
        lambda a: a[None],
        lambda a: a[::-1],
        lambda a: a.astype(np.float64),
        lambda a: np.repeat(a, 2, axis=0)[::2],
        lambda a: np.frombuffer(a.tobytes(), a.dtype).reshape(a.shape),
    ],
)
def test_unfit_output_arrays_are_refused(field, spoil):
    env = VectorEnv("duo", 2)
    batch = env.reset()
    out = batch._replace(**{field: spoil(getattr(batch, field))})
    with pytest.raises((TypeError, ValueError), match=f"out.{field} must"):
        env.step(env.random_actions(), out=out)
    assert not env.board(0).history


def test_misaligned_and_byte_swapped_outputs_are_refused():
    env = VectorEnv("duo", 2)
    batch = env.reset()
    with pytest.raises(ValueError, match="aligned"):
        env.reset(out=batch._replace(scores=misaligned(batch.scores)))
    with pytest.raises(TypeError, match="int32"):
        env.reset(out=batch._replace(scores=batch.scores.astype(">i4")))


@pytest.mark.parametrize(
    "options",
    [
        {"board": "chess"},
        {"board": 3},
        {"games": 0},
        {"games": 10**9},
        {"games": 1.0},
        {"threads": 0},
        {"masks": "sparse"},
        {"reward": None},
        {"autoreset": "no"},
        {"seed": "x"},
    ],
)
def test_bad_settings_are_refused(options):
    with pytest.raises((TypeError, ValueError)):
        VectorEnv(**options)


def test_a_finished_board_is_refused():
    env = VectorEnv("duo", 1, autoreset=False)
    advance(env, 42)
    with pytest.raises(ValueError, match="the game is over"):
        VectorEnv(env.board(0))


def test_two_threads_at_once_get_an_error_and_leave_legal_games():
    env = VectorEnv("duo", 256, masks="packed", threads=2, seed=1)
    clashed = threading.Event()

    def hammer():
        while not clashed.is_set():
            try:
                env.step(env.random_actions())
            except bf.IllegalMoveError:
                pass  # The other thread moved in between.
            except RuntimeError:
                clashed.set()

    threads = [threading.Thread(target=hammer) for _ in range(2)]
    for thread in threads:
        thread.start()
    seen = clashed.wait(60)
    clashed.set()
    for thread in threads:
        thread.join()
    assert seen
    batch = env.step(env.random_actions())
    for game in range(0, 256, 32):
        assert np.array_equal(batch.planes[game], observe(env.board(game)).planes)


@pytest.mark.skipif(not hasattr(os, "fork"), reason="this platform cannot fork")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_child_steps_and_frees_its_environments():
    used, dropped, twin = (VectorEnv("duo", 64, threads=n, seed=4) for n in (3, 3, 1))
    for env in (dropped, used, twin):
        advance(env, 5)
    expected = advance(twin, 20)
    child = os.fork()
    if child == 0:
        status = 1
        try:
            assert_same(advance(used, 20), expected)
            del used, dropped
            status = 0
        finally:
            os._exit(status)
    assert os.waitpid(child, 0)[1] == 0
    assert_same(advance(used, 20), expected)


def test_only_the_colour_to_move_observes_actions():
    board = bf.Board("classic")
    board.push("a20")
    seen = observe(board, bf.Color.GREEN, masks="packed")
    assert seen.planes[1, 19, 0] and seen.hands[1, 0] == 0
    assert not Actions().unpack(seen.mask).any()
