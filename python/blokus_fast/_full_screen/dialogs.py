"""Boxes that open over a screen."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Vertical, VerticalScroll
from textual.screen import ModalScreen
from textual.suggester import SuggestFromList
from textual.widgets import Input, Static, TextArea

from blokus_fast._safe_text import describe_error, printable


class _Dialog(ModalScreen[None]):
    DEFAULT_CSS = """
    _Dialog { align: center middle; }
    _Dialog > Vertical {
        width: 76; height: auto; max-height: 100%; overflow-y: auto;
        padding: 0 1; border: round $accent; background: $background;
    }
    _Dialog VerticalScroll { height: auto; max-height: 100%; }
    _Dialog TextArea { height: 8; }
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


class AskDialog(_Dialog):
    """Asks for one line until `use` takes one without raising OSError or ValueError."""

    def __init__(
        self, question: str, use: Callable[[str], None], usual: str = "", known: Sequence[str] = ()
    ) -> None:
        super().__init__()
        self._known = [printable(answer) for answer in known]
        self._question = question
        self._usual = usual
        self._use = use

    def compose(self) -> ComposeResult:
        with Vertical() as box:
            box.border_title, box.border_subtitle = self._question, "Esc cancels"
            if self._known:
                yield Static(", ".join(self._known), markup=False)
            suggester = SuggestFromList(self._known, case_sensitive=False)
            yield Input(placeholder=self._usual, suggester=suggester)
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


class ConfirmDialog(_Dialog):
    """Does something if the user presses y."""

    BINDINGS: ClassVar[list[BindingType]] = [("y", "yes"), ("n", "dismiss")]

    def __init__(self, question: str, act: Callable[[], None]) -> None:
        super().__init__()
        self._question = question
        self._act = act

    def compose(self) -> ComposeResult:
        with Vertical() as box:
            box.border_subtitle = "y yes · n no"
            yield Static(self._question, markup=False)

    def action_yes(self) -> None:
        if self.is_active:
            self.dismiss()
            self._act()


class CommentDialog(_Dialog):
    """Edits a comment of several lines."""

    BINDINGS: ClassVar[list[BindingType]] = [("ctrl+s", "keep")]

    def __init__(self, text: str, keep: Callable[[str], None]) -> None:
        super().__init__()
        self._text = "\n".join(printable(line.expandtabs()) for line in text.splitlines())
        self._keep = keep

    def compose(self) -> ComposeResult:
        with Vertical() as box:
            box.border_title, box.border_subtitle = "Comment", "Ctrl+S keeps it · Esc cancels"
            yield TextArea(self._text)

    def action_keep(self) -> None:
        if (text := self.query_one(TextArea).text) != self._text:
            self._keep(text)
        self.dismiss()


class ReviewDialog(_Dialog):
    """The overview of a review."""

    WIDTH = 70
    BINDINGS: ClassVar[list[BindingType]] = [("enter", "dismiss"), ("i", "retry")]

    def __init__(self, text: str, retry: Callable[[], None]) -> None:
        super().__init__()
        self._text = text
        self._retry = retry

    def compose(self) -> ComposeResult:
        with Vertical() as box:
            box.border_title = "Review"
            box.border_subtitle = "Enter shows the board · i retries my mistakes · arrows scroll"
            yield VerticalScroll(Static(self._text, markup=False))

    def action_retry(self) -> None:
        self.dismiss()
        self._retry()
