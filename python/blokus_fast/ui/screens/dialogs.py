"""Boxes that open over a screen."""

from collections.abc import Callable
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Vertical
from textual.screen import ModalScreen
from textual.widgets import Input, Static

from blokus_fast._basics.text import describe_error


class _Dialog(ModalScreen[None]):
    DEFAULT_CSS = """
    _Dialog { align: center middle; }
    _Dialog > Vertical {
        width: 76; height: auto; max-height: 100%; overflow-y: auto;
        padding: 0 1; border: round $accent; background: $background;
    }
    _Dialog #problem { color: $error; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [("escape", "dismiss")]


class HelpDialog(_Dialog):
    """Text in Textual's markup, closed by any key or click."""

    def __init__(self, markup: str) -> None:
        super().__init__()
        self._markup = markup

    def compose(self) -> ComposeResult:
        with Vertical() as box:
            box.border_title, box.border_subtitle = "Help", "any key closes"
            yield Static(self._markup)

    def on_key(self, event: events.Key) -> None:
        event.stop()
        self.on_click()

    def on_click(self) -> None:
        if self.is_active:
            self.dismiss()


class FileDialog(_Dialog):
    """Asks for a file name until `use` takes one without raising OSError or ValueError."""

    def __init__(self, question: str, use: Callable[[str], None]) -> None:
        super().__init__()
        self._question = question
        self._use = use

    def compose(self) -> ComposeResult:
        with Vertical() as box:
            box.border_title, box.border_subtitle = self._question, "Esc cancels"
            yield Input(placeholder="game.blksgf")
            yield Static(id="problem", markup=False)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        if not self.is_active:
            return
        try:
            self._use(event.value.strip() or event.input.placeholder)
        except (OSError, ValueError) as error:
            self.query_one("#problem", Static).update(describe_error(error))
        else:
            self.dismiss()
