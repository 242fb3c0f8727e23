"""Review, practice, study and the library in the full screen, at 80x24."""

import re

import pytest

import blokus_fast as bf
from blokus_fast._play.library import saved_games
from blokus_fast._play.opening import open_game
from blokus_fast._play.roles import holder
from blokus_fast._play.seats import parse_seats
from blokus_fast._play.thinker import Thinker
from blokus_fast.reviews._wording import advice
from screens import QUICK, new, running, shown, synchronous, until


def panel(pilot):
    """The words beside the board and under it."""
    screen = pilot.app.screen
    left = screen.query_one("#panel").region.x
    *rows, status, _ = shown(pilot).splitlines()
    return " ".join(" ".join([*(row[left:] for row in rows), status]).split())


async def see(pilot, text):
    await until(pilot, lambda: text in shown(pilot))


async def place(pilot, move):
    pilot.app.screen.hand.hold(move)
    await pilot.press("enter")


@pytest.mark.parametrize("variant", ["duo", "classic"])
@synchronous
async def test_finish_a_game_read_its_review_and_retry_a_mistake(variant, monkeypatch):
    monkeypatch.setattr("blokus_fast.reviews._search._MOST_DEFAULT_NODES", 300)
    game = new(variant)
    async with running(game) as pilot:
        screen = pilot.app.screen
        while not screen.state.verdict:
            await place(pilot, screen.state.board.legal_moves[0])
            await until(pilot, lambda: screen.state.waiting.name != "ENGINE")
        await see(pilot, "r review")
        await pilot.press("r")
        await see(pilot, "decided the game for Blue")
        await pilot.press("enter")
        key = screen._coach.verdict()
        assert key.color == 0 and " ".join(advice(key, screen.state.board.info)) in panel(pilot)
        assert "()" in shown(pilot)
        await pilot.press("home", "x", "x")
        assert screen._coach.verdict().number == 1 + len(screen.state.board.colors)
        await pilot.press("i")
        await until(pilot, lambda: "Find a better move." in panel(pilot))
        await place(pilot, key.move)
        await until(pilot, lambda: "Try again." in panel(pilot))
        await place(pilot, key.best.move)
        await until(pilot, lambda: "That is the best move. Best is" in panel(pilot))
        await pilot.press("]", "n")
        await see(pilot, "2 of ")
        await pilot.press("o")
        assert pilot.app.screen is screen
    assert len(saved_games()) == 1


@synchronous
async def test_a_long_hint_is_not_cut_off():
    async with running(new("classic")) as pilot:
        await pilot.press("h")
        await until(pilot, lambda: pilot.app.screen.advice)
        assert f"{pilot.app.screen.advice.hints[0].reason}. Enter places it." in panel(pilot)


@synchronous
async def test_the_tools_for_study():
    record = bf.Game.loads("(;GM[Blokus Duo];B[e10](;W[j5];B[f9,g9])(;W[j5,j6])(;W[j5,k5]))")
    game = open_game(record, Thinker(), limits=QUICK, purpose="study")
    async with running(game) as pilot:
        await pilot.press("m", "g", "2", "enter", "v", "#")
        assert "2*Y 2  j5,j6" in shown(pilot) and "Off the real game" in shown(pilot)
        assert re.search(r"10[ ·]+1 .* 6[ ·]+2 ", shown(pilot), re.DOTALL)
        await pilot.press("D", "y", "]", "v", "C", *"[b]ok", "ctrl+s")
        assert "[b]ok" in shown(pilot) and "j5,j6" not in record.dumps()
        await pilot.press("o")
        assert "Off the real" not in shown(pilot)
        await pilot.press("]", "v", "P", "y", "S")
        assert str(record.board().last_move) == "j5,k5" and record.board().turn == bf.Color.BLUE
        assert game.snapshot().aside and game.snapshot().board.turn == bf.Color.YELLOW


@synchronous
async def test_the_start_screen_remembers_and_the_library_opens_and_reviews():
    async with running(None) as pilot:
        assert pilot.app.screen._level.value == "2"
    async with running(new("junior", parse_seats("human,engine:4"))) as pilot:
        await pilot.press("tab", "enter", "L", "y")
        await see(pilot, "Blue resigned")
    async with running(None) as pilot:
        assert "junior" in shown(pilot) and pilot.app.screen._level.value == "4"
        await pilot.press("g")
        assert "junior: Rated" in shown(pilot) and "junior, lost" in shown(pilot)
        await pilot.press(*"won")
        assert "junior, lost" not in shown(pilot)
        await pilot.press("ctrl+u", "ctrl+r")
        await see(pilot, "accuracy")


@synchronous
async def test_puzzles_open_from_the_start_screen_and_count_for_the_rating():
    async with running(None) as pilot:
        await pilot.press("z")
        await see(pilot, "Difficulty")
        task = pilot.app.screen._practice.task
        board, others = task.step.board, set(task.step.board.colors) - {task.step.board.turn}
        assert all(" ".join(board.pieces_left(color)) in panel(pilot) for color in others)
        await pilot.press("h")
        await until(pilot, lambda: "will come back later" in panel(pilot))
        assert "Best is" in panel(pilot)
        await pilot.press("enter")
        await until(pilot, lambda: "0 of 1 puzzle solved" in panel(pilot))
        await pilot.press("o")
        await see(pilot, "New game")


@synchronous
async def test_threats_are_drawn_at_each_turn_and_count_as_help():
    game = new("duo", parse_seats("human,engine:2"))
    async with running(game) as pilot:
        await pilot.press("5", "enter")
        await until(pilot, lambda: game.snapshot().board.move_number == 3)
        assert game.snapshot().rated
        await pilot.press("T")
        await until(pilot, lambda: "Yellow threatens to" in panel(pilot))
        assert not game.snapshot().rated and re.search("!!|y!", shown(pilot))
        (first,) = pilot.app.screen._threats
        await pilot.press("5", "enter")
        await until(pilot, lambda: pilot.app.screen._threats not in ([], [first]))
        await pilot.press("T")
        assert "threatens" not in panel(pilot)


@synchronous
async def test_the_screen_follows_another_program_and_leaves_a_retry():
    game = new(seats=parse_seats("human"))
    async with running(game) as pilot:
        await pilot.press("1", "enter")
        other = open_game(bf.Game.load(saved_games()[0].path), Thinker())
        other.join(holder(0))
        other.play("j5")
        await see(pilot, "Waiting for Blue, a guest")
        await pilot.press("L")
        assert "Resign for Yellow?" in shown(pilot)
        await pilot.press("y", "u")
        await see(pilot, "move 2 · retry")
        await pilot.press("o")
        await see(pilot, "Game over. Yellow resigned.")
