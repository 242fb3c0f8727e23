"""The routes for games that the server hosts. The page is their one client."""

import asyncio
import json
from collections.abc import AsyncIterator, Callable
from typing import Annotated, Any, NamedTuple
from urllib.parse import quote

import segno
from fastapi import APIRouter, Depends, HTTPException, Query, Request, Response
from fastapi.responses import HTMLResponse, JSONResponse, StreamingResponse

from blokus_fast._phrases import player_name
from blokus_fast._play import (
    HOST,
    WATCHER,
    Action,
    Role,
    Seat,
    Terms,
    find_puzzles,
    holder,
    matching,
    rating_in,
    saved_games,
)
from blokus_fast._web import game_models
from blokus_fast._web.access import GAMES, Policy, is_host, role_of, token_for
from blokus_fast._web.game_state import game_state
from blokus_fast._web.pool import while_connected
from blokus_fast._web.rooms import Room, Rooms
from blokus_fast.board import Board
from blokus_fast.records import Game
from blokus_fast.reviews import Review, advice, mistakes
from blokus_fast.variants import SCORINGS, STARTS, VARIANTS, Color

_MOST_LISTED = 100
_WRONG_LINK = "this link is wrong, incomplete or cancelled"


class Visit(NamedTuple):
    """Who has come to which game."""

    name: str
    room: Room
    role: Role

    async def review(self, request: Request) -> Review:
        """The game's review. A guest's is for that guest's seat."""
        return await while_connected(request, self.room.coach.review(role=self.role))

    async def state(self, territory: bool) -> dict[str, Any]:
        """The game as the visitor sees it, once it is safe on disk."""
        await self.room.settle()
        return game_state(self.name, self.room, self.role, territory=territory)


def game_routes(rooms: Rooms, policy: Policy) -> APIRouter:
    """The routes. Guests bring a `token`; the host, on this machine, needs none."""
    router = APIRouter(prefix=GAMES, tags=["games"])

    async def admit(name: str, request: Request, token: str | None = None) -> Visit:
        role = (HOST if is_host(request) else None) if token is None else role_of(name, token)
        if role is None:
            raise HTTPException(403, _WRONG_LINK)
        room = await rooms.find(name)
        if room.game.join(role):
            room.update()
        return Visit(name, room, role)

    Visitor = Annotated[Visit, Depends(admit)]

    @router.get("", response_model=game_models.Library)
    def list_games(words: Annotated[str, Query(max_length=200)] = "") -> Any:
        """The latest saved games that have these words, and the ratings."""
        every = saved_games()
        found = [game for game in matching(every, words) if _has_address(game.file)]
        return {
            "games": [
                {"id": g.path.stem, "names": g.names, "over": g.over, "description": g.description}
                for g in found[:_MOST_LISTED]
            ],
            "total": len(found),
            "ratings": [rating_in(variant, every).to_json() for variant in VARIANTS],
        }

    @router.post("", response_model=game_models.GameState, status_code=201)
    async def create(body: game_models.NewGame) -> Any:
        """Start a game, or open one for study."""
        told: dict[str, str] = {}
        record = await asyncio.to_thread(_record, body, lambda line: told.update(assumed=line))
        seats = tuple(Seat(seat.level is None, seat.level) for seat in body.seats)
        if len(seats) not in (0, len(record.players)):
            raise ValueError(f"{record.variant} has {len(record.players)} seats, not {len(seats)}")
        alone = body.study or sum(seat.human for seat in seats) <= 1
        clock = (body.clock.seconds, body.clock.increment) if body.clock else ()
        terms = Terms(alone if body.help is None else body.help, *clock)
        names = [seat.name.strip() for seat in body.seats]
        name = await rooms.create(record, study=body.study, seats=seats, names=names, terms=terms)
        return await Visit(name, await rooms.find(name), HOST).state(territory=False) | told

    @router.get("/{name}", response_model=game_models.GameState)
    async def get_state(visit: Visitor, territory: bool = False) -> Response:
        """The game as it stands."""
        return JSONResponse(await visit.state(territory))

    @router.post("/{name}", response_model=game_models.GameState)
    async def command(
        visit: Visitor, body: game_models.Command, territory: bool = False
    ) -> Response:
        """Move, or give another command."""
        room, withdrawals = visit.room, visit.room.game.withdrawals
        _obey(room, body, visit.role)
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
                if token is not None and role_of(visit.name, token) is None:
                    return
                yield f"data: {json.dumps(await visit.state(territory))}\n\n" if news else ":\n\n"

        return StreamingResponse(stream(), media_type="text/event-stream")

    @router.post("/{name}/hint", response_model=list[game_models.HintReply])
    async def hint(visit: Visitor, request: Request) -> Any:
        """Good moves for the visitor, best first; none out of turn."""
        found = await while_connected(request, visit.room.game.hint(visit.role))
        hints = found.hints if found else []
        return [{"move": str(move), "piece": move.piece, "reason": why} for move, why in hints]

    @router.get("/{name}/links", response_model=game_models.Links)
    async def links(visit: Visitor, request: Request) -> Any:
        """A link for each person's seat, and one for watching."""
        visit.room.game.require(visit.role, Action.ARRANGE)
        state = visit.room.game.snapshot()
        address = (*policy.addresses, request.url.hostname)[0]
        base = (
            f"{request.url.replace(hostname=address, path='/', query='')}#game={quote(visit.name)}"
        )
        seats = (player for player, seat in enumerate(state.seats) if seat.human)
        roles = {player_name(state.board.info, seat): holder(seat) for seat in seats}
        found = []
        for name, role in (roles | {"Watching": WATCHER}).items():
            url = f"{base}&token={token_for(visit.name, role)}"
            rows = ["".join(map(str, row)) for row in segno.make(url, micro=False).matrix]
            found.append({"name": name, "seat": role.seat, "url": url, "qr": rows})
        return {"shared": bool(policy.addresses), "links": found}

    @router.get("/{name}/record", response_class=Response)
    async def record(visit: Visitor) -> Response:
        """The game as a .blksgf file."""
        disposition = f"attachment; filename*=UTF-8''{quote(visit.name)}.blksgf"
        text = visit.room.game.record().dumps().encode(errors="replace")
        return Response(text, 200, {"content-disposition": disposition}, "application/x-blokus-sgf")

    @router.post("/{name}/review", response_model=game_models.Coaching)
    async def coaching(visit: Visitor, request: Request) -> Any:
        """The game's review, for the visitor's seat or for the people."""
        found = await visit.review(request)
        info = VARIANTS[found.game.variant]
        return found.to_json() | {
            "advice": [" ".join(advice(move, info)) for move in found.moves],
            "mistakes": [puzzle.to_json() for puzzle in mistakes(found)],
        }

    @router.get("/{name}/review", response_class=HTMLResponse)
    async def review_page(visit: Visitor, request: Request) -> Response:
        """The same as a page that needs no other file."""
        page = (await visit.review(request)).to_html()
        # The page carries its own, stricter policy for scripts.
        return HTMLResponse(page, headers={"content-security-policy": "frame-ancestors 'none'"})

    return router


def puzzle_routes(rooms: Rooms) -> APIRouter:
    """Puzzles come from the host's games, so they are the host's alone."""
    router = APIRouter(prefix="/api/v1", tags=["games"])

    @router.post("/puzzles", response_model=list[game_models.PuzzleReply])
    async def get_puzzles(body: game_models.PuzzlesBody, request: Request) -> Any:
        """A few positions with one clearly best move."""
        found = await while_connected(request, find_puzzles(rooms.thinker(), body.game))
        return [puzzle.to_json() for puzzle in found]

    return router


def _record(body: game_models.NewGame, tell: Callable[[str], object]) -> Game:
    if body.setup is None:
        return body.read(body.file, tell)
    return Game.from_board(
        Board.from_pieces(
            body.game or "classic",
            [(Color[piece.color.upper()], piece.move) for piece in body.setup],
            turn=Color[body.turn.upper()],
            scoring=body.scoring or SCORINGS[0],
            start=body.start or STARTS[0],
        )
    )


def _has_address(name: str) -> bool:
    """A name whose bytes are not UTF-8 cannot be put in a link."""
    return name.encode(errors="ignore").decode() == name


def _obey(room: Room, body: game_models.Command, role: Role) -> None:
    game, seat = room.game, body.seat
    match body.do:
        case "move":
            game.require(role, Action.MOVE)
            if body.position not in (None, game.snapshot().board.to_text()):
                raise HTTPException(409, "the position has changed")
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
        case "go":
            if not game.study(role).go_to(body.number, body.other):
                raise HTTPException(409, "there is no such move")
        case "study":
            game.study(role).begin()
        case "play-on":
            game.study(role).play_on()
        case "return":
            game.study(role).leave()
        case "help":
            game.allow_help(role, body.allowed)
        case "unseat":
            game.unseat(role, seat)
