"""Playing on a screen: turns keys and clicks into commands, and snapshots into frames."""

import contextlib
from collections.abc import Callable
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.screen import Screen

from blokus_fast import _phrases
from blokus_fast._full_screen import keys
from blokus_fast._full_screen.board_picture import Scene
from blokus_fast._full_screen.dialogs import HelpDialog
from blokus_fast._full_screen.hand import Hand
from blokus_fast._full_screen.palette import BAD, GOOD, TEXT, Palette
from blokus_fast._full_screen.status import Status, usual_status
from blokus_fast._full_screen.table import BoardCanvas, Frame, Table
from blokus_fast._full_screen.tray import ORDER, upright
from blokus_fast._play import Advice, Controller, OutOfTurnError, Played, Waiting
from blokus_fast._safe_text import describe_error
from blokus_fast.analysis import Analysis
from blokus_fast.board import Placement
from blokus_fast.explanation import Explanation, explain
from blokus_fast.move import Move
from blokus_fast.pieces import PIECES

# How long a position is analysed. An end keeps a forgotten window from draining a battery.
_ANALYSIS_SECONDS = 60.0
_EVALUATION_SECONDS = 2.0
_LOOK_SECONDS = 1.0
_RIGHT_BUTTON = 3


class PlayScreen(Screen[None]):
    """One game. `views` names the options that are on, and `pace` slows instant engines."""

    BINDINGS: ClassVar[list[BindingType]] = keys.PLACING

    def __init__(self, game: Controller, palette: Palette, views: set[str], pace: float) -> None:
        super().__init__()
        self.state = state = game.snapshot()
        self.hand = Hand(state.board.size, state.board.info.starts[state.color])
        self.advice: Advice | None = None
        self._game = game
        self._pace = pace
        self._palette = palette
        self._table = Table(palette)
        self._views = views
        self._study_views = {"analysis", "evaluation"}
        self._chances: tuple[float, ...] | None = None
        self._message: Status | None = None
        self._news = ""  # Which colours have gone out since the user last did anything.
        self._hint_wanted = False

    def compose(self) -> ComposeResult:
        yield self._table

    def on_mount(self) -> None:
        self._position_changed()
        self._think()
        self.set_interval(_LOOK_SECONDS, self._look)

    def on_resize(self) -> None:
        self._draw()

    # The held piece.

    def action_pick(self, piece: str) -> None:
        self.hand.pick(piece, upright(piece))
        self.hand.step(self._places(), 0)
        self._tell()

    def action_cycle(self, step: int, size: int | None = None) -> None:
        order = ORDER[::step]
        pieces = [p for p in order if p in self._fitting and size in (None, PIECES[p].size)]
        if not pieces:
            if size and not self.state.board.is_game_over():
                self._tell(f"No piece of {_phrases.count(size, 'square')} fits.", BAD)
            return
        later = order[order.index(self.hand.piece) + 1 :] if self.hand.piece else ()
        self.action_pick(next((piece for piece in later if piece in pieces), pieces[0]))

    def action_next_place(self, step: int) -> None:
        if self.hand.piece is None:
            self.action_cycle(1)
            return
        self.hand.step(self._places(), step)
        self._tell()

    def action_arrow(self, dx: int, dy: int) -> None:
        if self.hand.piece:
            self.hand.shift(dx, dy)
            self._tell()
        elif not (self.state.studying or self.state.board.is_game_over()):
            self.action_cycle(dx or -dy)
        elif dx:
            self.action_step(dx)
        else:
            self.action_variation(-dy)

    def action_rotate(self, clockwise: bool) -> None:
        self.hand.rotate(clockwise=clockwise)
        self._tell()

    def action_flip(self, sideways: bool) -> None:
        self.hand.flip(sideways=sideways)
        self._tell()

    def action_drop(self) -> None:
        self.hand.drop()
        self._tell()

    def action_place(self) -> None:
        if self.hand.move is None:
            self.action_cycle(1)
            return
        try:
            played = self._game.play(self.hand.move)
        except OutOfTurnError as error:
            self._tell(f"Wait: {error}.", BAD)
        except ValueError:
            self._tell()  # The usual status says why it does not fit.
        else:
            self.hand.drop()
            self._news = ""
            self._show_move(played)
            self._think()

    def on_board_canvas_pointed(self, event: BoardCanvas.Pointed) -> None:
        # Where the terminal reports no hovering, the first click only shows the piece there.
        if event.cell != self.hand.cursor:
            self.hand.cursor = event.cell
            if self.hand.piece:
                self._tell()
        elif event.button == 1 and self.hand.piece:
            self.action_place()
        if event.button == _RIGHT_BUTTON:
            self.action_flip(sideways=True)

    def on_mouse_scroll_down(self) -> None:
        self.action_rotate(clockwise=True)

    def on_mouse_scroll_up(self) -> None:
        self.action_rotate(clockwise=False)

    # Hints.

    def action_hint(self) -> None:
        if self.state.waiting is not Waiting.USER or self._refused_help():
            return
        if self.advice:
            moves = [hint.move for hint in self.advice.hints]
            self.action_take(moves.index(self.hand.move) + 1 if self.hand.move in moves else 0)
        elif not self._hint_wanted:
            self._hint_wanted = True
            self._tell("Looking for a good move...")
            self._think()

    def action_take(self, rank: int) -> None:
        if self.advice:
            rank %= len(self.advice.hints)
            move, reason = self.advice.hints[rank]
            self.hand.hold(move)
            title = f"Hint {rank + 1}" if rank else "Hint"
            self._tell(f"{title}: {move.piece}; {reason}. Enter places it.", GOOD)

    # Going through the game.

    def action_undo(self) -> None:
        self._travel(self._game.undo, "There is nothing to undo.")

    def action_redo(self) -> None:
        self._travel(self._game.redo, "There is nothing to redo.")

    def action_step(self, count: int) -> None:
        end = "This is the start of the game." if count < 0 else "This is the last move."
        self._travel(lambda: self._game.study().step(count), end)

    def action_variation(self, step: int) -> None:
        self._travel(
            lambda: self._game.study().switch_variation(step), "The last move has no variations."
        )

    def action_pause(self) -> None:
        study = self._game.study()
        self._obey(study.play_on if self.state.studying else study.begin)

    def _obey(self, command: Callable[[], None]) -> None:
        try:
            command()
        except ValueError as error:
            self._tell(f"Not now: {describe_error(error)}.", BAD)
        else:
            self._news = ""
            self._position_changed()
            self._think()

    def _refused_help(self) -> bool:
        if not self.state.can_help:
            self._tell("Hints, undo and study are not allowed in this game.", BAD)
        return not self.state.can_help

    def _travel(self, go: Callable[[], bool], refusal: str) -> None:
        if self._refused_help():
            return
        try:
            moved = go()
        except OutOfTurnError as error:
            moved, refusal = False, f"Not now: {error}."
        if not moved:
            self._tell(refusal)
            return
        self.hand.drop()
        self._news = ""
        self._position_changed()
        self._think()

    # The rest.

    @property
    def views(self) -> set[str]:
        """The options that are on. Study has its own analysis and bar, which start on."""
        if self.state.studying:
            return self._views - {"analysis", "evaluation"} | self._study_views
        return self._views

    def action_switch(self, view: str) -> None:
        searches = view in ("analysis", "evaluation")
        views = self._study_views if searches and self.state.studying else self._views
        views ^= {view}
        if searches and self.state.waiting is not Waiting.ENGINE:
            self._think()
        self._tell()

    def action_help(self) -> None:
        self.app.push_screen(HelpDialog(keys.HELP))

    def _show_move(self, played: Played) -> None:
        if news := _phrases.newly_out(played.before, played.after):
            self._news = " ".join(news)
        self._note_chances(played.analysis)
        self._position_changed()

    def _position_changed(self) -> None:
        color, self.state = self.state.color, self._game.snapshot()
        if color != self.state.color or self.state.waiting is Waiting.NOBODY:
            self.hand.drop()
        self._territory: Explanation | None = None  # Worked out only if it is shown.
        self._legal = self.state.board.moves(self.state.color)
        self._fitting = {move.piece for move in self._legal}
        self.advice, self._message, self._hint_wanted = None, None, False
        self._warn()
        self._draw()

    def _warn(self) -> None:
        if warning := self._game.take_warning():
            self.notify(warning, severity="warning", timeout=15, markup=False)

    def _look(self) -> None:
        self._game.look()
        self._warn()
        if self._game.take_news():
            self._position_changed()
            self._think()

    def _places(self) -> list[Move]:
        return self.hand.places(self._legal)

    # Searching. Starting a search cancels the one before, so none outlives its position.

    def _think(self) -> None:
        self.run_worker(self._search, exclusive=True)  # type: ignore[arg-type]

    async def _search(self) -> None:
        async for played in self._game.engine_moves(self._pace):
            self._show_move(played)
        with contextlib.suppress(OutOfTurnError):  # The game has gone on in another program.
            if self._hint_wanted and (advice := await self._game.hint()):
                self._advise(advice)
                self._hint_wanted = False
                self.action_take(0)
        if "analysis" in self.views:
            await self._game.watch(_ANALYSIS_SECONDS, self._advise)
        elif "evaluation" in self.views and self.state.board.info.sides > 1:
            await self._game.watch(_EVALUATION_SECONDS, self._advise)

    def _advise(self, advice: Advice) -> None:
        self.advice = advice
        self._note_chances(advice.analysis)
        self._draw()

    def _note_chances(self, analysis: Analysis | None) -> None:
        if analysis:
            self._chances = analysis[0].win_chances

    # Drawing.

    def _tell(self, text: str = "", color: str = TEXT) -> None:
        """Show a sentence until the user's next action; without one, the usual status."""
        self._message = Status(text, color) if text else None
        self._news = ""
        self._draw()

    def _draw(self) -> None:
        state, views, ghost = self.state, self.views, self.hand.move
        analysis, over = "analysis" in views, state.board.is_game_over()
        best = self.advice.hints[0].move if self.advice and analysis and not ghost else None
        if "territory" in views and self._territory is None:
            self._territory = explain(state.board)
        scene = Scene(
            state.board,
            state.color,
            ghost,
            Placement(state.color, best) if best else None,
            territory=self._territory if "territory" in views else None,
            letters="letters" in views,
            numbers="numbers" in views,
        )
        frame = Frame(
            state,
            scene,
            self._fitting,
            self._message or usual_status(state, scene, self._places(), self._news),
            keys.reminders(state, holding=ghost is not None),
            self.advice,
            analysis,
            self._chances if "evaluation" in views and not over else None,
        )
        self._table.draw(self._complete(frame))

    def _complete(self, frame: Frame) -> Frame:
        """Add to what is shown."""
        return frame
