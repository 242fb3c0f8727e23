"""The coach's routes: a hosted game's review, and puzzles."""

from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse

from blokus_fast._play import find_puzzles, profile_at
from blokus_fast._web import game_models
from blokus_fast._web.pool import while_connected
from blokus_fast._web.rooms import Rooms
from blokus_fast._web.visits import Visitor
from blokus_fast.reviews import coaching, mistakes


def coach_routes(rooms: Rooms) -> APIRouter:
    """The routes. Puzzles come from the host's games, so they are the host's alone."""
    router = APIRouter(prefix="/api/v1", tags=["games"])

    @router.post("/games/{name}/review", response_model=game_models.Coaching)
    async def review_of_game(visit: Visitor, request: Request) -> Any:
        """The game's review, for the visitor's seat or for the people."""
        found = await visit.review(request)
        retries = [puzzle.to_json() for puzzle in mistakes(found)]
        return coaching(found, found.to_json()) | {"mistakes": retries}

    @router.get("/games/{name}/review", response_class=HTMLResponse)
    async def review_page(visit: Visitor, request: Request) -> Response:
        """The same as a page that needs no other file."""
        page = (await visit.review(request)).to_html()
        # The page carries its own, stricter policy for scripts.
        return HTMLResponse(page, headers={"content-security-policy": "frame-ancestors 'none'"})

    @router.post("/puzzles", response_model=list[game_models.PuzzleReply])
    async def get_puzzles(body: game_models.PuzzlesBody, request: Request) -> Any:
        """A few positions with one clearly best move."""
        search = find_puzzles(rooms.thinker(), body.game, profile_at(body.profile))
        return [puzzle.to_json() for puzzle in await while_connected(request, search)]

    return router
