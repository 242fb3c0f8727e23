"""The line interface: plain questions and answers, for pipes and screen readers."""

import asyncio
import contextlib
import io
import itertools
import sys
import textwrap
from collections.abc import Callable, Sequence

import click

from blokus_fast import _phrases, pictures
from blokus_fast._play import (
    NAMELESS,
    Controller,
    Played,
    Waiting,
    rating_change,
    record_path,
    short_name,
    typed_path,
)
from blokus_fast._safe_text import describe_error, printable, quote
from blokus_fast.board import Board
from blokus_fast.explanation import explain
from blokus_fast.move import Move, square_name
from blokus_fast.pieces import PIECES, find_piece
from blokus_fast.records import read_move

_HELP = """\
Type a move as squares (e10,f10) or piece, orientation and square (V3 0 e10).
  rules                   how to play
  pieces [PIECE]          everyone's pieces, or the orientations of one
  moves [PIECE] [SQUARE]  your moves in groups, or those of a piece or over a square
  moves all               every legal move, one on each line
  hint                    suggest a move
  undo, redo              go to your previous or next turn
  board, score, history   show the board, the scores or the moves so far
  explain                 show who can still reach which squares
  save [FILE]             say where the game is saved, or save it to a new file
  resign                  give up; with three or four sides an engine plays on for you
  skip                    at a real table, pass over a colour that overlooked its move
  quit                    stop; the game is saved after every move"""
_RULE_PICTURES = """\
  . . B B    Allowed: the       . B B .    Not allowed: they
  B B . .    corners touch.     B B . .    share an edge.
"""
_WIDTH = 79
_MOST_LISTED = 12


class LineInterface:
    """Shows a game on standard input and output."""

    def __init__(self, game: Controller, *, ansi: bool) -> None:
        self._game = game
        self._ansi = ansi
        self._runner = asyncio.Runner()
        self._plain_commands: dict[str, Callable[[], None]] = {
            "help": lambda: self._say(_HELP),
            "?": lambda: self._say(_HELP),
            "rules": self._rules,
            "board": self._draw,
            "score": self._score,
            "history": self._history,
            "explain": self._explain,
            "hint": self._hint,
            "resign": lambda: game.resign(seat=game.snapshot().seat),
            "skip": game.skip,
            "undo": lambda: self._travel(game.undo, "undo"),
            "redo": lambda: self._travel(game.redo, "redo"),
        }
        self._commands: dict[str, Callable[[str], None]] = {
            "pieces": self._pieces,
            "moves": self._moves,
            "save": self._save,
        }

    def run(self) -> None:
        """Play until the game or the input ends, or the user quits."""
        _prepare_input()
        self._introduce()
        shown = None
        with self._runner:
            while self._runner.run(self._watch_engines()) is Waiting.USER:
                if shown != self._board():
                    shown = self._board()
                    self._show_turn()
                if not self._ask():
                    return
        self._warn()
        if self._game.snapshot().waiting is Waiting.OTHER:
            mover = self._mover(self._board())
            self._wrap(
                f"It is {mover}'s turn, and a guest holds that seat. --players takes it back."
            )
        else:
            self._ending()

    async def _watch_engines(self) -> Waiting:
        self._game.look()
        self._warn()
        async for played in self._game.engine_moves():
            self._announce(played)
        return self._game.snapshot().waiting

    def _board(self) -> Board:
        return self._game.snapshot().board

    def _mover(self, board: Board) -> str:
        """The colour to move, and whose it is if a player has two."""
        owner = f" ({self._player(board.player)})" if _has_pairs(board) else ""
        return _phrases.mover_name(board) + owner

    def _player(self, player: int) -> str:
        name = self._game.snapshot().players
        named = name[player] not in ("", NAMELESS) and name.count(name[player]) == 1
        return short_name(printable(name[player][:40])) if named else f"player {player + 1}"

    def _ask(self) -> bool:
        """Read and obey one line. False if it is time to stop."""
        line = _read_line(f"{self._mover(self._board())}> ")
        if line is None:
            self._say("")
            return False
        word, rest = [*line.lstrip("\ufeff").split(maxsplit=1), "", ""][:2]
        name, rest = word.lower(), rest.strip()
        if name in ("quit", "exit", "q"):
            return False
        try:
            if name in self._commands:
                self._commands[name](rest)
            elif name in self._plain_commands:
                if rest:
                    raise ValueError(f"{name} takes nothing after it")
                self._plain_commands[name]()
            elif not rest and word.upper() in PIECES and not self._is_legal(word):
                self._pieces(word)
            elif name == "pass":
                self._say("A colour that can move must; one that cannot is skipped for you.")
            elif labelled := read_move(line, self._board()):
                self._announce(self._game.play(labelled))
            elif word.isalpha() and word.upper() not in PIECES:
                raise ValueError(f"{quote(word)} is neither a move nor a command")
            elif word:
                self._announce(self._game.play(f"{word} {rest}".strip()))
        except BrokenPipeError:
            raise
        except (OSError, ValueError) as error:
            self._say(f"{describe_error(error)}. Try again, or type help.")
        return True

    def _is_legal(self, text: str) -> bool:
        """Names such as I3 and T5 are squares too."""
        return text in self._board().legal_moves

    def _announce(self, played: Played) -> None:
        before, after, _ = played
        self._say(f"{before.move_number}. {self._mover(before)} plays {after.last_move}.")
        for sentence in _phrases.newly_out(before, after):
            self._say(sentence)
        self._warn()

    def _introduce(self) -> None:
        board, seats = self._board(), self._game.snapshot().seats
        self._say(f"Blokus: {board.variant}, {board.scoring} scoring, {board.start} start.")
        players = (
            f"{_phrases.player_name(board.info, player)}"
            + f" ({self._player(player)})" * _has_pairs(board)
            + f": {seat}"
            for player, seat in enumerate(seats)
        )
        self._say(f"{'; '.join(players)}.")
        if self._game.snapshot().retrying:
            self._say("This is a retry. The game itself stays as it was played.")
        if any(seat.human for seat in seats) and not board.is_game_over():
            self._say(
                _HELP.partition("\n")[0]
                + "\nType rules to learn the game, or help for the commands."
            )

    def _show_turn(self) -> None:
        board = self._board()
        self._say("")
        self._draw()
        self._score()
        self._wrap(f"Pieces left: {' '.join(board.pieces_left())}")
        corners = sorted(explain(board).colors[board.turn].corners)
        started = any(color == board.turn for color, _ in board.setup + board.history)
        wanted = "an open corner" if started else "your start square"
        self._wrap(f"Cover {wanted}, marked +: {' '.join(map(square_name, corners))}")
        moves = _phrases.count(len(board.legal_moves), "legal move")
        self._say(f"Move {board.move_number}: {self._mover(board)} has {moves}.")

    def _ending(self) -> None:
        board = self._board()
        self._say("")
        self._say(pictures.text(board, ansi=self._ansi))
        self._say(f"Game over. {self._game.snapshot().verdict}")
        for color, score, reason, pieces in _phrases.reckonings(board):
            left = f" ({' '.join(pieces)})" if pieces else ""
            self._wrap(f"{str(color).title()} scores {_phrases.points(score)}: {reason}{left}.")
        for total in _phrases.totals(board):
            self._say(total)
        state = self._game.snapshot()
        if not state.retrying and (change := rating_change(state.identity)):
            self._say(str(change))
        if state.saved_in:
            self._say("Type `blokus-fast review` to learn from this game.")

    # The commands.

    def _rules(self) -> None:
        board = self._board()
        self._wrap(_phrases.VARIANT_RULES[board.variant])
        for number, rule in enumerate(_phrases.RULES.values(), 1):
            self._wrap(f"{number}. {rule}")
        self._say("")
        self._say(_RULE_PICTURES)
        self._wrap(f"Scoring: {_phrases.ABOUT[board.scoring]}" * (board.variant != "junior"))
        self._wrap(f"Start: {_phrases.ABOUT[board.start]}")

    def _draw(self) -> None:
        self._say(pictures.text_with_corners(self._board(), ansi=self._ansi))

    def _score(self) -> None:
        board = self._board()
        scores = (f"{color} {_phrases.points(board.scores()[color])}" for color in board.colors)
        self._say(f"Scores: {', '.join(scores)}")
        if _has_pairs(board):
            totals = enumerate(map(_phrases.points, board.side_scores()))
            self._say(f"Totals: {', '.join(f'{self._player(p)} {total}' for p, total in totals)}")

    def _history(self) -> None:
        history = self._board().history
        lines = (f"{number}. {color} {move}" for number, (color, move) in enumerate(history, 1))
        self._say("\n".join(lines) or "Nobody has moved yet.")

    def _explain(self) -> None:
        board = self._board()
        self._say(pictures.text(board, ansi=self._ansi, territory=True))
        self._say("Small letter: reserved for that colour. x: nobody reaches it. +: your corners.")
        self._say(str(explain(board)))

    def _hint(self) -> None:
        if advice := self._runner.run(self._game.hint()):
            move, reason = advice.hints[0]
            self._say(f"Hint: {_phrases.move_text(move)}: {reason}.")

    def _travel(self, go: Callable[[], bool], name: str) -> None:
        moved = go()
        number = self._board().move_number
        self._say(f"Now at move {number}." if moved else f"There is nothing to {name}.")
        self._warn()

    def _pieces(self, name: str) -> None:
        board = self._board()
        if not name:
            for color in board.colors:
                self._wrap(f"{str(color).title()}: {' '.join(board.pieces_left(color)) or 'none'}")
            self._gallery({piece: pictures.piece_text(piece) for piece in board.pieces_left()})
            return
        piece = find_piece(name)
        drawings = {}
        for index in range(len(piece.orientations)):
            *rows, lowest = pictures.piece_text(piece.name, index)
            drawings[f"{piece.name} {index}"] = [*rows, lowest.replace("#", "@", 1)]
        self._gallery(drawings)
        self._say(f"Type the piece, the orientation and the square for @: {piece.name} 0 e10.")

    def _moves(self, filters: str) -> None:
        board = self._board()
        every = filters.lower() == "all"
        words = [] if every else filters.split()
        if len(words) > 2:
            raise ValueError("moves takes at most a piece and a square")
        # A word that names both a piece and a square is the piece; `moves any t5` is the square.
        piece = words.pop(0) if words and words[0].upper() in (*PIECES, "ANY") else "any"
        if len(words) > 1:
            raise ValueError(f"{quote(words[0])} is not a piece")
        moves = board.moves(
            piece=None if piece.lower() == "any" else piece, square=words[0] if words else None
        )
        pieces = {move.piece for move in moves}
        if every or len(moves) <= _MOST_LISTED:
            lines, more = list(map(_phrases.move_text, moves)), ""
        elif len(pieces) == 1:
            lines = _by_orientation(moves)
            more = f" Type one as {moves[0].piece} {moves[0].orientation} {moves[0].squares[0]}."
        else:
            lines = _by_piece(board, moves)
            more = f" Type moves and a piece, such as moves {moves[-1].piece}, to see them."
        for line in lines:
            self._wrap(line)
        self._say(f"{_phrases.count(len(moves), 'move')}.{more}")

    def _save(self, name: str) -> None:
        if name:
            self._game.save_as(record_path(typed_path(name)))
        else:
            self._game.save()
        self._warn()
        if saved_in := self._game.snapshot().saved_in:
            self._say(f"Saved in {saved_in}")

    # Output.

    def _gallery(self, drawings: dict[str, list[str]]) -> None:
        """Titled drawings side by side."""
        columns = [[title, *rows] for title, rows in drawings.items()]
        width = max(len(row) for column in columns for row in column) + 3
        across = _WIDTH // width
        for first in range(0, len(columns), across):
            self._say("")
            for rows in itertools.zip_longest(*columns[first : first + across], fillvalue=""):
                self._say("".join(row.ljust(width) for row in rows).rstrip())

    def _wrap(self, text: str) -> None:
        self._say(textwrap.fill(text, _WIDTH, subsequent_indent="  "))

    def _say(self, text: str) -> None:
        click.echo(text, color=self._ansi)

    def _warn(self) -> None:
        if warning := self._game.take_warning():
            click.echo(warning, err=True)


def _has_pairs(board: Board) -> bool:
    return len(board.colors) == 2 * board.info.players


def _by_orientation(moves: Sequence[Move]) -> list[str]:
    """The squares that name the moves of one piece."""
    return [
        f"{moves[0].piece} {orientation}: "
        + " ".join(move.squares[0] for move in moves if move.orientation == orientation)
        for orientation in sorted({move.orientation for move in moves})
    ]


def _by_piece(board: Board, moves: Sequence[Move]) -> list[str]:
    """How many moves each piece has, and over which of the open corners."""
    corners, lines = explain(board).colors[board.turn].corners, []
    for piece in dict.fromkeys(move.piece for move in moves):
        own = [move for move in moves if move.piece == piece]
        used = sorted(corners.intersection(cell for move in own for cell in move.cells))
        where = (
            "every corner" if len(used) == len(corners) > 1 else " ".join(map(square_name, used))
        )
        line = f"{piece:<2} {_phrases.count(len(own), 'move'):>9}, over {where}"
        lines.append(
            line if len(line) <= _WIDTH else line[: _WIDTH - 3].rpartition(" ")[0] + " ..."
        )
    return lines


def _prepare_input() -> None:
    if isinstance(sys.stdin, io.TextIOWrapper):
        with contextlib.suppress(io.UnsupportedOperation):  # Refused once it has been read from.
            sys.stdin.reconfigure(
                encoding=None if sys.stdin.isatty() else "utf-8", errors="replace"
            )
    if sys.stdin.isatty():
        with contextlib.suppress(ImportError):
            import readline  # noqa: F401 - Importing it gives `input` editing and history.


def _read_line(prompt: str) -> str | None:
    """The next line, or None at the end of input."""
    try:
        line = input(prompt)
    except EOFError:
        return None
    if not sys.stdin.isatty():
        click.echo()  # No terminal has echoed the end of the line.
    return line
