"""A review for one player, its graph, and practice."""

import itertools
import json

import pytest
from click.testing import CliRunner

import blokus_fast as bf
from blokus_fast._play.library import games_folder
from blokus_fast.cli import main
from blokus_fast.reviews import FAULTS, habits, mistakes, puzzles


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


@pytest.mark.parametrize("variant", ["duo", "classic", "three-player", "solo"])
def test_the_graph_is_one_estimate_and_a_rise_never_costs(uneven_game, variant):
    moves = bf.review(uneven_game(variant, 1), nodes=100).moves
    for move, later in itertools.pairwise(moves):
        assert move.played.win_chances == later.best.win_chances
        assert move.played.scores == later.best.scores
    for move in moves:
        assert move.cost == 0 or move.played.win_chance < move.best.win_chance + 0.006
        assert variant == "solo" or sum(move.best.win_chances) == pytest.approx(1, abs=1e-3)


def test_a_fall_that_another_caused_is_credited_to_that_move(uneven_game):
    reviews = [
        bf.review(uneven_game("classic", seed), player="red", nodes=100) for seed in range(4)
    ]
    setbacks = [move for review in reviews for move in review.setbacks]
    assert setbacks and all(m.side != 2 and m.harmed[2] >= 0.1 for m in setbacks)
    assert any(
        "lowers red's win chance from" in " ".join(str(review).split()) for review in reviews
    )


def test_key_moves_are_the_chosen_players_by_colour_name_or_seat(uneven_game):
    game = uneven_game("classic", 1)
    game.players = ["Human", "red", "level 6", "level 6"]

    def whose(**options):
        review = bf.review(game, nodes=30, **options)
        assert review.key_moves or 0 not in review.for_players  # Only blue is sure to err.
        assert {m.player for m in review.key_moves} <= set(review.for_players)
        return review.for_players

    assert whose() == whose(player="all") == (0, 1, 2, 3)
    assert whose(player=" human") == whose(player=bf.Color.BLUE) == (0,)
    assert (whose(player="Red"), whose(player="level 6")) == ((2,), (2, 3))
    game.root.properties["BFPLAY"] = ["1", "seats=human,engine,engine,human"]
    assert whose() == (0, 3)
    with pytest.raises(ValueError, match="no player is 'pink': choose from blue"):
        whose(player="pink")


def test_the_weak_player_has_the_worse_summary(uneven_game):
    strong, weak = sorted(
        habits(bf.review(uneven_game("duo", s, 1), nodes=200) for s in range(4)), reverse=True
    )
    assert weak.accuracy < strong.accuracy - 5
    assert sum(weak.points_lost.values()) > sum(strong.points_lost.values())
    assert sum(weak.errors.values()) > sum(strong.errors.values())


def test_an_opening_straight_for_the_centre_is_never_an_error():
    board = bf.Board()
    lines = (
        ("a20,b20,b19,b18,c18", "d17,d16,e16,e15,f15"),
        ("a20,a19,b19,b18,c18", "d17,e17,e16,e15,f15"),
    )
    for piece, color in itertools.product(range(2), range(4)):
        board.push(bf.Move(lines[color % 2][piece]).rotated(20, color))
    assert [move.cost for move in bf.review(board, nodes=100).moves] == [0] * 8
    puzzle = bf.reviews.Puzzle(bf.Board(), bf.Engine().analyse(bf.Board(), nodes=50)[0])
    assert puzzle.attempt(lines[0][0]).accepted and not puzzle.attempt("a20").accepted


def test_a_bare_review_takes_the_last_finished_game(uneven_game):
    assert "no finished game" in run("review").stderr
    games_folder().mkdir(parents=True)
    uneven_game("duo", 1).save(games_folder() / "a.blksgf")
    bf.Game("junior").save(games_folder() / "b.blksgf")
    review = json.loads(run("review", "--nodes=20", "--player", "blue", "--json").stdout)
    assert review["variant"] == "duo" and review["for_players"] == [0]
    assert (
        json.loads(run("games", "--review", "2", "--json").stdout)["position"] == review["position"]
    )


def test_a_folder_or_collection_gives_recurring_faults(uneven_game, tmp_path):
    games = [uneven_game("duo", seed, 1) for seed in range(3)]
    for number, game in enumerate(games):
        game.players = ["Weak\x1b[2J", "Strong"]
        game.save(tmp_path / f"{number}.blksgf")
    text = run("review", tmp_path, "--nodes=50").stdout
    assert (
        text.startswith("3 games")
        and any(f.habit in text for f in FAULTS.values())
        and "\x1b" not in text
    )
    bf.Game.save_all(tmp_path / "all.sgf", games)
    fields = json.loads(
        run("review", tmp_path / "all.sgf", "--nodes=20", "--player=strong", "--json").stdout
    )
    (habit,) = fields["habits"]
    assert fields["position"] == games[0].board().to_text()
    assert habit["moves"] == sum(c == 1 for game in games for c, _ in game.board().history)


def test_a_mistake_is_retried_and_judged_by_search(uneven_game):
    review = bf.review(uneven_game("duo", 1, 1), player="blue", nodes=500)
    puzzle = mistakes(review)[0]
    assert puzzle.board.move_number == review.key_moves[0].number
    assert puzzle.attempt(puzzle.solution.move).accepted
    assert not puzzle.attempt(puzzle.missed).accepted
    assert not puzzle.attempt(puzzle.board.legal_moves[0]).accepted
    with pytest.raises(bf.IllegalMoveError):
        puzzle.attempt(puzzle.board.last_move or "a1")


def test_another_move_that_is_as_good_is_accepted():
    best = bf.Engine().analyse(bf.Board("duo"), nodes=2000)[0]
    attempt = bf.reviews.Puzzle(bf.Board("duo"), best).attempt(best.twins[0])
    assert attempt.accepted and attempt.text == "That is just as good."


def test_puzzles_come_from_own_games_first_and_have_one_clear_answer(uneven_game):
    own = [uneven_game("duo", seed) for seed in range(12)]
    (puzzle,) = puzzles(own, "duo", count=1, seed=1)
    history = puzzle.board.history
    assert any(game.board().history[: len(history)] == history for game in own)
    first, second = bf.Engine().analyse(puzzle.board, nodes=20_000, top=2)
    assert first.move == puzzle.solution.move and not puzzle.attempt(second.move).accepted
    (printed,) = json.loads(run("puzzles", "-g", "junior", "-n", "1", "-r", "1", "--json").stdout)[
        "puzzles"
    ]
    assert printed["solution"] in bf.Board.from_text(printed["position"]).legal_moves
