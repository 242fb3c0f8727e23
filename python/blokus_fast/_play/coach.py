"""The review of a controller's game, for any view."""

import contextlib
import threading
from collections.abc import Callable

from blokus_fast._play.controller import Controller
from blokus_fast._play.roles import HOST, Role
from blokus_fast._play.trainer import note_faults
from blokus_fast.engine import Engine
from blokus_fast.records import played_nodes
from blokus_fast.reviews import (
    SIGNS,
    Review,
    ReviewedMove,
    choose_players,
    review,
)
from blokus_fast.variants import Color

MOST_REVIEWED_MOVES = 200


class Coach:
    """Keeps a game's review for as long as the real game stays the same."""

    def __init__(self, game: Controller) -> None:
        self._game = game
        self._review: Review | None = None

    async def review(
        self, progress: Callable[[int, int], object] = max, role: Role = HOST
    ) -> Review:
        """The review for a guest's seat, or else for the people. `progress` runs on a thread."""
        self._game.take_review(role)
        player = None if role.seat is None else Color(role.seat)
        record = self._game.record()
        if len(played_nodes(record)) > MOST_REVIEWED_MOVES:
            raise ValueError(f"a review here may have at most {MOST_REVIEWED_MOVES} moves")
        board, known = record.board(), self._review
        same = known and known.game.board().history == board.history
        if known and same and known.for_players == choose_players(record, player):
            return known

        def work(engine: Engine, cancelled: threading.Event) -> Review:
            def go_on(done: int, total: int) -> None:
                if cancelled.is_set():
                    raise InterruptedError
                progress(done, total)

            found = review(record, player=player, engine=engine, progress=go_on)
            with contextlib.suppress(OSError, ValueError):  # Puzzles will say what is wrong.
                note_faults(found)
            return found

        self._review = await self._game.thinker.run(board, work)
        return self._review

    def verdict(self) -> ReviewedMove | None:
        """What the review says about the last move on the board, if it covers that."""
        made = [entry.placement.move for entry in self._game.moves()][: self._number()]
        moves = self._review.moves[: len(made)] if self._review else ()
        return moves[-1] if moves and [move.move for move in moves] == made else None

    def go_to_mistake(self, step: int) -> bool:
        """Study the next error of the review's players, or the previous. False if there is none."""
        found = self._review
        own = [m for m in found.moves if m.player in (found.for_players or ())] if found else []
        ahead = [
            m.number
            for m in own[::step]
            if m.verdict in SIGNS and (m.number - self._number()) * step > 0
        ]
        return bool(ahead) and self._game.study().go_to_main(ahead[0])

    def _number(self) -> int:
        return next((n for n, entry in enumerate(self._game.moves(), 1) if entry.current), 0)
