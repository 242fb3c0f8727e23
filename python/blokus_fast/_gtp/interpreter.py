"""The commands of a GTP session. Each `do_` method is one, and checks before it changes."""

import json
import os
import re
import time
from collections.abc import Callable
from pathlib import Path

from blokus_fast._gtp import parameters, protocol
from blokus_fast._gtp.chooser import Chooser
from blokus_fast._gtp.clocks import Clocks
from blokus_fast._gtp.pentobi_board import pentobi_board
from blokus_fast._gtp.protocol import MAX_LINE, count
from blokus_fast._phrases import headline
from blokus_fast._positions import is_text
from blokus_fast._safe_text import quote
from blokus_fast._version import __version__
from blokus_fast.analysis import Analysis
from blokus_fast.board import Board, position_of
from blokus_fast.move import Move, code_of
from blokus_fast.records import (
    PLAY_PROPERTY,
    Cursor,
    Game,
    Origin,
    color_id,
    end_main_line_at,
    final_score,
    find_color,
    find_game,
    origin_of,
    played_nodes,
    read_file,
    write_game,
)
from blokus_fast.variants import SCORINGS, STARTS, Color, find_variant

_LONG_NAMES = {"black": "B", "white": "W"}
_MANY = 10**9


class Interpreter:
    """Answers commands, one line at a time."""

    def __init__(
        self,
        player: Chooser,
        variant: str | None = None,
        scoring: str | None = None,
        start: str | None = None,
        *,
        log: Callable[[str], None] = lambda text: None,
        show_changes: bool = False,
        ansi: bool = False,
    ) -> None:
        self.finished = False
        self._player = player
        self._scoring, self._start = scoring, start
        self._log, self._show_changes, self._ansi = log, show_changes, ansi
        self._clocks = Clocks()
        self._cursor = Cursor(self._new_game(variant or "classic"))
        self._edited = False  # Whether a move has been made or taken back in this game.
        self._settled = False  # Whether it was played here to its end, so that moves are study.
        self._files: dict[str, Origin] = {}  # Those that `savesgf` may replace.
        self._loaded = ""

    @property
    def board(self) -> Board:
        """The current position."""
        return self._cursor.board

    def answer(self, line: str) -> str:
        """The whole reply to a line; empty if it holds no command."""
        request = protocol.parse(line)
        return protocol.reply(request, self._run) if request else ""

    # About the engine.

    def do_name(self, arguments: list[str]) -> str:
        count(arguments, 0)
        return "Pentobi" if self._player.settings.as_pentobi else "blokus-fast"

    def do_version(self, arguments: list[str]) -> str:
        count(arguments, 0)
        return __version__

    def do_protocol_version(self, arguments: list[str]) -> str:
        count(arguments, 0)
        return "2"

    def do_list_commands(self, arguments: list[str]) -> str:
        count(arguments, 0)
        return "\n".join(COMMANDS)

    def do_known_command(self, arguments: list[str]) -> str:
        return "true" if count(arguments, 1)[0] in COMMANDS else "false"

    def do_cputime(self, arguments: list[str]) -> str:
        count(arguments, 0)
        return f"{time.process_time():.3f}"

    def do_quit(self, arguments: list[str]) -> None:
        count(arguments, 0)
        self.finished = True

    # Preferences.

    def do_param(self, arguments: list[str]) -> str | None:
        return parameters.run(self._player.settings, parameters.SEARCH, arguments)

    def do_param_base(self, arguments: list[str]) -> str | None:
        return parameters.run(self._player.settings, parameters.BASE, arguments)

    def do_set_random_seed(self, arguments: list[str]) -> None:
        self._player.set_seed(protocol.integer("the seed", count(arguments, 1)[0], -(2**64), 2**64))

    def do_time_settings(self, arguments: list[str]) -> None:
        main, period, moves = count(arguments, 3)
        self._clocks = Clocks(
            protocol.seconds("the main time", main),
            protocol.seconds("the overtime", period),
            protocol.integer("the number of moves", moves, 0, _MANY),
        )

    def do_time_left(self, arguments: list[str]) -> None:
        who, seconds, moves = count(arguments, 3)
        name = _LONG_NAMES.get(who.lower(), who.upper())
        if self.board.info.players == 2 and name in ("B", "W"):
            player = "BW".index(name)
        else:
            player = position_of(self.board).player(self._color(who))
        self._clocks.set_left(
            player,
            protocol.seconds("the time", seconds),
            protocol.integer("the number of moves", moves, 0, _MANY),
        )

    # Whole games.

    def do_clear_board(self, arguments: list[str]) -> None:
        count(arguments, 0)
        self._begin(Game(self.board.variant, scoring=self.board.scoring, start=self.board.start))

    def do_set_game(self, arguments: list[str]) -> None:
        name = " ".join(count(arguments, 1, MAX_LINE))
        try:
            variant = find_variant(name).name
        except ValueError:
            variant = find_game(name)
        self._begin(self._new_game(variant))

    def do_loadsgf(self, arguments: list[str]) -> None:
        source, *rest = count(arguments, 1, 2)
        number = protocol.integer("the move number", rest[0], 1, _MANY) if rest else None
        if is_text(source):
            game = Game.from_board(Board.from_text(source))
        else:
            # Reading a pipe or a terminal could block, or swallow the commands that follow.
            if Path(source).exists() and not Path(source).is_file():
                raise ValueError(f"{quote(source)} is not a regular file")
            game = read_file(source, None, self._scoring, self._start, self._log)
        self._begin(game, number)

    def do_savesgf(self, arguments: list[str]) -> None:
        (path,), cursor = count(arguments, 1), self._cursor
        if self._edited and not self._settled:
            end_main_line_at(cursor.node)
            cursor.update_result()
        self._settled = _is_settled(cursor.game)
        own = self._files.get(os.path.realpath(path)) or Origin(path)
        self._files[os.path.realpath(path)] = write_game(own, cursor.game.dumps())

    def do_get_position(self, arguments: list[str]) -> str:
        count(arguments, 0)
        return self.board.to_text()

    def do_set_position(self, arguments: list[str]) -> None:
        self._begin(Game.from_board(Board.from_text(count(arguments, 1)[0])))

    # Moves.

    def do_play(self, arguments: list[str]) -> None:
        color, *squares = count(arguments, 1, MAX_LINE)
        self._play(self._color(color), squares)

    def do_p(self, arguments: list[str]) -> None:
        self._play(self.board.turn, arguments)

    def do_undo(self, arguments: list[str]) -> None:
        count(arguments, 0)
        if not self._cursor.take_back():
            raise ValueError("cannot undo")
        self._changed()

    def do_genmove(self, arguments: list[str]) -> str:
        return self._generate(self._color(count(arguments, 1)[0]), play=True)

    def do_g(self, arguments: list[str]) -> str:
        count(arguments, 0)
        return self._generate(self.board.turn, play=True)

    def do_reg_genmove(self, arguments: list[str]) -> str:
        return self._generate(self._color(count(arguments, 1)[0]), play=False)

    # About the position.

    def do_all_legal(self, arguments: list[str]) -> str:
        return "\n".join(map(str, self.board.moves(self._color(count(arguments, 1)[0]))))

    def do_showboard(self, arguments: list[str]) -> str:
        count(arguments, 0)
        return "\n" + self._picture()

    def do_final_score(self, arguments: list[str]) -> str:
        count(arguments, 0)
        return final_score(self.board)

    def do_get_place(self, arguments: list[str]) -> str:
        color = self._color(count(arguments, 1)[0])
        side = self.board.info.side_of[color]
        if side is None:
            raise ValueError(f"{color} is shared and has no place")
        scores = self.board.side_scores()
        place = 1 + sum(score > scores[side] for score in scores)
        return f"{place} shared" if scores.count(scores[side]) > 1 else str(place)

    def do_get_value(self, arguments: list[str]) -> str:
        count(arguments, 0)
        return f"{round(self._player.value, 4):g}"

    def do_move_values(self, arguments: list[str]) -> str:
        count(arguments, 0)
        return "\n".join(
            f"{c.visits} {c.visits:.1f} {c.win_chance:.3f} [{c.move.piece}]{c.move}"
            for c in self._player.searched
        )

    def do_analyse(self, arguments: list[str]) -> str:
        words = " ".join(arguments).replace("=", " ").split()
        color = self._color(words.pop(0)) if len(words) % 2 else self.board.turn
        options = parameters.analysis_options(words)
        board = self._turned_to(color)
        analysis = self._player.analyse(board, options) if board.count_moves(color) else Analysis()
        return json.dumps({"color": color_id(board, color), **analysis.to_json()}, allow_nan=False)

    def _run(self, name: str, arguments: list[str]) -> str | None:
        if name not in COMMANDS:
            raise ValueError(f"unknown command ({name[:100]})")
        result: str | None = getattr(self, f"do_{name}")(arguments)
        return result

    def _color(self, word: str) -> Color:
        try:
            # Pentobi takes digits only with four colours, though it reads them in any record.
            if not (word.isdigit() and len(self.board.colors) == 2):
                return find_color(self.board.info, _LONG_NAMES.get(word.lower(), word))
        except ValueError:
            pass
        raise ValueError(f"invalid color argument {quote(word)}")

    def _new_game(self, variant: str) -> Game:
        return Game(variant, scoring=self._scoring or SCORINGS[0], start=self._start or STARTS[0])

    def _begin(self, game: Game, move_number: int | None = None) -> None:
        self._settled = _is_settled(game)
        # A game that was only loaded is not to be replaced by another.
        self._files = {path: file for path, file in self._files.items() if path != self._loaded}
        self._loaded = ""
        if origin := origin_of(game):
            self._loaded = origin.path
            self._files[origin.path] = origin
        within = move_number and move_number <= len(played_nodes(game))
        self._cursor = Cursor.before_move(game, move_number or 1) if within else Cursor(game)
        self._clocks.reset()
        self._changed()
        self._edited = False

    def _play(self, color: Color, words: list[str]) -> None:
        """Fails with Pentobi's short replies, and leaves the reason to the log."""
        failure = "invalid move"
        try:
            move = Move(re.sub(r"^\[\w{1,2}\]", "", " ".join(words)))  # As `move_values` lists it.
            if not position_of(Board(self.board.variant)).objection(color, code_of(move), False):
                in_hand = move.piece in self.board.pieces_left(color)
                failure = "illegal move" if in_hand else "piece already played"
            self._cursor.play(move, color, strict=not self._player.settings.accept_illegal)
        except ValueError as error:
            self._log(str(error))
            raise ValueError(failure) from None
        self._changed()

    def _generate(self, color: Color, *, play: bool) -> str:
        began = time.monotonic()
        if not self.board.count_moves(color):
            return "pass"
        board = self._turned_to(color)
        move = self._player.choose(board, self._clocks.allowance(board.player))
        if play and self._player.resigns(board):
            return "resign"
        if play:
            self._cursor.play(move, color)
            self._clocks.spend(board.player, time.monotonic() - began)
            self._changed()
        return str(move)

    def _turned_to(self, color: Color) -> Board:
        board = self.board.copy()
        board.turn = color
        return board

    def _changed(self) -> None:
        self._edited = True
        if self._show_changes:
            self._log(self._picture())

    def _picture(self) -> str:
        if self._player.settings.as_pentobi:
            return pentobi_board(self.board)
        from blokus_fast import pictures

        return f"{pictures.text(self.board, ansi=self._ansi)}\n{headline(self.board)}"


def _is_settled(game: Game) -> bool:
    """Bring a game that `play` or `serve` saved in line with its events. True if it is over."""
    if PLAY_PROPERTY not in game.root.properties:
        return False
    from blokus_fast._play import as_played  # An engine must start quickly.

    played = as_played(game)
    return bool(played and played.over)


COMMANDS = tuple(name[3:] for name in dir(Interpreter) if name.startswith("do_"))
