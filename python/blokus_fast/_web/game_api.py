"""The routes for games that the server hosts. The page is their one client."""

import asyncio
import json
from collections.abc import AsyncIterator, Callable
from typing import Any
from urllib.parse import quote

import segno
from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.responses import JSONResponse, StreamingResponse

from blokus_fast._play import (
    HOST,
    WATCHER,
    Action,
    Plan,
    Round,
    Terms,
    games_folder,
    holder,
    profile_at,
    rated_plan,
    rematch,
)
from blokus_fast._web import game_models, replies
from blokus_fast._web.access import GAMES, Policy, role_of, token_for
from blokus_fast._web.commands import obey, seats_and_guests
from blokus_fast._web.pool import while_connected
from blokus_fast._web.positions import describe
from blokus_fast._web.rooms import Rooms
from blokus_fast._web.visits import Visit, Visitor
from blokus_fast.board import Board
from blokus_fast.records import Game
from blokus_fast.variants import SCORINGS, STARTS, Color


def game_routes(rooms: Rooms, policy: Policy) -> APIRouter:
    """The routes."""
    router = APIRouter(prefix=GAMES, tags=["games"])

    @router.post("", response_model=game_models.GameState, status_code=201)
    async def create(body: game_models.NewGame) -> Any:
        """Start a game, or open one for study."""
        told: dict[str, str] = {}
        record = await asyncio.to_thread(_record, body, lambda line: told.update(assumed=line))
        plan = await asyncio.to_thread(_plan, body, record)
        name = await rooms.create(record, plan, study=body.study)
        return await Visit(name, await rooms.find(name), HOST).state() | told

    @router.get(
        "/{name}",
        response_model=game_models.GameState,
        responses={204: {"description": "It is still at that revision"}},
    )
    async def get_state(
        visit: Visitor, territory: bool = False, since: int | None = None
    ) -> Response:
        """The game as it stands, unless it has not changed `since` a revision."""
        if since == visit.room.revision:
            return Response(status_code=204)
        return JSONResponse(await visit.state(territory))

    @router.post("/{name}", response_model=game_models.GameState)
    async def command(
        visit: Visitor, body: game_models.Command, territory: bool = False
    ) -> Response:
        """Move, or give another command."""
        room, withdrawals = visit.room, visit.room.game.withdrawals
        obey(room, body, visit.role)
        room.notice = ""
        room.update()
        state = await visit.state(territory)
        if room.game.withdrawals != withdrawals:
            raise HTTPException(409, "the game has just gone on in another program")
        return JSONResponse(state)

    @router.get("/{name}/events", include_in_schema=False)
    async def events(visit: Visitor, territory: bool = False, token: str | None = None) -> Response:
        async def stream() -> AsyncIterator[str]:
            yield "retry: 500\n\n"
            async for news in visit.room.changes():
                if token is not None and role_of(Round.of(visit.name).series, token) is None:
                    return
                yield f"data: {json.dumps(await visit.state(territory))}\n\n" if news else ":\n\n"

        return StreamingResponse(stream(), media_type="text/event-stream")

    @router.get("/{name}/after/{number}", response_model=replies.PositionReply)
    async def earlier(visit: Visitor, number: int) -> Any:
        """The position after that many of the listed moves."""
        return describe(visit.room.game.board_after(number), None, territory=False)

    @router.post("/{name}/hint", response_model=list[game_models.HintReply])
    async def hint(visit: Visitor, request: Request) -> Any:
        """Good moves for the visitor, best first; none out of turn."""
        found = await while_connected(request, visit.room.game.hint(visit.role))
        visit.room.announce()  # The game may no longer be rated.
        hints = found.hints if found else []
        return [{"move": str(move), "piece": move.piece, "reason": why} for move, why in hints]

    @router.post("/{name}/rematch", response_model=game_models.Sequel)
    async def play_again(visit: Visitor) -> Any:
        """The next game of the series, which begins unless somebody has begun it."""
        record, plan = rematch(visit.room.game, visit.role)
        played = Round.of(visit.name)
        if (sequel := played.latest()) == played:
            sequel = played._replace(number=played.number + 1)
            rooms.begin(games_folder() / f"{sequel.name}.blksgf", record, plan)
            visit.room.announce()
        return {"id": sequel.name}

    @router.get("/{name}/links", response_model=game_models.Links)
    async def links(visit: Visitor, request: Request) -> Any:
        """A link for each person's seat, and one for watching."""
        visit.room.game.require(visit.role, Action.ARRANGE)
        seats, played = visit.room.game.snapshot().seats, Round.of(visit.name)
        first = (
            played.series if (games_folder() / f"{played.series}.blksgf").exists() else visit.name
        )
        base = f"{policy.link or request.base_url}#game={quote(first)}"
        origins = {played.seated(holder(p), len(seats)).seat: holder(p) for p in range(len(seats))}
        found = []
        for seat in [*(p for p, seat in enumerate(seats) if seat.human), None]:
            url = f"{base}&token={token_for(played.series, origins.get(seat, WATCHER))}"
            rows = ["".join(map(str, row)) for row in segno.make(url, micro=False).matrix]
            found.append({"seat": seat, "url": url, "qr": rows})
        return {"shared": bool(policy.link), "links": found}

    @router.get("/{name}/record", response_class=Response)
    async def record(visit: Visitor) -> Response:
        """The game as a .blksgf file."""
        disposition = f"attachment; filename*=UTF-8''{quote(visit.name)}.blksgf"
        text = visit.room.game.record().dumps().encode(errors="replace")
        return Response(text, 200, {"content-disposition": disposition}, "application/x-blokus-sgf")

    return router


def _record(body: game_models.NewGame, tell: Callable[[str], object]) -> Game:
    if body.setup is None:
        return body.read(body.file, tell)
    return Game.from_board(
        Board.from_pieces(
            body.game or "classic",
            [(Color[piece.color.upper()], piece.move) for piece in body.setup],
            turn=body.turn or Color.BLUE,
            scoring=body.scoring or SCORINGS[0],
            start=body.start or STARTS[0],
        )
    )


def _plan(body: game_models.NewGame, record: Game) -> Plan:
    profile, players = profile_at(body.profile), len(record.players)
    if body.rated:
        if body.model_fields_set - {"rated", "game", "profile"}:
            raise ValueError("a rated game takes only a game and a profile")
        return rated_plan(record.variant, profile)
    seats, guests = seats_and_guests(body.seats)
    if len(seats) not in (0, players) or body.opener >= max(len(seats), 1):
        raise ValueError(
            f"{record.variant} has {players} seats: give each, and an opener among them"
        )
    alone = body.study or sum(seat.human for seat in seats) <= 1
    terms = Terms(alone if body.help is None else body.help, invited=guests)
    if body.clock:
        terms = terms._replace(**body.clock.model_dump())
    plan = Plan(seats, tuple(seat.name.strip() for seat in body.seats), terms, profile)
    return plan.opened_by(body.opener)
