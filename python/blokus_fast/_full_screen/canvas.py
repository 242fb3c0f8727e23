"""A widget that shows rows of styled text, and repaints only the rows that change."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.segment import Segment
from textual import events
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from blokus_fast._full_screen.palette import BACKGROUND, style

Row = list[Segment]


class Target(NamedTuple):
    """An area that runs one of the screen's actions when clicked."""

    region: Region
    action: str


class Canvas(Widget):
    """Text is never read as markup here, and small repaints keep a slow link responsive."""

    ALLOW_SELECT = False

    def __init__(self, name: str, background: str = BACKGROUND) -> None:
        super().__init__(id=name)
        self.targets: Sequence[Target] = ()
        self._lines: Sequence[Row] = ()
        self._blank = style(on=background)

    def show(self, rows: Sequence[Row], targets: Sequence[Target] = ()) -> None:
        """Replace the content."""
        old, self._lines, self.targets = self._lines, rows, targets
        changed = [
            Region(0, y, self.size.width, 1)
            for y in range(max(len(old), len(rows)))
            if old[y : y + 1] != rows[y : y + 1]
        ]
        if changed:
            self.refresh(*changed)

    def render_line(self, y: int) -> Strip:
        row = self._lines[y] if y < len(self._lines) else []
        return Strip(row).simplify().adjust_cell_length(self.size.width, self._blank)

    async def on_click(self, event: events.Click) -> None:
        for target in self.targets:
            if event.button == 1 and target.region.contains(event.x, event.y):
                await self.app.run_action(target.action, self.screen)
                return


def width_of(row: Row) -> int:
    """How many columns a row takes."""
    return Segment.get_line_length(row)


def spread(left: Row, right: Row, width: int) -> Row:
    """Two rows at opposite ends of one; the left is cut short if they do not fit."""
    room = max(0, width - width_of(right) - 1)
    return [*Segment.adjust_line_length(left, room, style()), Segment(" ", style()), *right]
