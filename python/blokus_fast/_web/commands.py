"""Passes the page's commands on to a game."""

from fastapi import HTTPException

from blokus_fast._play import Action, Role, Seat, Study
from blokus_fast._web.game_models import Command, SeatChoice
from blokus_fast._web.rooms import Room


def obey(room: Room, body: Command, role: Role) -> None:
    """Raises ValueError or HTTPException if the command is refused."""
    game, seat = room.game, body.seat
    if body.position is not None and body.position != game.snapshot().board.to_text():
        raise HTTPException(409, "the position has changed")
    match body.do:
        case "move":
            game.play(body.move, role, seat)
        case "resign":
            game.resign(role, seat)
        case "undo" | "redo":
            if not (game.undo if body.do == "undo" else game.redo)(role, seat):
                raise HTTPException(409, f"there is nothing to {body.do}")
        case "skip":
            game.skip(role, seat)
        case "play-out":
            game.require(role, Action.HURRY)
            room.pace = 0 if game.snapshot().blocked else room.pace
        case "name":
            game.rename(role, seat, body.text)
        case "help":
            game.allow_help(role, body.allowed)
        case "unseat":
            game.unseat(role, seat)
        case "seats":
            game.change_seats(role, *seats_and_guests(body.seats))
        case "play-on":
            study = game.study(role)
            if len(body.seats) not in (0, room.players):
                raise ValueError(f"the game has {room.players} seats, not {len(body.seats)}")
            study.play_on()
            if body.seats and not game.snapshot().verdict:
                game.change_seats(role, *seats_and_guests(body.seats))
        case _:
            _study(game.study(role), body)


def seats_and_guests(choices: list[SeatChoice]) -> tuple[tuple[Seat, ...], frozenset[int]]:
    """The seats, and which of them are for guests."""
    seats = tuple(Seat(choice.level is None, choice.level) for choice in choices)
    return seats, frozenset(
        p for p, choice in enumerate(choices) if choice.guest and seats[p].human
    )


def _study(study: Study, body: Command) -> None:
    match body.do:
        case "study":
            study.begin()
        case "return":
            study.leave()
        case "go" | "go-main" | "go-twig":
            along = study.go_to if body.do == "go" else study.go_to_main
            if not (study.go_to_twig(body.number) if body.do == "go-twig" else along(body.number)):
                raise HTTPException(409, "there is no such move")
        case "step":
            study.step(body.number)
        case "switch":
            study.switch_variation(body.number)
        case "line":
            study.try_line(body.moves)
        case "comment":
            study.comment(body.text)
        case "mark":
            study.mark(body.text)
        case "promote":
            study.promote()
        case "delete":
            study.delete_variation()
        case "cut":
            study.delete_from_here()
