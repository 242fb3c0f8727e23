"""The coach's routes: a hosted game's review and threats, practice, and the openings."""

import asyncio
import secrets
from typing import Any

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.responses import HTMLResponse

from blokus_fast import _shapes
from blokus_fast._play import Action, Explorer, Practice, Task, Trainer, profile_at
from blokus_fast._web import coach_models, game_models
from blokus_fast._web.pool import while_connected
from blokus_fast._web.positions import describe
from blokus_fast._web.rooms import Rooms
from blokus_fast._web.visits import Visitor
from blokus_fast.board import Board, Placement, placement_json
from blokus_fast.move import Move
from blokus_fast.reviews import THEMES, coaching, mistakes
from blokus_fast.variants import find_variant

_MOST_SITTINGS = 20
_MOST_OPENINGS = 12


def coach_routes(rooms: Rooms, explorer: Explorer) -> APIRouter:
    """The routes. Practice and the openings come from the host's games, and are the host's."""
    router = APIRouter(prefix="/api/v1", tags=["games"])
    sittings: dict[str, Practice] = {}

    async def begin(practice: Practice) -> dict[str, Any]:
        await practice.next()
        if len(sittings) >= _MOST_SITTINGS:
            sittings.pop(next(iter(sittings))).close()
        sittings[name := secrets.token_hex(8)] = practice
        return _task_json(name, practice.task)

    @router.post("/games/{name}/review", response_model=game_models.Coaching)
    async def review_of_game(visit: Visitor, request: Request) -> Any:
        """The game's review, for the visitor's seat or for the people."""
        found = await visit.review(request)
        return coaching(found, found.to_json())

    @router.get("/games/{name}/review", response_class=HTMLResponse)
    async def review_page(visit: Visitor, request: Request) -> Response:
        """The same as a page that needs no other file."""
        page = (await visit.review(request)).to_html()
        # The page carries its own, stricter policy for scripts.
        return HTMLResponse(page, headers={"content-security-policy": "frame-ancestors 'none'"})

    @router.post("/games/{name}/threats", response_model=list[_shapes.Threat])
    async def threats(visit: Visitor, request: Request) -> Any:
        """What each rival would do if it moved before the visitor; nothing out of turn."""
        found = await while_connected(request, visit.room.game.threats(visit.role))
        visit.room.announce()  # The game may no longer be rated.
        return [threat.to_json() for threat in found]

    @router.post("/games/{name}/practice", response_model=coach_models.TaskReply)
    async def retry(visit: Visitor, request: Request) -> Any:
        """Begin a sitting at the game's key moves."""
        visit.room.game.require(visit.role, Action.STUDY)
        return await begin(Practice(rooms.thinker(), mistakes(await visit.review(request))))

    @router.post("/practice", response_model=coach_models.TaskReply)
    async def puzzles(body: coach_models.PuzzlesBody) -> Any:
        """Begin a sitting at puzzles, which count for a profile's puzzle rating."""
        trainer = Trainer(profile_at(body.profile), find_variant(body.game).name)
        return await begin(Practice(rooms.thinker(), trainer, body.theme))

    @router.post("/practice/{name}", response_model=coach_models.TaskReply)
    async def practise(name: str, body: coach_models.PracticeCommand) -> Any:
        """Answer, give up or go on."""
        if not (practice := sittings.get(name)):
            raise HTTPException(404, "this practice has ended: load the page again")
        if body.do == "answer":
            await practice.answer(Move(body.move))
        else:
            await (practice.reveal() if body.do == "reveal" else practice.next())
        return _task_json(name, practice.task)

    @router.post("/openings", response_model=coach_models.OpeningsReply)
    async def openings(body: coach_models.OpeningsBody, request: Request) -> Any:
        """The commonest moves in a profile's games, and in the records given to `serve`."""
        board = Board.from_text(body.position)
        tree = await asyncio.to_thread(explorer.tree, profile_at(body.profile), board.variant)
        fork = (await asyncio.to_thread(tree.at, board)).first(_MOST_OPENINGS)
        search = rooms.thinker().run(board, lambda engine, _: fork.judged(engine))
        fields = (await while_connected(request, search)).to_json()
        return {**fields, "total": tree.games, "skipped": tree.skipped}

    return router


def _task_json(name: str, task: Task) -> dict[str, Any]:
    """Until it is over, nothing in it gives the solution away."""
    board, line = task.step.board.copy(), []
    position = describe(board, None if task.over else board.turn, territory=False)
    recent = board.history[len(task.puzzle.board.history) :]
    for move in task.step.solution.line if task.over else ():
        line.append(placement_json(Placement(board.turn, move)))
        board.push(move)
    return {
        "id": name,
        "position": position,
        "line": line,
        "recent": list(map(placement_json, recent)),
        "text": task.text,
        "missed": task.step.missed and str(task.step.missed),
        "answer": task.answer and str(task.answer),
        "reason": task.reason and task.reason.to_json(),
        "themes": THEMES,
    } | {field: getattr(task, field) for field in ("heading", "last", "said", "mood", "standing")}
