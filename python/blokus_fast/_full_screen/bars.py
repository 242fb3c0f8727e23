"""The one-row parts of the game screen: the evaluation bar and the keys."""

from collections.abc import Sequence

from rich.segment import Segment
from textual.geometry import Region

from blokus_fast._full_screen.canvas import Row, Target, width_of
from blokus_fast._full_screen.palette import ACCENT, BAR, BLACK, TEXT, Palette, style
from blokus_fast.variants import LETTERS, Variant, side_colors


def evaluation_bar(variant: Variant, chances: Sequence[float], palette: Palette, width: int) -> Row:
    """Each side's chance of winning, as its share of a bar."""
    row: Row = []
    total = sum(chances) or 1.0
    for side, chance in enumerate(chances):
        length = round(width * sum(chances[: side + 1]) / total) - width_of(row)
        colors = side_colors(variant)[side]
        letters = "".join(LETTERS[color] for color in colors)
        labels = (f"{letters} {chance:.0%}", letters, "")
        label = next(text for text in labels if len(text) <= length).center(length)
        look = style(BLACK, palette.pieces[colors[0]], reverse=palette.mono and side % 2 == 0)
        row.append(Segment(label, look))
    return row


def key_bar(keys: Sequence[tuple[str, str, str]], width: int) -> tuple[Row, list[Target]]:
    """Clickable (key, label, action) entries. The last two always show; others as they fit."""
    shown = list(keys)
    while len(shown) > 2 and sum(len(key) + len(label) + 3 for key, label, _ in shown) > width:
        del shown[-3]
    row: Row = []
    targets = []
    for key, label, action in shown:
        entry = [
            Segment(f" {key}", style(ACCENT, BAR, bold=True)),
            Segment(f" {label} ", style(TEXT, BAR)),
        ]
        targets.append(Target(Region(width_of(row), 0, width_of(entry), 1), action))
        row += entry
    return row, targets
