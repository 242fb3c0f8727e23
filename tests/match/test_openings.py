"""Where the games of a match start, and what is reported about them."""

import pytest

import blokus_fast as bf
from blokus_fast.match import play_match, resume_match

BASELINES = ["largest", "random"]


def test_balanced_openings_leave_both_seats_level():
    report = play_match(BASELINES, "duo", games=6, seed=1, openings="balanced")
    assert report.to_json()["openings"] == 3
    for game in report.games[::2]:
        board = bf.Board("duo")
        for move in game.moves[:2]:
            board.push(move)
        assert abs(bf.Engine(seed=0).analyse(board, nodes=1500, top=1)[0].margin) <= 1.5


def test_without_openings_the_engines_make_the_first_moves(cli):
    report = play_match(["random", "random"], "duo", games=40, seed=1, openings="none")
    assert any(len(bf.Move(game.moves[0])) < 5 for game in report.games)
    assert (report.to_json()["openings"], report.to_json()["distinct_games"]) == (1, 40)


def test_games_that_repeat_are_counted_as_such(tmp_path):
    (tmp_path / "bot.py").write_text("def first(board):\n    return board.legal_moves[0]\n")
    bots = [f"{tmp_path / 'bot.py'}:first"] * 2
    short, long = (play_match(bots, "duo", games=n, openings="none") for n in (2, 20))
    assert "20 games (1 different) from 1 opening," in str(long)
    assert long.standings[0].score == short.standings[0].score


def test_saved_games_give_starts_in_the_middle_game(tmp_path):
    earlier = play_match(BASELINES, "duo", games=2, seed=1, folder=tmp_path / "old")
    starts = {"openings": tmp_path / "old", "opening_moves": 4}
    play_match(BASELINES, "duo", games=2, folder=tmp_path / "new", **starts)
    for path in (tmp_path / "old").iterdir():
        path.unlink()
    games = resume_match(tmp_path / "new", games=4).games
    assert [game.moves[:8] for game in games[::2]] == [game.moves[:8] for game in earlier.games]


def test_results_by_seat_add_up():
    report = play_match(BASELINES, "classic", games=8, seed=1)
    seats = report.by_seat[0]
    assert [seat.games for seat in seats] == [2] * 4
    assert sum(seat.score.value for seat in seats) / 4 == pytest.approx(
        report.standings[0].score.value
    )
    first = [game.scores for game in report.games if game.lineup[0] == 0]
    assert seats[0].margin.value == pytest.approx(sum(s[0] - sum(s[1:]) / 3 for s in first) / 2)
    assert "as green" in str(report) and len(report.to_json()["engines"][1]["by_seat"]) == 4


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--openings", "balansed"], "random, balanced, none or saved games, not 'balansed'"),
        (["--openings", "balanced"], "need two sides"),
        (["--openings", "duo.blksgf"], "game 1 does not start like"),
        (["--openings", "duo.blksgf", "-g", "duo"], "no game of more than 2 moves"),
    ],
)
def test_bad_openings_are_refused(cli, tmp_path, arguments, cause):
    bf.Game("duo").save(tmp_path / "duo.blksgf")
    result = cli(*BASELINES, *arguments)
    assert result.exit_code == 2 and cause in result.stderr
