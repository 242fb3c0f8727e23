"""The game screen: play, with the tools for study and the coach."""

import asyncio
import contextlib
from collections.abc import Callable
from typing import ClassVar

from textual.binding import BindingType

from blokus_fast._full_screen import keys
from blokus_fast._full_screen.dialogs import AskDialog, CommentDialog, ConfirmDialog, ReviewDialog
from blokus_fast._full_screen.palette import BAD, GOOD, Palette
from blokus_fast._full_screen.play import PlayScreen
from blokus_fast._full_screen.practice import PracticeScreen
from blokus_fast._full_screen.table import Frame
from blokus_fast._phrases import player_name
from blokus_fast._play import Coach, Controller, OutOfTurnError, Practice, record_path, typed_path
from blokus_fast._safe_text import describe_error
from blokus_fast.board import Placement
from blokus_fast.reviews import SIGNS, Review, Threat, advice, mistakes, overview


class GameScreen(PlayScreen):
    """A saved game. With `reviewing`, its review opens at once."""

    BINDINGS: ClassVar[list[BindingType]] = keys.GAME

    def __init__(
        self,
        game: Controller,
        palette: Palette,
        views: set[str],
        pace: float,
        *,
        reviewing: bool = False,
    ) -> None:
        super().__init__(game, palette, views, pace)
        self._coach = Coach(game)
        self._threats: list[Threat] | None = None  # None while they are not wanted.
        self._reviewing = reviewing

    def on_mount(self) -> None:
        if self._reviewing:
            self.call_after_refresh(self.action_review)

    def action_save(self) -> None:
        def save(name: str) -> None:
            self._game.save_as(record_path(typed_path(name)))
            self._tell(f"Saved in {self._game.snapshot().saved_in}", GOOD)

        self.app.push_screen(AskDialog("Save this game, from now on, as", save, "game.blksgf"))

    def action_resign(self) -> None:
        seat, info = self.state.seat, self.state.board.info
        who = "this game" if seat is None else f"for {player_name(info, seat)}"
        self._confirm(f"Resign {who}?", lambda: self._game.resign(seat=seat))

    def action_skip(self) -> None:
        self._obey(self._game.skip)

    # Study.

    def action_go(self, number: int) -> None:
        self._travel(lambda: self._game.study().go_to(number), "There is no such move.")

    def action_ask_move(self) -> None:
        def go(text: str) -> None:
            last = len(self._game.moves())
            if not (text.isdecimal() and len(text) < 9 and int(text) <= last):
                raise ValueError(f"give a number from 0 to {last}")
            self.action_go(int(text))

        self.app.push_screen(AskDialog("Go to move", go))

    def action_real_game(self) -> None:
        if self.state.retrying and not self.state.studying:
            self._obey(self._game.study().leave)
        else:
            self._travel(self._game.study().go_to_main, "This is the real game.")

    def action_promote(self) -> None:
        self._confirm("Promote this variation?", self._game.study().promote)

    def action_delete(self) -> None:
        self._confirm("Delete this variation?", self._game.study().delete_variation)

    def action_comment(self) -> None:
        def keep(text: str) -> None:
            self._obey(lambda: self._game.study().comment(text))

        self.app.push_screen(CommentDialog(self.state.comment, keep))

    def _confirm(self, question: str, command: Callable[[], None]) -> None:
        self.app.push_screen(ConfirmDialog(question, lambda: self._obey(command)))

    # The coach.

    def action_rotate_or_review(self) -> None:
        if self.hand.piece or not (self.state.studying or self.state.verdict):
            self.action_rotate(clockwise=True)
        else:
            self.action_review()

    def action_review(self) -> None:
        def show(review: Review) -> None:
            if review.key_moves:
                self._go_to_move(review.key_moves[0].number)
            text = overview(review, ReviewDialog.WIDTH) if review.moves else "Nobody has moved yet."
            self.app.push_screen(ReviewDialog(text, self.action_retry))

        self._with_review(show)

    def action_mistake(self, step: int) -> None:
        self._with_review(
            lambda _: self._travel(
                lambda: self._coach.go_to_mistake(step), "There is no other mistake that way."
            )
        )

    def action_retry(self) -> None:
        async def begin(practice: Practice) -> None:
            await practice.next()
            self.app.push_screen(PracticeScreen(practice, self._palette))

        def start(review: Review) -> None:
            if puzzles := mistakes(review):
                self.run_worker(begin(Practice(self._game.thinker, puzzles)), group="practice")
            else:
                self._tell("There is no mistake to retry.", GOOD)

        self._with_review(start)

    def action_threats(self) -> None:
        if self._threats is not None or not self._refused_help():
            self._threats = [] if self._threats is None else None
            self._tell("Threats are hidden." * (self._threats is None))
            self._seek_threats()

    def _position_changed(self) -> None:
        self._seek_threats()
        super()._position_changed()

    def _seek_threats(self) -> None:
        async def seek() -> None:
            with contextlib.suppress(OutOfTurnError):
                self._threats = await self._game.threats()
                self._draw()

        self.workers.cancel_group(self, "threats")
        if self._threats is not None:
            self._threats = []
            self.run_worker(seek, group="threats")  # type: ignore[arg-type]

    def _go_to_move(self, number: int) -> None:
        self._travel(lambda: self._game.study().go_to_main(number), "")

    def _with_review(self, use: Callable[[Review], None]) -> None:
        async def work() -> None:
            loop = asyncio.get_running_loop()

            def progress(done: int, total: int) -> None:
                loop.call_soon_threadsafe(
                    self._tell, f"Reviewing the game: {done / max(total, 1):.0%}"
                )

            try:
                review = await self._coach.review(progress)
            except ValueError as error:
                self._tell(f"No review: {describe_error(error)}.", BAD)
            else:
                self._study_views.discard("analysis")  # The coach needs its room.
                self._tell()
                use(review)

        self.run_worker(work(), group="coach", exclusive=True)

    def _complete(self, frame: Frame) -> Frame:
        if "moves" in self.views:
            frame = frame._replace(moves=self._game.moves())
        move = self._coach.verdict() if self.state.studying else None
        if self._threats:
            phantoms = tuple(Placement(threat.color, threat.move) for threat in self._threats)
            return frame._replace(
                scene=frame.scene._replace(phantoms=phantoms, marked=self._threats[0].squares),
                notes=" ".join(threat.brief for threat in self._threats),
            )
        if move is None or self.hand.piece:
            return frame
        scene = frame.scene
        if move.verdict in SIGNS:
            scene = scene._replace(suggestion=Placement(move.color, move.best.move))
            for reason in move.reasons[:1]:
                scene = scene._replace(marked=reason.squares, phantoms=reason.reply[-1:])
        coaching = [("x", "next mistake", "mistake(1)"), ("i", "retry", "retry")]
        return frame._replace(
            scene=scene,
            notes=" ".join(advice(move, scene.board.info)),
            keys=coaching + frame.keys,
            chances=move.played.win_chances,
        )
