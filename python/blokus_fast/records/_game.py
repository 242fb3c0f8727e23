"""A whole game record."""

from __future__ import annotations

import contextlib
import os
from collections.abc import Iterable, Iterator
from typing import Any

from blokus_fast import _checks
from blokus_fast._files import read_file, set_aside
from blokus_fast._safe_text import printable
from blokus_fast.board import Board
from blokus_fast.records import _charsets, _replay, _sgf
from blokus_fast.records._conventions import (
    color_id,
    final_score,
    player_properties,
    rule_properties,
)
from blokus_fast.records._errors import RecordError
from blokus_fast.records._merging import covers
from blokus_fast.records._node import (
    GameNode,
    add_node,
    empty_board_of,
    new_node,
    set_text,
)
from blokus_fast.records._reader import Place, Reader
from blokus_fast.records._saving import Origin, write_game
from blokus_fast.variants import SCORINGS, STARTS, find_variant

_Path = str | os.PathLike[str]


# What `save` last wrote to each of the latest files: replacing that loses nobody else's work.
_WRITTEN: dict[str, int] = {}
_MOST_REMEMBERED = 1000


class Game:
    """A tree of moves with comments and game information, as a .blksgf file holds it.

    >>> game = Game("duo")
    >>> game.players = ["Blue", "Yellow"]
    >>> node = game.root.add_variation("e10,f10")
    >>> print(game.dumps(), end="")
    (
    ;GM[Blokus Duo]CA[UTF-8]PB[Blue]PW[Yellow]
    ;B[e10,f10]
    )
    """

    _origin: Origin | None = None
    _place: Place | None = None

    def __init__(
        self, variant: str = "classic", *, scoring: str = "advanced", start: str = "own-corner"
    ) -> None:
        empty = Board(variant, scoring=scoring, start=start)
        self._root = new_node(empty, None, rule_properties(empty))

    @classmethod
    def from_board(cls, board: Board) -> Game:
        """The record of a board's setup and moves, with the result if the game is over."""
        _checks.instance("board", board, Board)
        game = cls(board.variant, scoring=board.scoring, start=board.start)
        node = game.root
        for color, move in board.setup:
            node.properties.setdefault(f"A{color_id(board, color)}", []).append(str(move))
        first_turn = board.root().turn
        if board.setup or first_turn != board.colors[0]:
            node.properties["PL"] = [color_id(board, first_turn)]
        replay = node.board()
        for color, move in board.history:
            # A move that waived the rules would make the file unreadable, so it becomes setup.
            prefix = "A" if replay.why_illegal(move, color) else ""
            node = add_node(node, {prefix + color_id(board, color): [str(move)]})
            replay = _replay.apply(replay, node.properties)
        if board.is_game_over():
            game.result = final_score(board)
        elif replay.turn != board.turn:
            add_node(node, {"PL": [color_id(board, board.turn)]})
        return game

    # Reading.

    @classmethod
    def load(
        cls,
        path: _Path,
        *,
        variant: str | None = None,
        scoring: str | None = None,
        start: str | None = None,
    ) -> Game:
        """The first game in a file. Raises `RecordError` if it is damaged or breaks the rules.

        The keywords supply rules that the record does not state, and must agree with the rest.
        """
        data = read_file(path)
        with _refusals(path):
            game = cls.loads(data, variant=variant, scoring=scoring, start=start)
        note_origin(game, path, data)
        return game

    @classmethod
    def loads(
        cls,
        data: str | bytes,
        *,
        variant: str | None = None,
        scoring: str | None = None,
        start: str | None = None,
    ) -> Game:
        """As `load`, from a record's text or bytes."""
        rules = (
            None if variant is None else find_variant(variant).name,
            None if scoring is None else _checks.choice("scoring", scoring, SCORINGS),
            None if start is None else _checks.choice("start", start, STARTS),
        )
        with _refusals():
            first = Reader(_charsets.decode(data), *rules).read()
        assert first
        return cls._as_read(*first)

    @classmethod
    def load_all(cls, path: _Path) -> list[Game]:
        """Every game in a file."""
        data = read_file(path)
        with _refusals(path):
            games = cls.loads_all(data)
        real = os.path.realpath(path)
        for game in games:
            game._origin = Origin(real, data, game._place)
        return games

    @classmethod
    def loads_all(cls, data: str | bytes) -> list[Game]:
        """Every game in a record's text or bytes."""
        with _refusals():
            reader = Reader(_charsets.decode(data), None, None, None)
            return [cls._as_read(*found) for found in iter(reader.read, None)]

    # Writing.

    def dumps(self) -> str:
        """The record as text."""
        return _sgf.write_tree(self._root)

    def save(self, path: _Path) -> None:
        """Write the record as UTF-8, all at once or not at all.

        Saved over the file that it came from, it leaves the notes and other games there. Any other
        record at `path` is first set aside as `NAME.~1~`, unless this program wrote it.
        """
        own = self._origin if self._origin and self._origin.is_at(path) else None
        origin = _write(own or Origin(os.fspath(path)), self.dumps(), [self])
        self._origin = origin if own else self._origin

    @staticmethod
    def save_all(path: _Path, games: Iterable[Game]) -> None:
        """Write several games to one file, with the same care as `save`."""
        games = list(games)
        text = "".join(_checks.instance("each game", game, Game).dumps() for game in games)
        if not text:
            raise ValueError("there are no games to save")
        read = (game._origin.data for game in games if game._origin and game._origin.is_at(path))
        _write(Origin(os.fspath(path), next(read, b"")), text, games)

    # The tree.

    @property
    def root(self) -> GameNode:
        """The first node, which holds the game information and any setup."""
        return self._root

    def mainline(self) -> Iterator[GameNode]:
        """The nodes of the main line, after the root."""
        return self._root.mainline()

    def end(self) -> GameNode:
        """The last node of the main line."""
        return self._root.end()

    def board(self, move_number: int | None = None) -> Board:
        """The position at the end of the main line, or before the move with this number."""
        if move_number is None:
            return self.end().board()
        node = move_node(self, move_number)
        return _before_last_move(node.board()) if node else self.end().board()

    # Game information.

    @property
    def variant(self) -> str:
        """The name of the variant."""
        return empty_board_of(self._root).variant

    @property
    def players(self) -> list[str]:
        """A name for each player, empty if unknown. Assign a whole list to change them."""
        return [self._text(name) for name in player_properties(empty_board_of(self._root).info)]

    @players.setter
    def players(self, players: Iterable[str]) -> None:
        if isinstance(players, str):
            raise TypeError("players must be a list of names, not one string")
        names = [_checks.instance("a player's name", name, str) for name in players]
        properties = player_properties(empty_board_of(self._root).info)
        if len(names) != len(properties):
            raise ValueError(f"{self.variant} has {len(properties)} players, not {len(names)}")
        for key, name in zip(properties, names, strict=True):
            set_text(self._root, key, name)

    @property
    def result(self) -> str:
        """The result that the record states, such as `B+4`; empty if it states none."""
        return self._text("RE")

    @result.setter
    def result(self, text: str) -> None:
        set_text(self._root, "RE", _checks.instance("result", text, str))

    # Python's protocols.

    def __eq__(self, other: object) -> bool:
        """Games are equal when they would be saved alike."""
        return self.dumps() == other.dumps() if isinstance(other, Game) else NotImplemented

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self).loads, (self.dumps(),)

    def __repr__(self) -> str:
        return f"<Game {self.variant}, {len(played_nodes(self))} moves>"

    def __str__(self) -> str:
        return self.dumps()

    def _text(self, name: str) -> str:
        return " ".join(self._root.properties.get(name, ()))

    @classmethod
    def _as_read(cls, root: GameNode, place: Place) -> Game:
        game = object.__new__(cls)
        game._root, game._place = root, place
        return game


def played_nodes(game: Game) -> list[GameNode]:
    """The nodes of the main line that hold a move."""
    return [node for node in (game.root, *game.mainline()) if node.move]


def positions(game: Game) -> Iterator[tuple[GameNode, Board, Board]]:
    """Each node of the main line with a move, and the boards before and after it, in one pass."""
    board = empty_board_of(game.root).copy()
    for node in (game.root, *game.mainline()):
        board = _replay.apply(board, node.properties)
        if node.move:
            yield node, _before_last_move(board), board.copy()


def _before_last_move(board: Board) -> Board:
    before = board.copy()
    before.pop()
    before.turn = board.history[-1].color
    return before


def move_node(game: Game, number: int) -> GameNode | None:
    """The node of a move on the main line; None for the move after the last."""
    nodes = played_nodes(game)
    return [*nodes, None][_checks.integer("the move number", number, 1, len(nodes) + 1) - 1]


def copy_game(game: Game) -> Game:
    """A copy that remembers the original's file."""
    twin = Game.loads(game.dumps())
    twin._origin, twin._place = game._origin, game._place
    return twin


def note_origin(game: Game, path: _Path, data: bytes) -> None:
    """Remember that a game was read from this file, which held `data`."""
    game._origin = Origin(os.path.realpath(path), data, game._place)


def origin_of(game: Game) -> Origin | None:
    """The file that a game was read from."""
    return game._origin


def has_company(game: Game) -> bool:
    """Whether there were other games where it was read."""
    return bool(game._place and game._place.has_company)


def _write(origin: Origin, text: str, games: list[Game]) -> Origin:
    """Programs expect to save under any name, so what `write_game` would refuse is set aside."""
    real = os.path.realpath(origin.path)

    def keep_safe(data: bytes) -> None:
        if _WRITTEN.get(real) != hash(data) and _would_lose(data, games):
            set_aside(real, data)

    origin = write_game(origin, text, keep_safe)
    if len(_WRITTEN) >= _MOST_REMEMBERED:
        _WRITTEN.clear()
    _WRITTEN[real] = hash(origin.data)
    return origin


def _would_lose(data: bytes, games: list[Game]) -> bool:
    try:
        old = Game.loads_all(data)
    except RecordError:
        return b"(" in data and b";" in data  # It may be a record that only we cannot read.
    pairs = zip(games, old, strict=False)
    return len(old) > len(games) or not all(covers(new.root, was.root) for new, was in pairs)


@contextlib.contextmanager
def _refusals(path: _Path | None = None) -> Iterator[None]:
    """Report whatever is wrong with a record as one printable line."""
    try:
        yield
    except ValueError as error:
        place = "" if path is None else f"{os.fspath(path)}: "
        raise RecordError(printable(f"{place}{error}")) from None
