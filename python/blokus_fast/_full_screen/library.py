"""The list of past games, with the user's ratings."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.content import Content
from textual.screen import Screen
from textual.widgets import Input, OptionList, Static

from blokus_fast._drawing import sparkline
from blokus_fast._play import SavedGame, matching, rating_in
from blokus_fast._safe_text import printable
from blokus_fast.variants import VARIANTS

_MOST_LISTED = 200


class LibraryScreen(Screen[tuple[SavedGame, bool]]):
    """Ends with a game, and whether it is to be reviewed."""

    DEFAULT_CSS = """
    LibraryScreen { padding: 0 1; }
    LibraryScreen OptionList { height: 1fr; text-wrap: nowrap; text-overflow: ellipsis; }
    LibraryScreen #keys { height: 1; color: $text-muted; text-align: center; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        ("up", "move(-1)"),
        ("down", "move(1)"),
        ("ctrl+r", "choose(True)"),
        ("escape", "dismiss"),
    ]

    def __init__(self, games: list[SavedGame]) -> None:
        super().__init__()
        self._games = games
        self._shown: list[SavedGame] = []
        self._list = OptionList()

    def compose(self) -> ComposeResult:
        for rating in (rating_in(variant, self._games) for variant in VARIANTS):
            if rating.history:
                yield Static(f"{rating.variant}: {rating} {sparkline(rating.history, 60)}")
        yield Input(placeholder="Filter by variant, name, date or result")
        yield self._list
        yield Static("Enter opens · Ctrl+R reviews · Esc goes back", id="keys")

    def on_mount(self) -> None:
        self._filter("")

    def on_input_changed(self, event: Input.Changed) -> None:
        self._filter(event.value)

    def on_input_submitted(self) -> None:
        self.action_choose(review=False)

    def on_option_list_option_selected(self) -> None:
        self.action_choose(review=False)

    def action_move(self, step: int) -> None:
        (self._list.action_cursor_down if step > 0 else self._list.action_cursor_up)()

    def action_choose(self, review: bool) -> None:
        if self._list.highlighted is not None and self.is_active:
            self.dismiss((self._shown[self._list.highlighted], review))

    def _filter(self, words: str) -> None:
        self._shown = matching(self._games, words)[:_MOST_LISTED]
        self._list.clear_options()
        self._list.add_options(Content(printable(g.line)) for g in self._shown)
        self._list.highlighted = 0 if self._shown else None
