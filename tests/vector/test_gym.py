import pytest

import blokus_fast as bf

gymnasium = pytest.importorskip("gymnasium")


def make(variant, **options):
    return gymnasium.make("blokus_fast.gym:Blokus-v0", variant=variant, **options).unwrapped


def play(game, seed, choose=None):
    seen, info = game.reset(seed=seed)
    seat, rewards, over = info["seat"], [], False
    while not over:
        assert game.board.player == seat
        legal = game.action_masks().nonzero()[0]
        assert set(map(game.actions.to_move, legal[:3])) <= set(game.board.legal_moves)
        assert len(legal) == seen["action_mask"].sum() == len(game.board.legal_moves)
        action = game.actions.from_move(choose(game.board)) if choose else legal[-1]
        seen, reward, over, _, info = game.step(action)
        rewards.append(reward)
    assert info == {"scores": game.board.scores()}
    return seat, rewards, game.board.to_text()


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("variant", bf.VARIANTS)
def test_gymnasium_accepts_it(variant):
    from gymnasium.utils.env_checker import check_env

    game = make(variant, seat=None, render_mode="ansi")
    check_env(game)
    assert play(game, 1)[1][-1] in (-1, 0, 1)


def test_a_seed_repeats_a_series_of_different_games():
    game = make("duo", seat=None)
    first, again = ([play(game, seed) for seed in [3, *[None] * 7]] for _ in range(2))
    assert first == again
    assert len({text for *_, text in first}) == 8 and {seat for seat, *_ in first} == {0, 1}


@pytest.mark.parametrize(("level", "reward"), [(0, 1), (7, -1)])
def test_the_level_decides_how_hard_it_is(level, reward):
    engine = bf.Engine(seed=1)
    _, rewards, _ = play(make("duo", level=level), 1, lambda board: engine.play(board, level=4))
    assert rewards == [0] * (len(rewards) - 1) + [reward]


def test_rewards_by_score_add_up_to_the_points_gained():
    game = make("duo", seat=1, reward="score")
    assert sum(play(game, 1)[1]) == game.board.scores()[1] - bf.Board("duo").scores()[1]


def test_an_illegal_action_forfeits():
    game = make("duo")
    game.reset(seed=1)
    _, reward, over, _, info = game.step(0)
    assert (reward, over) == (-1, True) and "e10" in info["illegal"]
    with pytest.raises(ValueError, match="call reset"):
        game.step(130)


@pytest.mark.parametrize("option", [{"level": 10}, {"seat": 2}, {"reward": "fun"}])
def test_a_bad_option_is_named(option):
    with pytest.raises(ValueError, match=next(iter(option))):
        make("duo", **option)
