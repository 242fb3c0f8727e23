"""A whole game record."""

from __future__ import annotations

import contextlib
import os
from collections.abc import Iterable, Iterator
from typing import Any

from blokus_fast import _checks
from blokus_fast._decoding import read_file
from blokus_fast._files import write_atomic
from blokus_fast._text import printable
from blokus_fast.board import Board
from blokus_fast.records import _charsets, _replay, _sgf
from blokus_fast.records._conventions import (
    color_id,
    final_score,
    player_properties,
    rule_properties,
)
from blokus_fast.records._errors import RecordError
from blokus_fast.records._node import GameNode, new_node, set_text
from blokus_fast.records._reader import Reader
from blokus_fast.variants import SCORINGS, STARTS, find_variant

_Path = str | os.PathLike[str]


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

    # The file that this game came from, and the text of the games after it there.
    _source: str | None = None
    _others = ""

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
            node = new_node(node._empty, node, {prefix + color_id(board, color): [str(move)]})
            replay = _replay.apply(replay, node.properties)
        if board.is_game_over():
            game.result = final_score(board)
        elif replay.turn != board.turn:
            new_node(node._empty, node, {"PL": [color_id(board, board.turn)]})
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
        game._source = os.path.realpath(path)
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
            reader = Reader(_decode(data), *rules)
            game = cls._with_root(next(iter(reader.read, None)))
        game._others = reader.unread()
        return game

    @classmethod
    def load_all(cls, path: _Path) -> list[Game]:
        """Every game in a file."""
        data = read_file(path)
        with _refusals(path):
            return cls.loads_all(data)

    @classmethod
    def loads_all(cls, data: str | bytes) -> list[Game]:
        """Every game in a record's text or bytes."""
        with _refusals():
            reader = Reader(_decode(data), None, None, None)
            return [cls._with_root(root) for root in iter(reader.read, None)]

    # Writing.

    def dumps(self) -> str:
        """The record as text."""
        return _sgf.write_tree(self._root)

    def save(self, path: _Path) -> None:
        """Write the record as UTF-8, all at once or not at all.

        Saved over the collection that `load` took it from, it leaves the other games there.
        """
        others = self._others if self._source == os.path.realpath(path) else ""
        _write(path, self.dumps() + others)

    @staticmethod
    def save_all(path: _Path, games: Iterable[Game]) -> None:
        """Write several games to one file."""
        text = "".join(_checks.instance("each game", game, Game).dumps() for game in games)
        if not text:
            raise ValueError("there are no games to save")
        _write(path, text)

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
        nodes = self._played()
        if _checks.integer("the move number", move_number, 1, len(nodes) + 1) > len(nodes):
            return self.end().board()
        board = nodes[move_number - 1].board()
        color = board.history[-1].color
        board.pop()
        board.turn = color
        return board

    # Game information.

    @property
    def variant(self) -> str:
        """The name of the variant."""
        return self._root._empty.variant

    @property
    def players(self) -> list[str]:
        """A name for each player, empty if unknown. Assign a whole list to change them."""
        return [self._text(name) for name in player_properties(self._root._empty.info)]

    @players.setter
    def players(self, players: Iterable[str]) -> None:
        if isinstance(players, str):
            raise TypeError("players must be a list of names, not one string")
        names = [_checks.instance("a player's name", name, str) for name in players]
        properties = player_properties(self._root._empty.info)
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
        return f"<Game {self.variant}, {len(self._played())} moves>"

    def __str__(self) -> str:
        return self.dumps()

    def _played(self) -> list[GameNode]:
        """The nodes of the main line that hold a move."""
        return [node for node in (self._root, *self.mainline()) if node.move]

    def _text(self, name: str) -> str:
        return " ".join(self._root.properties.get(name, ()))

    @classmethod
    def _with_root(cls, root: GameNode) -> Game:
        game = object.__new__(cls)
        game._root = root
        return game


def _decode(data: str | bytes) -> str:
    if not isinstance(data, str | bytes):
        raise TypeError(f"a record must be str or bytes, not {type(data).__name__}")
    return _charsets.decode(data)


def _write(path: _Path, text: str) -> None:
    write_atomic(path, text.encode("utf-8", "replace"))


@contextlib.contextmanager
def _refusals(path: _Path | None = None) -> Iterator[None]:
    """Report whatever is wrong with a record as one printable line."""
    try:
        yield
    except ValueError as error:
        place = "" if path is None else f"{os.fspath(path)}: "
        raise RecordError(printable(f"{place}{error}")) from None
