"""How records and GTP spell variants, colours, players and results."""

import re

from blokus_fast import _checks
from blokus_fast._safe_text import quote
from blokus_fast.board import Board
from blokus_fast.records._sgf import Properties
from blokus_fast.variants import SCORINGS, STARTS, Color, Variant, as_color, find_variant

# A variant that Pentobi lacks follows the one that it resembles and borrows its name.
GAME_NAMES = {
    "classic": "Blokus",
    "solo": "Blokus",
    "two-player": "Blokus Two-Player",
    "teams": "Blokus Two-Player",
    "three-player": "Blokus Three-Player",
    "duo": "Blokus Duo",
    "junior": "Blokus Junior",
}
_FORMAT = "1"

_FOUR_COLORS = {
    name: color
    for color, names in zip(Color, ("1 BLUE", "2 Y YELLOW", "3 R RED", "4 G GREEN"), strict=True)
    for name in names.split()
}
# Duo's second colour was green when colours were written by name.
_TWO_COLORS = {
    name: color
    for color, names in (
        (Color.BLUE, "B 1 BLUE BLACK PURPLE VIOLET"),
        (Color.YELLOW, "W 2 Y YELLOW GREEN WHITE ORANGE"),
    )
    for name in names.split()
}
COLOR_NAMES = frozenset(_FOUR_COLORS | _TWO_COLORS)


def color_id(board: Board, color: int) -> str:
    """A colour as records and GTP write it: B or W with two colours, and 1 to 4 with four.

    >>> color_id(Board("duo"), Color.YELLOW), color_id(Board(), Color.YELLOW)
    ('W', '2')
    """
    count = len(_checks.instance("board", board, Board).colors)
    return _ids(count)[as_color(color, count)]


def final_score(board: Board) -> str:
    """The result as Pentobi gives it: the margin with two sides, else each colour's points.

    >>> board = Board("duo")
    >>> board.push("e10,f10")
    >>> final_score(board), final_score(Board())
    ('B+2', '0 0 0 0')
    """
    if _checks.instance("board", board, Board).info.sides != 2:
        return " ".join(str(board.info.squares + score) for score in board.scores())
    first, second = board.side_scores()
    return "0" if first == second else f"{'B' if first > second else 'W'}+{abs(first - second)}"


def find_color(info: Variant, name: str) -> Color:
    """The colour with this identifier, in today's form or an old one."""
    color = (_TWO_COLORS if len(info.colors) == 2 else _FOUR_COLORS).get(name.strip().upper())
    if color is None:
        ids = ", ".join(_ids(len(info.colors)))
        raise ValueError(f"{quote(name)} is not a colour in {info.name}, which has {ids}")
    return color


def find_setup_color(info: Variant, name: str) -> Color:
    """As `find_color`, but B and W are the first two colours however many there are."""
    return find_color(info, {"B": "1", "W": "2"}.get(name.strip().upper(), name))


def player_properties(info: Variant) -> list[str]:
    """The property that names each player."""
    return [f"P{name}" for name in _ids(info.players)]


def find_game(name: str) -> str:
    """The variant that a value of GM stands for."""
    words = name.lower().split()
    for variant, game in GAME_NAMES.items():
        if words == game.lower().split():
            return variant
    shown = "Go" if words == ["1"] else quote(name)
    raise ValueError(f"{shown} is another game: only Blokus on a board of squares is supported")


def rule_properties(board: Board) -> Properties:
    """The root properties that state the board's rules."""
    game = GAME_NAMES[board.variant]
    private = {
        name: [value]
        for name, value, usual in (
            ("BFGAME", board.variant, find_game(game)),
            ("BFSCORING", board.scoring, SCORINGS[0]),
            ("BFSTART", board.start, STARTS[0]),
        )
        if value != usual
    }
    return {
        "GM": [game],
        "CA": ["UTF-8"],
        **({"BFFORMAT": [_FORMAT]} if private else {}),
        **private,
    }


def empty_board(
    root: Properties, variant: str | None, scoring: str | None, start: str | None
) -> Board:
    """A board with the rules of a record. The arguments supply what the record leaves unsaid."""

    def stated(name: str, given: str | None) -> str | None:
        value = root[name][0].strip().lower() if name in root else given
        if given and value != given:
            raise ValueError(f"the record is of a game with {quote(value or '')}, not {given}")
        return value

    if stated("BFFORMAT", None) not in (None, _FORMAT):
        raise ValueError("the record needs a newer version of blokus-fast")
    if "GM" not in root and variant is None:
        raise ValueError("no GM property names the game, which in SGF means that it is Go")
    usual = find_game(root["GM"][0]) if "GM" in root else variant or ""
    name = find_variant(stated("BFGAME", variant) or usual).name
    if GAME_NAMES[name] != GAME_NAMES[usual]:
        raise ValueError(f"the record is of a {usual} game, not {name}")
    return Board(
        name,
        scoring=stated("BFSCORING", scoring) or SCORINGS[0],
        start=stated("BFSTART", start) or STARTS[0],
    )


def _ids(count: int) -> str:
    return "BW" if count == 2 else "1234"[:count]


PLAY_PROPERTY = "BFPLAY"
_SEATS = re.compile(r"(?:^| )seats=(\S*)")


def human_players(root: dict[str, list[str]]) -> list[int]:
    """The players whose seats a person has held in a game that was played here."""
    lists = (seats for value in root.get(PLAY_PROPERTY, ()) for seats in _SEATS.findall(value))
    return sorted({p for seats in lists for p, s in enumerate(seats.split(",")) if s == "human"})
