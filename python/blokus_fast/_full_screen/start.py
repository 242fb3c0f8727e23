"""The start screen: a new game's variant, seats, level and rules, or a saved game."""

from collections.abc import Sequence
from pathlib import Path
from typing import ClassVar, NamedTuple

from rich.segment import Segment
from textual import events
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.message import Message
from textual.screen import Screen
from textual.widget import Widget
from textual.widgets import Button, Static

from blokus_fast import _phrases
from blokus_fast._full_screen.canvas import Canvas, Row
from blokus_fast._full_screen.dialogs import AskDialog
from blokus_fast._full_screen.library import LibraryScreen
from blokus_fast._full_screen.palette import Palette, style
from blokus_fast._full_screen.practice import PracticeScreen
from blokus_fast._phrases import ABOUT
from blokus_fast._play import (
    Controller,
    Practice,
    Profile,
    SavedGame,
    Seat,
    Thinker,
    Trainer,
    all_profiles,
    open_game,
    profile_named,
    rating_in,
    saved_games,
    typed_path,
    usual_level,
)
from blokus_fast._safe_text import describe_error, printable
from blokus_fast.levels import LEVELS, Limits
from blokus_fast.records import Game
from blokus_fast.variants import SCORINGS, STARTS, VARIANTS, Color

_MOST_OFFERED = 9
_LOGO = (
    ("█▀▄", "█▀▄", "▀▀ "),
    ("█  ", "█  ", "▀▀▀"),
    ("█▀█", "█ █", "▀▀▀"),
    ("█ █", "█▀▄", "▀ ▀"),
    ("█ █", "█ █", "▀▀▀"),
    ("█▀▀", "▀▀█", "▀▀▀"),
)


class Choice(Widget, can_focus=True):
    """One row that steps through its options by arrow keys or clicks."""

    DEFAULT_CSS = """
    Choice { height: 1; }
    Choice:focus { text-style: bold reverse; }
    """
    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [("left", "step(-1)"), ("right,space", "step(1)")]
    _TITLE_WIDTH = 15

    class Changed(Message):
        """The option or the focus has changed."""

    def __init__(self, name: str, options: Sequence[str], index: int = 0) -> None:
        super().__init__(id=name)
        self.title = name.title()
        self.options = options
        self.index = index

    @property
    def value(self) -> str:
        """The chosen option."""
        return self.options[self.index]

    def render(self) -> Content:
        title = f" {self.title}".ljust(self._TITLE_WIDTH)
        return Content(f"{title}◀ {self.value:^{max(1, self.size.width - len(title) - 5)}} ▶")

    def action_step(self, step: int) -> None:
        self.index = (self.index + step) % len(self.options)
        self.refresh()
        self.post_message(self.Changed())

    def on_click(self, event: events.Click) -> None:
        if event.x >= self._TITLE_WIDTH - 1:
            self.action_step(-1 if event.x < self._TITLE_WIDTH + 4 else 1)

    def on_focus(self) -> None:
        self.post_message(self.Changed())


class Chosen(NamedTuple):
    """A game to show, and whether its review is to open."""

    game: Controller
    reviewing: bool = False


class StartScreen(Screen[Chosen]):
    """Ends with the game that the user chose. `previous` supplies the first choices."""

    DEFAULT_CSS = """
    StartScreen { align: center middle; }
    StartScreen > Vertical { width: 60; height: auto; }
    StartScreen #logo { height: 4; }
    StartScreen .box { height: auto; border: round $secondary; border-title-color: $foreground; }
    StartScreen .box:focus-within { border: round $accent; }
    StartScreen Horizontal { height: 1; align: center middle; }
    StartScreen Button { margin: 0 1; min-width: 8; }
    StartScreen Button:focus { text-style: bold reverse; }
    StartScreen #about, StartScreen #keys { height: 1; color: $text-muted; text-align: center; }
    """
    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [
        ("up", "app.focus_previous"),
        ("down", "app.focus_next"),
        ("enter", "go"),
        ("o", "open"),
        ("g", "games"),
        ("z", "puzzles"),
        ("p", "profile"),
        ("escape", "back"),
        ("q", "app.quit"),
    ]

    class Switched(Message):
        """Somebody else wants to play."""

        def __init__(self, profile: Profile) -> None:
            super().__init__()
            self.profile = profile

    def __init__(
        self, palette: Palette, thinker: Thinker, previous: Controller | None, profile: Profile
    ) -> None:
        super().__init__()
        self._profile = profile
        self._palette = palette
        self._thinker = thinker
        self._previous = previous
        self._games = saved_games(profile)
        self._unfinished = [game for game in self._games if game.resumable][:_MOST_OFFERED]

        def choice(name: str, options: Sequence[str], first: object) -> Choice:
            return Choice(name, options, options.index(str(first)) if first else 0)

        last = next((game for game in self._games if game.levels), None)
        rules = previous.snapshot().board if previous else last
        humans = last.humans if last else [0]
        if previous:
            humans = [p for p, seat in enumerate(previous.snapshot().seats) if seat.human]
        self._variant = choice("game", list(VARIANTS), rules and rules.variant)
        self._seats = [
            Choice(f"seat{player}", ("engine", "human"), player in humans)
            for player in range(len(Color))
        ]
        level = previous.limits.level if previous else None
        self._level_for = self._variant.value
        self._level = Choice("level", list(map(str, LEVELS)), self._level_index(level))
        self._scoring = choice("scoring", SCORINGS, rules and rules.scoring)
        self._start = choice("start", STARTS, rules and rules.start)
        self._resume = Choice("resume", [game.description for game in self._unfinished])

    def _level_index(self, level: float | None) -> int:
        """Of the nearest level on the menu; by default, to the user's usual one."""
        wanted = usual_level(self._level_for, self._games) if level is None else level
        return LEVELS.index(min(LEVELS, key=lambda offered: abs(offered - wanted)))

    def compose(self) -> ComposeResult:
        with Vertical():
            yield Canvas("logo")
            if self._unfinished:
                with Vertical(classes="box") as box:
                    box.border_title = "Unfinished games"
                    yield self._resume
                    yield Horizontal(Button("Resume", id="go-on", compact=True))
            with Vertical(classes="box") as box:
                box.border_title = Content(printable(f"New game for {self._profile.name}"))
                yield from (self._variant, *self._seats, self._level, self._scoring, self._start)
                yield Static()
                yield Horizontal(
                    Button("Play", "primary", id="play", compact=True),
                    Button("Open a file", id="open", compact=True),
                    Button("Games", id="games", compact=True),
                    Button("Puzzles", id="puzzles", compact=True),
                    Button("Profile", id="profile", compact=True),
                )
            yield Static(id="about", markup=False)
            yield Static("Enter plays · o open · g games · z puzzles · p profile", id="keys")

    def on_mount(self) -> None:
        colors = [self._palette.pieces[index % len(Color)] for index in range(len(_LOGO))]
        rows: list[Row] = [
            [Segment(" " * 18, style())]
            + [Segment(f"{part} ", style(c)) for part, c in zip(parts, colors, strict=True)]
            for parts in zip(*_LOGO, strict=True)
        ]
        self.query_one(Canvas).show(rows)
        (self._resume if self._unfinished and not self._previous else self._variant).focus()
        self.on_choice_changed()

    def on_choice_changed(self) -> None:
        variant = VARIANTS[self._variant.value]
        if self._level_for != variant.name:
            self._level_for = variant.name
            self._level.index = self._level_index(None)
            self._level.refresh()
        for player, seat in enumerate(self._seats):
            seat.visible = player < variant.players
            if seat.visible:
                seat.title = _phrases.player_name(variant, player)
                seat.refresh()
        focused = self.focused if isinstance(self.focused, Choice) else self._variant
        about = ABOUT.get(focused.value, ABOUT[variant.name])
        if focused is self._level:
            about = str(rating_in(variant.name, self._games))
        elif focused is self._resume:
            about = f"{_phrases.count(len(self._unfinished), 'game')} to go on with."
        self.query_one("#about", Static).update(about)

    def on_button_pressed(self, event: Button.Pressed) -> None:
        actions = {"go-on": self._go_on, "play": self._play, "open": self.action_open}
        actions |= {"games": self.action_games, "puzzles": self.action_puzzles}
        actions |= {"profile": self.action_profile}
        actions[event.button.id or ""]()

    def action_go(self) -> None:
        (self._go_on if self.focused is self._resume else self._play)()

    def action_back(self) -> None:
        if self._previous:
            self._finish(self._previous)

    def action_open(self) -> None:
        opened: list[Controller] = []
        dialog = AskDialog(
            "Open a saved game",
            lambda name: opened.append(self._open(typed_path(name))),
            "game.blksgf",
        )
        self.app.push_screen(dialog, lambda _: self._finish(opened[0]) if opened else None)

    def action_profile(self) -> None:
        found: list[Profile] = []
        names = [profile.name for profile in all_profiles()]
        dialog = AskDialog(
            "Who is playing? A new name makes a profile",
            lambda name: found.append(profile_named(name)),
            self._profile.name,
            known=names,
        )

        def switch(_: None) -> None:
            if found:
                self.app.post_message(self.Switched(found[0]))

        self.app.push_screen(dialog, switch)

    def action_games(self) -> None:
        self.app.push_screen(
            LibraryScreen(self._games), lambda chosen: self._take(*chosen) if chosen else None
        )

    def action_puzzles(self) -> None:
        async def find() -> None:
            self.query_one("#about", Static).update("Looking for puzzles...")
            try:
                practice = Practice(self._thinker, Trainer(self._profile, self._variant.value))
                await practice.next()
            except (OSError, ValueError) as error:
                self.notify(describe_error(error), severity="error", markup=False)
            else:
                self.app.push_screen(PracticeScreen(practice, self._palette))
            self.on_choice_changed()

        self.run_worker(find(), exclusive=True)

    def _play(self) -> None:
        game = Game(self._variant.value, scoring=self._scoring.value, start=self._start.value)
        choices = self._seats[: VARIANTS[game.variant].players]
        seats = tuple(Seat(choice.value == "human") for choice in choices)
        limits = Limits(level=LEVELS[self._level.index])
        self._finish(
            open_game(game, self._thinker, seats=seats, limits=limits, profile=self._profile)
        )

    def _go_on(self) -> None:
        self._take(self._unfinished[self._resume.index], reviewing=False)

    def _take(self, saved: SavedGame, reviewing: bool) -> None:
        try:
            self._finish(self._open(saved.path), reviewing)
        except (OSError, ValueError) as error:
            self.notify(describe_error(error), severity="error", markup=False)

    def _open(self, path: Path) -> Controller:
        return open_game(Game.load(path), self._thinker, purpose="look", profile=self._profile)

    def _finish(self, game: Controller, reviewing: bool = False) -> None:
        if self.is_active:
            self.dismiss(Chosen(game, reviewing))
