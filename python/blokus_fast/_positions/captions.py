"""What the words around a diagram say about its game."""

import re
from typing import NamedTuple

from blokus_fast._core import ALL_PLACED_BONUS, MONOMINO_LAST_BONUS
from blokus_fast._positions.color_words import ANY_COLOR, COLOR_WORDS
from blokus_fast._positions.setup import Squares
from blokus_fast._safe_text import quote
from blokus_fast.move import parse_square
from blokus_fast.variants import VARIANTS, Color

PENTOBI_SYMBOLS = "XO#@"

_TO_MOVE = "to (?:move|play|go)"
_TURN = re.compile(
    rf"\b({ANY_COLOR})(?: (?:is )?{_TO_MOVE}|\Ws (?:turn|move|go)| (?:is|moves|plays) next)\b"
    rf"|\b(?:turn|next|{_TO_MOVE}):? ({ANY_COLOR})\b"
)
_ABOUT_THE_TURN = re.compile(rf"\b(?:turn|next|{_TO_MOVE})\b")
_COLOR = re.compile(rf"\b(?:{ANY_COLOR})\b")
# A variant counts only where it heads a line about the rules, and never as a word in a title.
_VARIANT = re.compile(
    rf"(?:blokus |variant: |game: )?({'|'.join(VARIANTS)})"
    rf"(?:[ ,;]*$|, (?:move [0-9]|game over|\w+ scoring|(?:{ANY_COLOR})\b))"
)
_BASIC = re.compile(r"(?:^|, )basic scoring(?:$|[,;.])")
_MOVE = re.compile(r"\b[a-t][0-9]{1,2}(?:, ?[a-t][0-9]{1,2})++\b")
# Pentobi heads each colour's pieces with its name, symbol and points, and marks the one to move.
_PENTOBI = re.compile(r"(\([0-9]{1,3}\) |\*)?\b([a-z]++)\(([xo#@])\): ([0-9]{1,3})")
_MOST_BONUS = ALL_PLACED_BONUS + MONOMINO_LAST_BONUS
_OUR_BONUS = re.compile(rf"({'|'.join(map(str, Color))}) {_MOST_BONUS} all placed")


class Captions(NamedTuple):
    """None where they do not say."""

    variant: str | None
    scoring: str
    turn: Color | None
    single_last: list[Color]


def read_captions(lines: dict[int, str], size: int, squares: Squares) -> Captions:
    """What these numbered lines say. A turn or move that they leave unclear raises ValueError."""
    variant, scoring, turns, single_last = None, "advanced", set(), []
    for number, original in lines.items():
        line = " ".join(original.lower().split())
        named = [COLOR_WORDS[first or second] for first, second in _TURN.findall(line)]
        turns.update(named)
        if not named and _ABOUT_THE_TURN.search(line) and _COLOR.search(line):
            cause = f"{quote(original.strip())} leaves unclear whose turn it is"
            raise ValueError(f"line {number}: {cause}: write, for example, 'yellow to move'")
        for move in _MOVE.findall(line):
            if any(parse_square(name) not in squares for name in move.split(",")):
                raise ValueError(f"line {number}: {quote(move)} is not drawn: add it to the board")
        if (heading := _VARIANT.match(line)) and VARIANTS[heading[1]].size == size:
            variant = heading[1]
        if _BASIC.search(line):
            scoring = "basic"
        if bonus := _OUR_BONUS.fullmatch(line):
            single_last.append(COLOR_WORDS[bonus[1]])
        for to_move, name, symbol, points in _PENTOBI.findall(line):
            color = Color(PENTOBI_SYMBOLS.index(symbol.upper()))
            turns.update([color] if to_move else [])
            if (name, symbol) == ("green", "x"):
                variant = "junior"
            if int(points) == VARIANTS["classic"].squares + _MOST_BONUS:
                single_last.append(color)
    if len(turns) > 1:
        raise ValueError(f"the captions give the turn to {' and '.join(map(str, sorted(turns)))}")
    return Captions(variant, scoring, next(iter(turns), None), single_last)
