"""Line charts for the review page."""

import math
from collections.abc import Mapping, Sequence

from blokus_fast._drawing import FILLS
from blokus_fast.variants import Color

_WIDTH, _HEIGHT = 300, 140
_LEFT, _RIGHT, _TOP, _BOTTOM = 28, 286, 8, 122
_GRID_LINES = 4
_LETTER_HEIGHT = 8


def chart(
    title: str,
    series: Mapping[Color, Sequence[float]],
    keys: Sequence[int],
    span: tuple[int, int] | None = None,
) -> str:
    """A line for each colour through its value at each step, with the steps in `keys` flagged."""
    last = len(next(iter(series.values()))) - 1
    low, high = span or _round_span([value for values in series.values() for value in values])
    pitch = (_RIGHT - _LEFT) / last

    def x(step: float) -> str:
        return f"{_LEFT + step * pitch:.1f}"

    def y(value: float) -> float:
        return round(_BOTTOM - (value - low) / (high - low) * (_BOTTOM - _TOP), 1)

    parts = []
    for value in range(low, high + 1, (high - low) // _GRID_LINES):
        parts.append(f'<path class="grid" d="M{_LEFT} {y(value)}H{_RIGHT}"/>')
        parts.append(f'<text x="{_LEFT - 4}" y="{y(value) + 3}" text-anchor="end">{value}</text>')
    for step in range(0, last + 1, 10):
        parts.append(f'<text x="{x(step)}" y="{_HEIGHT - 2}" text-anchor="middle">{step}</text>')
    parts += [f'<path class="flag" d="M{x(step)} {_BOTTOM + 1}l3 6h-6z"/>' for step in keys]
    for color, values in series.items():
        points = " ".join(f"{x(step)},{y(value)}" for step, value in enumerate(values))
        parts.append(f'<polyline points="{points}" stroke="{FILLS[color]}"/>')
    # Letters name the lines without relying on hue. Where lines end together they are stacked.
    height = math.inf
    for color in sorted(series, key=lambda color: series[color][-1]):
        height = min(y(series[color][-1]) + 3, height - _LETTER_HEIGHT)
        parts.append(f'<text x="{_RIGHT + 4}" y="{height:.1f}">{color.name[0]}</text>')
    parts += [
        f'<g data-go="{step}"><rect x="{x(step - 0.5)}" width="{pitch:.2f}" height="{_HEIGHT}"/>'
        f'<path class="cursor" d="M{x(step)} {_TOP}V{_BOTTOM}"/></g>'
        for step in range(last + 1)
    ]
    return (
        f'<figure><figcaption>{title}</figcaption><svg viewBox="0 0 {_WIDTH} {_HEIGHT}" '
        f'role="img" aria-label="{title}, move by move">{"".join(parts)}</svg></figure>'
    )


def _round_span(values: Sequence[float]) -> tuple[int, int]:
    """A range around the values whose grid lines fall on multiples of five."""
    low = 5 * math.floor(min(values) / 5)
    step = 5 * max(1, math.ceil((max(values) - low) / (5 * _GRID_LINES)))
    return low, low + step * _GRID_LINES
