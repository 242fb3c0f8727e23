"""The full-screen application: the start screen, then a game."""

import os
from typing import ClassVar

from textual.app import App
from textual.binding import Binding, BindingType
from textual.theme import Theme

from blokus_fast._full_screen import palette
from blokus_fast._full_screen.game import GameScreen
from blokus_fast._full_screen.start import Chosen, StartScreen
from blokus_fast._play import FIRST, Controller, Profile, Thinker

_THEME = Theme(
    "blokus",
    primary="#0087ff",
    secondary="#585858",
    accent=palette.ACCENT,
    error=palette.BAD,
    foreground=palette.TEXT,
    background=palette.BACKGROUND,
    surface="#3a3a3a",
)


class BlokusApp(App[None]):
    """Shows `game`, or asks for one. An engine's move takes at least `pace` seconds."""

    TITLE = "Blokus"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "quit", priority=True)]

    def __init__(
        self,
        game: Controller | None,
        thinker: Thinker,
        *,
        profile: Profile = FIRST,
        letters: bool = False,
        pace: float = 0.3,
    ) -> None:
        if os.environ.get("NO_COLOR") == "":
            del os.environ["NO_COLOR"]  # It means nothing when empty, but Textual would obey it.
        no_color = "NO_COLOR" in os.environ
        # Without `ansi_color`, Textual answers NO_COLOR with greys, which are still colours.
        super().__init__(ansi_color=no_color)
        self.game = game
        self.games = [game] if game else []
        """All that have been open."""
        self.palette = palette.choose_palette(self.console.color_system, no_color=no_color)
        self._thinker = thinker
        self._profile = profile
        self._views = {"letters"} if letters else set()
        self._pace = pace

    def on_mount(self) -> None:
        self.register_theme(_THEME)
        self.theme = _THEME.name
        if self.game:
            self._show(Chosen(self.game))
        else:
            self._ask()

    async def action_new_game(self) -> None:
        if isinstance(self.screen, GameScreen):
            await self.pop_screen()
            self._ask()

    def on_start_screen_switched(self, event: StartScreen.Switched) -> None:
        if isinstance(self.screen, StartScreen):
            self._profile = event.profile
            self.pop_screen()
            self._ask()

    def _ask(self) -> None:
        screen = StartScreen(self.palette, self._thinker, self.game, self._profile)
        self.push_screen(screen, self._show)

    def _show(self, chosen: Chosen | None) -> None:
        if chosen:
            self.game, reviewing = chosen
            self.games += [self.game] * (self.game not in self.games)
            self.push_screen(
                GameScreen(self.game, self.palette, self._views, self._pace, reviewing=reviewing)
            )
