"""The routes for games that the server hosts. The page is their one client."""

import asyncio
import json
from collections.abc import AsyncIterator
from typing import Annotated, Any, NamedTuple

import segno
from fastapi import APIRouter, Depends, HTTPException, Query, Request, Response
from fastapi.responses import HTMLResponse, JSONResponse, StreamingResponse

from blokus_fast._phrases import player_name
from blokus_fast._play import Seat, Terms, find_puzzles, matching, rating_in, saved_games
from blokus_fast._web import game_models
from blokus_fast._web.access import GAMES, WATCHER, Keys, Policy, is_host
from blokus_fast._web.game_state import Role, game_state
from blokus_fast._web.pool import while_connected
from blokus_fast._web.rooms import Room, Rooms
from blokus_fast.board import Board
from blokus_fast.records import Game
from blokus_fast.reviews import Review, advice, mistakes
from blokus_fast.variants import SCORINGS, STARTS, VARIANTS, Color

_MOST_LISTED = 100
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

    async def review(self, request: Request) -> Review:
        """The game's review. A guest's is for that guest's seat."""
        color = str(Color(self.role)) if isinstance(self.role, int) else None
        return await while_connected(request, self.room.coach.review(player=color))

    async def state(self, territory: bool) -> dict[str, Any]:
        """The game as the visitor sees it, once it is safe on disk."""
        await self.room.store.settle()
        return game_state(self.name, self.room, self.role, territory=territory)


def game_routes(rooms: Rooms, policy: Policy) -> APIRouter:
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

    @router.get("", response_model=game_models.Library)
    def list_games(words: Annotated[str, Query(max_length=200)] = "") -> Any:
        """The latest saved games that have these words, and the ratings."""
        every = saved_games()
        found = matching(every, words)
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
        record = await asyncio.to_thread(_record, body)
        seats = tuple(Seat(seat.level is None, seat.level) for seat in body.seats)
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
        return await Visit(name, rooms.find(name), None).state(territory=False)

    @router.get("/{name}", response_model=game_models.GameState)
    async def get_state(visit: Visitor, territory: bool = False) -> Response:
        """The game as it stands."""
        return JSONResponse(await visit.state(territory))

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
        return JSONResponse(await visit.state(territory))

    @router.get("/{name}/events", include_in_schema=False)
    async def events(visit: Visitor, territory: bool = False) -> Response:
        async def stream() -> AsyncIterator[str]:
            yield "retry: 500\n\n"
            async for news in visit.room.changes():
                yield f"data: {json.dumps(await visit.state(territory))}\n\n" if news else ":\n\n"

        return StreamingResponse(stream(), media_type="text/event-stream")

    @router.post("/{name}/hint", response_model=list[game_models.HintReply])
    async def hint(visit: Visitor, request: Request) -> Any:
        """Good moves for the visitor, best first; none out of turn."""
        found = await while_connected(request, visit.room.game.hint(visit.player))
        hints = found.hints if found else []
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
        case "skip":
            game.skip()
        case "help":
            game.allow_help(body.allowed)
