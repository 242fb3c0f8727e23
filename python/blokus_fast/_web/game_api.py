"""The routes for games that the server hosts. The page is their one client."""

import asyncio
import json
from collections.abc import AsyncIterator
from typing import Annotated, Any, NamedTuple

import segno
from fastapi import APIRouter, Depends, HTTPException, Request, Response
from fastapi.responses import HTMLResponse, JSONResponse, StreamingResponse

from blokus_fast._controller.library import saved_games
from blokus_fast._controller.seats import Participant
from blokus_fast._controller.terms import Terms
from blokus_fast._web import game_models
from blokus_fast._web.access import GAMES, WATCHER, Keys, Policy, is_host
from blokus_fast._web.engine_api import review_in
from blokus_fast._web.game_state import Role, game_state
from blokus_fast._web.models import PositionBody
from blokus_fast._web.pool import SearchPool, while_connected
from blokus_fast._web.rooms import Room, Rooms
from blokus_fast._words.names import player_name
from blokus_fast.board import Board
from blokus_fast.records import Game
from blokus_fast.variants import SCORINGS, STARTS, Color

_FOR_PLAYERS = ("move", "resign", "undo", "redo", "play-out")


class Visit(NamedTuple):
    """Who has come to which game."""

    name: str
    room: Room
    role: Role

    @property
    def player(self) -> int | None:
        """The visitor's seat; None for the host. A watcher is refused."""
        if isinstance(self.role, str):
            raise HTTPException(403, "this link is only for watching")
        return self.role

    def require_host(self) -> None:
        """Refuse anyone else."""
        if self.role is not None:
            raise HTTPException(403, "only the host may do that")

    def state(self, territory: bool) -> dict[str, Any]:
        """The game as the visitor sees it."""
        return game_state(self.name, self.room, self.role, territory=territory)


def game_routes(rooms: Rooms, pool: SearchPool, policy: Policy) -> APIRouter:
    """The routes. Guests bring a `token`; the host, on this machine, needs none."""
    router, keys = APIRouter(prefix=GAMES, tags=["games"]), Keys()

    async def admit(name: str, request: Request, token: str | None = None) -> Visit:
        role = None if token is None else keys.role(name, token)
        if role is None and (token is not None or not is_host(request)):
            raise HTTPException(403, "this link is wrong or incomplete")
        room = rooms.find(name)
        if isinstance(role, int) and role >= len(room.game.snapshot().seats):
            raise HTTPException(403, "this link is wrong or incomplete")
        return Visit(name, room, role)

    Visitor = Annotated[Visit, Depends(admit)]

    @router.get("", response_model=list[game_models.GameEntry])
    def list_games() -> Any:
        """The latest saved games."""
        return [game._asdict() | {"id": game.path.stem} for game in saved_games()]

    @router.post("", response_model=game_models.GameState, status_code=201)
    async def create(body: game_models.NewGame) -> Any:
        """Start a game, or open one for study."""
        record = await asyncio.to_thread(_record, body)
        seats = tuple(Participant(seat.level is None, seat.level) for seat in body.seats)
        if len(seats) not in (0, len(record.players)):
            raise ValueError(f"{record.variant} has {len(record.players)} seats, not {len(seats)}")
        alone = body.study or sum(seat.human for seat in seats) <= 1
        terms = Terms(alone if body.help is None else body.help)
        if body.clock:
            terms.left = [body.clock.seconds] * len(record.players)
            terms.increment = body.clock.increment
        terms.write(record)
        names = [seat.name.strip() for seat in body.seats]
        name = rooms.create(record, study=body.study, seats=seats, names=names)
        return Visit(name, rooms.find(name), None).state(territory=False)

    @router.get("/{name}", response_model=game_models.GameState)
    async def get_state(visit: Visitor, territory: bool = False) -> Response:
        """The game as it stands."""
        return JSONResponse(visit.state(territory))

    @router.post("/{name}", response_model=game_models.GameState)
    async def command(
        visit: Visitor, body: game_models.Command, territory: bool = False
    ) -> Response:
        """Move, or give another command."""
        player = visit.player
        if body.do not in _FOR_PLAYERS:
            visit.require_host()
        _obey(visit.room, body, player)
        visit.room.update()
        return JSONResponse(visit.state(territory))

    @router.get("/{name}/events", include_in_schema=False)
    async def events(visit: Visitor, territory: bool = False) -> Response:
        async def stream() -> AsyncIterator[str]:
            yield "retry: 500\n\n"
            async for news in visit.room.changes():
                yield f"data: {json.dumps(visit.state(territory))}\n\n" if news else ":\n\n"

        return StreamingResponse(stream(), media_type="text/event-stream")

    @router.post("/{name}/hint", response_model=list[game_models.HintReply])
    async def hint(visit: Visitor, request: Request) -> Any:
        """Good moves for the visitor, best first; none out of turn."""
        advice = await while_connected(request, visit.room.game.hint(visit.player))
        hints = advice.hints if advice else []
        return [{"move": str(move), "piece": move.piece, "reason": why} for move, why in hints]

    @router.get("/{name}/links", response_model=game_models.Links)
    async def links(visit: Visitor, request: Request) -> Any:
        """A link for each person's seat, and one for watching."""
        visit.require_host()
        state = visit.room.game.snapshot()
        address = (*policy.addresses, request.url.hostname)[0]
        base = f"{request.url.replace(hostname=address, path='/', query='')}#game={visit.name}"
        seats = (player for player, seat in enumerate(state.seats) if seat.human)
        roles: dict[str, int | str] = {player_name(state.board.info, p): p for p in seats}
        found = []
        for name, role in (roles | {"Watching": WATCHER}).items():
            url = f"{base}&token={keys.token(visit.name, role)}"
            rows = ["".join(map(str, row)) for row in segno.make(url, micro=False).matrix]
            found.append({"name": name, "url": url, "qr": rows})
        return {"shared": bool(policy.addresses), "links": found}

    @router.get("/{name}/record", response_class=Response)
    async def record(visit: Visitor) -> Response:
        """The game as a .blksgf file."""
        disposition = f'attachment; filename="{visit.name}.blksgf"'
        text = visit.room.game.record().dumps().encode(errors="replace")
        return Response(text, 200, {"content-disposition": disposition}, "application/x-blokus-sgf")

    @router.get("/{name}/review", response_class=HTMLResponse)
    async def review_page(visit: Visitor, request: Request) -> Response:
        """The game's review, as a page that needs no other file."""
        visit.room.game.take_help()
        work = review_in(pool, visit.room.game.record(), PositionBody.model_validate({}))
        page = (await while_connected(request, work)).to_html()
        # The page carries its own, stricter policy for scripts.
        return HTMLResponse(page, headers={"content-security-policy": "frame-ancestors 'none'"})

    return router


def _record(body: game_models.NewGame) -> Game:
    if body.setup is None:
        return body.read(body.file)
    return Game.from_board(
        Board.from_pieces(
            body.game or "classic",
            [(Color[piece.color.upper()], piece.move) for piece in body.setup],
            turn=Color[body.turn.upper()],
            scoring=body.scoring or SCORINGS[0],
            start=body.start or STARTS[0],
        )
    )


def _obey(room: Room, body: game_models.Command, player: int | None) -> None:
    game = room.game
    match body.do:
        case "move":
            if body.position not in (None, game.snapshot().board.to_text()):
                raise HTTPException(409, "the position has changed")
            game.play(body.move, player)
        case "resign":
            game.resign(player)
        case "undo" | "redo":
            if not (game.undo if body.do == "undo" else game.redo)():
                raise HTTPException(409, f"there is nothing to {body.do}")
        case "play-out":
            room.pace = 0 if game.snapshot().blocked else room.pace
        case "go":
            if not game.go_to(body.number, body.other):
                raise HTTPException(409, "there is no such move")
        case "study" | "play-on":
            game.study(body.do == "study")
        case "return":
            game.leave_study()
        case "help":
            game.allow_help(body.allowed)
