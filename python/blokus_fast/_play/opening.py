"""Sets up a controller for a new or a saved game."""

import contextlib
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Literal, NamedTuple

from blokus_fast._play.controller import Controller
from blokus_fast._play.desk import Desk
from blokus_fast._play.library import find_copy
from blokus_fast._play.profiles import FIRST, Profile, set_owner
from blokus_fast._play.record import Record
from blokus_fast._play.roles import HOST, holder
from blokus_fast._play.seats import HUMAN, Seat, fill_seats, record_name
from blokus_fast._play.storage import Nowhere, Store, in_library
from blokus_fast._play.thinker import Thinker
from blokus_fast.board import Board
from blokus_fast.levels import Limits, level_rating
from blokus_fast.records import Cursor, Game, follow, origin_of, turn_step
from blokus_fast.variants import SCORINGS, STARTS


class Terms(NamedTuple):
    """What the players of a new game agree on beyond the rules."""

    help_allowed: bool = True
    """Whether hints, undo and study may be used before the game is over."""
    seconds: float | None = None
    """On each player's clock."""
    increment: float = 0.0
    each_turn: bool = False
    """Whether `seconds` is for every turn afresh."""
    invited: frozenset[int] = frozenset()
    """The seats that are kept for guests."""
    joined: frozenset[int] = frozenset()
    """The seats whose guests have come already."""
    tally: tuple[float, ...] = ()
    """Each seat's wins in the earlier games of a series."""


def open_game(
    game: Game,
    thinker: Thinker,
    *,
    purpose: Literal["play", "resume", "look", "study"] = "play",
    save: Path | None = None,
    seats: tuple[Seat, ...] | None = None,
    limits: Limits | None = None,
    move_number: int | None = None,
    names: Sequence[str] = (),
    terms: Terms | None = None,
    store: Store | None = None,
    timed: bool = False,
    copies: bool = True,
    profile: Profile = FIRST,
) -> Controller:
    """A controller that saves to a file.

    To `resume` plays only a game that was in progress. To `look` does too, and studies any other.
    A file is written only if `save` names it or it holds a game that was played here; the moves
    made in any other go to an automatic file. Seats and limits default to those of the game.
    `timed` lets its clocks run. With `copies`, its copy in the library is kept in step.
    The game is `profile`'s, unless it was played or kept here before.
    """
    record, origin, store = Record(game), origin_of(game), store or Store()
    ours = origin and (record.live or in_library(origin)) and Path(origin.path).is_file()
    in_place = origin.is_at(save) if origin and save else ours
    if origin and in_place:
        if not origin.place:
            raise ValueError(f"{save} is not a game record: save under another name")
        store.homes = [origin]
    if not (record.played or (origin and in_place and in_library(origin))):
        set_owner(game, profile)
    if record.retry and record.retry.over:
        record.retry = None
    desk = Desk(record, store, standard=thinker.is_standard)
    controller, info = Controller(desk, thinker), desk.cursor.board.info
    desk.wanted_seats = fill_seats(seats, info) if seats else None
    desk.wanted_limits, desk.timed = limits or Limits(), timed
    if copies:
        _add_library_copy(desk)
    if move_number is not None:
        controller.study().begin()
        _go_before(desk, max(move_number, 1))
    if purpose == "play" and not (origin or record.live) and (names or not any(game.players)):
        game.root.properties.setdefault("DT", [time.strftime("%Y-%m-%d")])
        game.players = _names(desk, names, profile)
    if purpose == "play" or (purpose != "study" and desk.playing):
        controller.study().play_on(_terms(desk, terms or Terms(), thinker), save=False)
        if terms and terms.invited:
            controller.change_seats(HOST, desk.seats, terms.invited)
        for seat in sorted(terms.joined if terms else ()):
            controller.join(holder(seat))
    elif purpose != "resume":
        controller.study().begin()
    if save is not None and not in_place:
        controller.save_as(save)  # Now, so that a bad name is refused before anyone has moved.
    controller.take_news()
    return controller


def scratch_game(board: Board, thinker: Thinker) -> Controller:
    """A position to try moves in, which is never saved."""
    desk = Desk(Record(Game.from_board(board)), Nowhere())
    desk.blank, desk.wanted_seats = True, (HUMAN,) * board.info.players
    return Controller(desk, thinker)


def _add_library_copy(desk: Desk) -> None:
    """Either may be the further on. Copies that have diverged are left apart."""
    played, homes = desk.record.played, desk.keeper.store.homes
    copy = played and find_copy(played.identity)
    if copy and not any(home.is_at(copy.path) for home in homes):
        with contextlib.suppress(OSError, ValueError):
            game = Game.load(copy.path)
            if (origin := origin_of(game)) and desk.keeper.take_in(Record(game)):
                homes.append(origin)


def _go_before(desk: Desk, number: int) -> None:
    cursor = Cursor.before_move(desk.record.game, number)
    in_turn = cursor.board == cursor.node.board()
    desk.cursor.go_to_main(
        cursor.node if in_turn else follow(cursor.node, [turn_step(cursor.board)])
    )


def _names(desk: Desk, given: Sequence[str], profile: Profile) -> list[str]:
    """The first person without a name is the profile."""
    names = [*given, *[""] * (len(desk.seats) - len(given))]
    nameless = [p for p, seat in enumerate(desk.seats) if seat.human and not names[p]]
    if nameless and profile != FIRST and profile.name not in names:
        names[nameless[0]] = profile.name
    return [names[p] or record_name(seat, desk.limits) for p, seat in enumerate(desk.seats)]


def _terms(desk: Desk, terms: Terms, thinker: Thinker) -> dict[str, object]:
    """The fields that a game begins with, if one begins here."""
    board, seats = desk.cursor.board, desk.seats
    fields: dict[str, object] = {"help": None if terms.help_allowed else "no"}
    if terms.seconds:
        fields["clock"] = ",".join([f"{terms.seconds:g}"] * len(seats))
        fields["increment"] = f"{terms.increment:g}"
        fields["each"] = "turn" if terms.each_turn else None
    if terms.tally:
        fields["tally"] = ",".join(f"{wins:g}" for wins in terms.tally)
    new = not (desk.record.game.root.variations or board.setup)
    if new and thinker.is_standard and _is_calibrated(board, seats, desk.limits):
        levels = (None if seat.human else seat.limits(desk.limits).level for seat in seats)
        own = (level_rating(board.variant, level) or 0 for level in levels)
        fields["ratings"] = ",".join(map(str, own))
    return fields


def _is_calibrated(board: Board, seats: tuple[Seat, ...], limits: Limits) -> bool:
    """Whether one person faces levels whose ratings are known. A partner has their level."""
    engines = [seat.limits(limits) for seat in seats if not seat.human]
    known = all(
        e == Limits(level=e.level) and level_rating(board.variant, e.level) for e in engines
    )
    even = board.info.players == board.info.sides or len(set(engines)) == 1
    usual = (board.scoring, board.start) == (SCORINGS[0], STARTS[0])
    return len(seats) - 1 == len(engines) > 0 and known and even and usual
