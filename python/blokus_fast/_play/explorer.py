"""The openings of a profile's games and of some records, for a view that asks again and again."""

from __future__ import annotations

import threading
from collections.abc import Sequence
from typing import TYPE_CHECKING

from blokus_fast._play.library import played_games, saved_games
from blokus_fast._play.profiles import Profile

if TYPE_CHECKING:
    from blokus_fast.openings import OpeningTree


class Explorer:
    """Reads the records once, and the games again when one has changed. It blocks meanwhile."""

    def __init__(self, files: Sequence[str] = ()) -> None:
        self._files = files
        self._collections: dict[str, OpeningTree] = {}
        self._latest: tuple[object, OpeningTree] | None = None
        self._lock = threading.Lock()

    def tree(self, profile: Profile, variant: str) -> OpeningTree:
        """All of them as one tree."""
        from blokus_fast.openings import explore  # It needs numpy, which no game should wait for.

        games = (game for game in saved_games(profile) if game.humans and game.variant == variant)
        stamp = variant, {(game.file, game.move_number, game.result) for game in games}
        with self._lock:
            if variant not in self._collections:
                self._collections[variant] = explore(self._files, variant)
            if not self._latest or self._latest[0] != stamp:
                own = played_games(profile, variant)
                self._latest = stamp, explore([self._collections[variant], *own], variant)
            return self._latest[1]
