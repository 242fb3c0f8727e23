"""Past games, the rating, and editing a record."""

import asyncio
import json
import random
import statistics

import pytest
from click.testing import CliRunner

import blokus_fast as bf
from blokus_fast import _networks
from blokus_fast._play import library
from blokus_fast._play.library import games_folder, saved_games
from blokus_fast._play.opening import open_game
from blokus_fast._play.rating import rate, rating_in
from blokus_fast._play.seats import parse_seats
from blokus_fast._play.thinker import Thinker
from blokus_fast.cli import main
from blokus_fast.levels import Limits, level_ratings


def new(seats="human,engine:7", variant="duo", network=None, limits=None, **rules):
    thinker = Thinker(seed=1, network=network)
    return open_game(bf.Game(variant, **rules), thinker, seats=parse_seats(seats), limits=limits)


def finish(game, moves=1000):
    """The person plays the smallest piece each time, and so loses."""

    async def play():
        for _ in range(moves):
            async for _ in game.engine_moves():
                pass
            if game.snapshot().verdict:
                return
            game.play(game.snapshot().board.legal_moves[0])

    asyncio.run(play())
    return game


def reopen(**options):
    path = saved_games()[0].path
    return open_game(bf.Game.load(path), Thinker(seed=1), **options)


def test_a_fair_game_is_rated_across_a_resume_and_stays_so_after_a_retry():
    finish(new(), moves=2)
    finish(reopen())
    retry = reopen(move_number=3, seats=parse_seats("human,engine:1"))
    finish(retry, moves=1)
    (game,) = saved_games()
    assert [tuple(result) for result in game.rated] == [(level_ratings("duo")[7], 0)]
    assert len(rating_in("duo", [game]).history) == 1 and not rating_in("junior", [game]).history


def test_a_resignation_is_a_rated_loss():
    finish(new(), moves=1).resign()
    (game,) = saved_games()
    assert (game.result, game.rated) == ("lost", [(level_ratings("duo")[7], 0)])


@pytest.mark.parametrize(
    "play",
    [
        lambda: finish(new("human")),
        lambda: finish(new(scoring="basic")),
        lambda: finish(new("human,engine", limits=Limits(nodes=3))),
        lambda: finish(new(network=_networks.load("handmade"))),
        lambda: (finish(new(), 2).undo(), finish(reopen())),
        lambda: (finish(new(), 2).take_review(), finish(reopen())),
        lambda: (finish(new(), 2), finish(reopen(seats=parse_seats("human,engine:1")))),
        lambda: (finish(new(), 2), finish(reopen(move_number=1))),
    ],
)
def test_other_games_are_not_rated(play):
    play()
    (game,) = saved_games()
    assert game.over and not game.rated


@pytest.mark.parametrize("true", [900, 1500, 2100])
def test_the_rating_finds_a_known_strength(true):
    rng, levels, errors = random.Random(1), level_ratings("duo"), []
    for _ in range(40):
        games = []
        for _ in range(30):
            level = rate("duo", games).level
            won = rng.random() < 1 / (1 + 10 ** ((levels[level] - true) / 400))
            games.append([(levels[level], won)])
        errors.append(abs(rate("duo", games).value - true))
    assert statistics.median(errors) < 80 and rate("duo", []).level == 2


def test_the_index_follows_the_records_and_may_be_damaged(monkeypatch):
    finish(new())
    finish(new("human,engine:1", "junior"), moves=1)
    (games_folder() / "junk.blksgf").write_text("(;")
    first, index = saved_games(), games_folder().with_name("index.json")
    assert [game.result for game in first] == ["unfinished", "lost"]
    for damage in ("", "[]", '{"version": 1, "games": {"a": 1}}'):
        index.write_text(damage)
        assert saved_games() == first
    finish(reopen())
    first[1].path.unlink()
    assert [(game.variant, game.over) for game in saved_games()] == [("junior", True)]
    monkeypatch.setattr(library, "_examine", None)  # Nothing is read a second time.
    assert len(saved_games()) == 1


def test_the_command_lists_filters_and_opens():
    finish(new())
    finish(new("human,engine:1", "junior"), moves=1)

    def games(*words, **options):
        return CliRunner().invoke(main, ["games", *words], **options).output

    assert "duo: Rated" in games() and "Human v level 7" in games() and "2 games in" in games()
    for words in (["lost"], ["-g", "duo"], ["--result", "finished"], ["level", "7", "rated"]):
        assert [g["variant"] for g in json.loads(games(*words, "--json"))["games"]] == ["duo"]
    assert "Blokus: junior" in games("--open", "1", input="quit\n")
    assert "no game 3" in games("--open", "3")


def test_an_overlooked_move_is_recorded_as_a_skip():
    game = new("human", "classic")
    game.play("a20")
    game.skip()
    game.play("t1")
    assert [str(c) for c, _ in reopen().snapshot().board.history] == ["blue", "red"]
    assert len(bf.review(bf.Game.load(saved_games()[0].path), nodes=5).moves) == 2
    with pytest.raises(ValueError, match="between people"):
        new().skip()


def test_variations_are_left_promoted_and_deleted():
    record = bf.Game.loads("(;GM[Blokus Duo];B[e10](;W[j5])(;W[j5,j6](;B[f9,g9])(;B[f11,g11])))")
    game = open_game(record, Thinker(), purpose="study")
    with pytest.raises(ValueError, match="real game"):
        game.study().delete_variation()
    assert game.study().go_to_twig(5) and game.snapshot().aside
    game.study().delete_variation()
    assert (
        game.study().go_to_main()
        and not game.snapshot().aside
        and game.snapshot().board.move_number == 2
    )
    game.study().go_to_twig(3)
    game.study().comment("Better ] this")
    game.study().promote()
    saved = bf.Game.load(saved_games()[0].path)
    assert [str(move) for _, move in saved.board().history] == ["e10", "j5,j6", "f9,g9"]
    assert (
        "f11" not in saved.dumps()
        and "W[j5]" in saved.dumps()
        and saved.end().parent.comment == "Better ] this"
    )
