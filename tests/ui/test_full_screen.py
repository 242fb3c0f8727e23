"""The full-screen interface, driven by Textual's pilot."""

import asyncio

import pytest
from textual.events import MouseDown

import blokus_fast as bf
from blokus_fast import _networks, _phrases
from blokus_fast._full_screen.game import GameScreen
from blokus_fast._play.library import games_folder
from blokus_fast._play.seats import ENGINE, HUMAN
from blokus_fast._play.snapshot import Waiting
from blokus_fast._play.thinker import Thinker
from blokus_fast.levels import Limits
from screens import QUICK, click_text, new, running, shown, synchronous, until


@pytest.fixture(autouse=True)
def with_color(monkeypatch):
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.setenv("TERM", "xterm-256color")


def offset_of(square, size=14):
    x, y = bf.parse_square(square)
    return 3 + 2 * x, size - y


@pytest.mark.parametrize("variant", bf.VARIANTS)
@synchronous
async def test_a_whole_game(variant):
    game = new(variant)
    async with running(game) as pilot:
        while not game.snapshot().board.is_game_over():
            number = game.snapshot().board.move_number
            await pilot.press("tab", "enter")
            assert game.snapshot().board.move_number > number
            while game.snapshot().waiting is Waiting.ENGINE:
                await asyncio.sleep(0.02)
        await pilot.pause()
        screen = shown(pilot)
    assert f"Game over. {_phrases.verdict(game.snapshot().board)}" in screen
    assert screen.count("squares left, -1 each") + screen.count("square left, -1 each") == sum(
        bool(game.snapshot().board.pieces_left(color)) for color in game.snapshot().board.colors
    )
    assert bf.Game.load(game.snapshot().saved_in).board() == game.snapshot().board


@pytest.mark.parametrize("variant", ["classic", "duo", "junior"])
@synchronous
async def test_the_board_and_every_tray_fit_80x24(variant):
    game = new(variant)
    async with running(game) as pilot:
        screen = shown(pilot)
        assert "Enlarge" not in screen and "q quit" in screen
        assert all(f"{row:>2} " in screen for row in range(1, game.snapshot().board.size + 1))
        halves = 2 * screen.count("█") + screen.count("▀") + screen.count("▄")
        squares = game.snapshot().board.info.squares
        # A square is half a character, or two whole ones in a large tray.
        assert halves in (len(game.snapshot().board.colors) * squares, 5 * squares)


@synchronous
async def test_the_board_grows_with_the_terminal_and_survives_a_tiny_one():
    async with running(new("classic")) as pilot:
        widths = []
        for size in (80, 24), (120, 36), (200, 50), (20, 5):
            await pilot.resize_terminal(*size)
            await pilot.pause()
            widths.append(pilot.app.screen.query_one("#board").styles.width.value)
        assert widths == [43, 63, 83, 43]
        assert "Enlarge" in shown(pilot)


@synchronous
async def test_the_ghost_says_whether_it_fits_and_why_not():
    game = new(seats=(HUMAN,))
    game.play("e10")
    game.play("j5")
    async with running(game) as pilot:
        await pilot.press("2")
        assert "2 fits: place" in shown(pilot) and shown(pilot).count("[]") == 2
        await pilot.hover("#board", offset_of("f10"))
        await pilot.press("enter")
        assert "touches blue along an edge at f10" in shown(pilot) and "><" in shown(pilot)
        assert game.snapshot().board.move_number == 3


@synchronous
async def test_space_steps_through_exactly_the_legal_places():
    game = new()
    async with running(game) as pilot:
        await pilot.press("2")
        hand, seen = pilot.app.screen.hand, []
        for _ in range(5):
            seen.append(hand.move)
            await pilot.press("space")
        assert sorted(seen[:4]) == game.snapshot().board.moves(piece="2") and seen[4] == seen[0]
        await pilot.press("b")
        assert hand.move == seen[0]


@synchronous
async def test_the_mouse_picks_flips_and_places():
    game = new(seats=(HUMAN,))
    async with running(game) as pilot:
        screen = pilot.app.screen
        target = next(t for t in screen.query_one("#panel").targets if "'L4'" in t.action)
        await pilot.click("#panel", target.region.offset)
        await pilot.hover("#board", offset_of("e10"))
        unflipped = screen.hand.move
        # Older pilots have only a left button.
        x, y = screen.query_one("#board").region.offset + offset_of("e10")
        await pilot.app.on_event(MouseDown(None, x, y, 0, 0, 3, False, False, False))
        await pilot.pause()
        flipped = screen.hand.move
        assert flipped.piece == "L4" and flipped != unflipped
        await pilot.click("#board", offset_of("e10"))
        assert game.snapshot().board.last_move == flipped
        await click_text(pilot, "undo")
        assert game.snapshot().board.move_number == 1
        await click_text(pilot, "redo")
        assert game.snapshot().board.last_move == flipped


@pytest.mark.parametrize("variant", ["duo", "solo"])
@synchronous
async def test_a_hint_puts_a_legal_move_in_the_hand(variant):
    game = new(variant, limits=Limits(time=600) if variant == "solo" else QUICK)
    async with running(game) as pilot:
        await pilot.press("h")
        await until(pilot, lambda: pilot.app.screen.hand.move)
        hint = pilot.app.screen.hand.move
        assert ("can still be placed" if variant == "solo" else "win chance") in shown(pilot)
        await pilot.press("enter")
        assert game.snapshot().board.history[0].move == hint


@synchronous
async def test_keys_work_while_the_engine_thinks_and_undo_interrupts_it():
    game = new(limits=Limits(time=3600))
    async with running(game) as pilot:
        await pilot.press("1", "enter", "2", "enter")
        assert "Wait: it is yellow's turn" in shown(pilot)
        await pilot.press("u")
        assert game.snapshot().board.move_number == 1
        game._desk.wanted_limits = QUICK
        await pilot.press("2", "enter")
        await until(pilot, lambda: game.snapshot().board.move_number == 3)
        assert game.snapshot().board.history[0].move.piece == "2"


@synchronous
async def test_territory_marks_the_reserved_squares():
    game = new(seats=(HUMAN,))
    for _ in range(16):
        game.play(game.snapshot().board.legal_moves[-1])
    explanation = bf.explain(game.snapshot().board)
    async with running(game) as pilot:
        await pilot.press("t")
        board = pilot.app.screen.query_one("#board")
        marked = {
            (x, y)
            for x in range(14)
            for y in range(14)
            if board.render_line(14 - y).text[3 + 2 * x] == "y"
        }
        assert marked == explanation.colors[1].reserved != set()
        assert f"reach {len(explanation.colors[0].reachable)}," in shown(pilot)


@synchronous
async def test_no_color_uses_letters_and_no_colour(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    game = new(seats=(HUMAN,))
    for move in "e10,f10", "j5", "g9":
        game.play(move)
    async with running(game) as pilot:
        assert all(mark in shown(pilot) for mark in ("B B ", "B*", "Y*", "<>"))
        strips = pilot.app.screen._compositor.render_strips()
        styles = {segment.style for strip in strips for segment in strip if segment.style}
        assert all(c is None or c.is_default for s in styles for c in (s.color, s.bgcolor))


@synchronous
async def test_the_start_screen_sets_up_a_game():
    async with running(None) as pilot:
        await pilot.press("left", "left", "down", "down", "right", "down", "left")
        level = float(pilot.app.focused.value)
        await click_text(pilot, "advanced")
        await pilot.press("down", "right", "enter")
        game = pilot.app.game
        assert isinstance(pilot.app.screen, GameScreen)
        board = game.snapshot().board
        assert (board.variant, board.scoring, board.start) == ("duo", "basic", "any-corner")
        assert (game.snapshot().seats, game.limits.level) == ((HUMAN, HUMAN), level)
        await pilot.press("question_mark")
        assert "open corner" in shown(pilot)
        await pilot.press("q", "n")
        assert "New game" in shown(pilot)
        await pilot.press("escape")
        assert pilot.app.game is game and "Blue to move" in shown(pilot)


@synchronous
async def test_the_start_screen_resumes_an_unfinished_game():
    await anext(new("junior", seats=(ENGINE, HUMAN)).engine_moves())
    async with running(None) as pilot:
        assert "junior, move 2" in shown(pilot)
        await pilot.press("enter", "1", "enter")
        await until(pilot, lambda: pilot.app.game.snapshot().board.move_number == 4)
    assert len(list(games_folder().iterdir())) == 1


@synchronous
async def test_a_saved_game_is_stepped_through_with_analysis(tmp_path, monkeypatch):
    text = "(;GM[Blokus Duo]PB[[b\\]\x1b[31m];B[e10]C[[/\\] \x07bell](;W[j5])(;W[j5,j6]))"
    monkeypatch.chdir(tmp_path)
    (tmp_path / "g").write_text(text)
    async with running(None) as pilot:
        await pilot.press("o", "x", "enter")
        assert "No such file" in shown(pilot)
        await pilot.press("backspace", "g", "enter")
        game = pilot.app.game
        game._desk.wanted_limits = QUICK
        await pilot.press("v")
        assert "variation 2 of 2" in shown(pilot)
        await pilot.press("left")
        await until(pilot, lambda: pilot.app.screen.advice)
        screen = shown(pilot)
        assert "[/] \\x07bell" in screen and "[b]\\x1b[31m" in screen
        assert screen.replace("\n", "").isprintable()
        assert str(pilot.app.screen.advice.hints[0].move) in screen
        assert "%" in screen.partition("\n")[0]
        await pilot.press("right")
        assert str(game.snapshot().board.last_move) == "j5,j6"
    assert (tmp_path / "g").read_text() == text and not games_folder().exists()


@synchronous
async def test_a_given_network_leaves_other_variants_to_the_shipped_ones():
    given, usual = Thinker(seed=1, network=_networks.shipped("duo")), Thinker(seed=1)
    for variant in ("duo", "junior"):
        board = bf.Board(variant)
        assert (await given.hint(board, QUICK)).hints == (await usual.hint(board, QUICK)).hints
