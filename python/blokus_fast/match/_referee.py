"""Plays one game. This is the task that workers run."""

import contextlib
import random

from blokus_fast.board import Board
from blokus_fast.errors import IllegalMoveError
from blokus_fast.match._entrants import Entrant
from blokus_fast.match._gtp_player import BotPlayer, GtpPlayer
from blokus_fast.match._players import Baseline, ForfeitError, Function, OurEngine, Player, Rival
from blokus_fast.match._results import Forfeit, GameResult, Seat
from blokus_fast.match._schedule import Fixture, Settings

_USUAL_PLAYOUTS = 1000


def play_game(settings: Settings, fixture: Fixture, timeout: float, run: bytes) -> GameResult:
    """Play a game to its end. Engine processes are reused only between games of one `run`."""
    board = settings.board()
    for move in fixture.moves:
        board.push(move)
    sides = [side for side in board.info.side_of[: board.info.players] if side is not None]
    engines = [fixture.lineup[side] for side in sides]
    players = [_player(settings.engines[index], timeout, (run, index)) for index in engines]
    seeds = random.Random(f"{settings.seed} {fixture.number}")
    forfeits: dict[int, Forfeit] = {}

    def forfeit(side: int, error: ForfeitError) -> None:
        forfeits.setdefault(side, Forfeit(side, error.reason, error.detail, board.move_number))

    def decided() -> bool:
        rivals = {engine for side, engine in enumerate(fixture.lineup) if side not in forfeits}
        return bool(forfeits) and len(rivals) < 2

    # It plays on for a side that has forfeited, while other engines have places to settle.
    substitute = Baseline("largest")
    substitute.begin(board, seeds.getrandbits(63))
    with contextlib.ExitStack() as stack:
        for engine, player in zip(engines, players, strict=True):
            stack.callback(player.finish)
            try:
                player.begin(board, seeds.getrandbits(63))
            except ForfeitError as error:
                name = settings.engines[engine].name
                raise ValueError(f"{name} cannot begin a game: {error.detail}") from None
        while not board.is_game_over() and not decided():
            try:
                _move(board, substitute if board.side in forfeits else players[board.player])
            except ForfeitError as error:
                forfeit(board.side, error)
    return GameResult(
        fixture.number,
        fixture.opening,
        fixture.lineup,
        tuple(board.side_scores()),
        tuple(forfeits.values()),
        tuple(
            Seat(engine, player.cpu_seconds, player.startup_seconds)
            for engine, player in zip(engines, players, strict=True)
        ),
        tuple(str(move) for _, move in board.history),
    )


def _move(board: Board, player: Player) -> None:
    try:
        board.push(player.choose(board))
    except IllegalMoveError as error:
        raise ForfeitError("illegal", str(error)) from None


def _player(entrant: Entrant, timeout: float, pool_key: tuple[bytes, int]) -> Player:
    match entrant.kind:
        case "engine":
            return OurEngine(entrant.options)
        case "beginner":
            return Rival(0)
        case "searcher":
            return Rival(entrant.options.get("playouts", _USUAL_PLAYOUTS))
        case "gtp":
            return GtpPlayer(entrant.command, timeout, pool_key)
        case "bot":
            return BotPlayer(entrant.command[0], entrant.options, timeout, pool_key)
        case "function":
            if entrant.function is None:
                raise ValueError(
                    f"{entrant.name} is a Python object: repeat the call that entered it"
                )
            return Function(entrant.function)
    return Baseline(entrant.kind)
