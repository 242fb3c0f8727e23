"""The engine's routes. They keep nothing between requests."""

import asyncio
import json
import threading
from collections.abc import AsyncIterator, Sequence
from typing import Any

from fastapi import APIRouter, HTTPException, Request, Response

from blokus_fast import pictures
from blokus_fast._phrases import RULES, VARIANT_RULES
from blokus_fast._play import MOST_REVIEWED_MOVES
from blokus_fast._web import models, replies
from blokus_fast._web.geometry import with_geometry
from blokus_fast._web.pool import PlacedStream, SearchPool, while_connected
from blokus_fast._web.positions import catalogue, describe
from blokus_fast.analysis import Analysis
from blokus_fast.board import Board, placement_json, position_json
from blokus_fast.errors import IllegalMoveError
from blokus_fast.explanation import explain
from blokus_fast.levels import DEFAULT_LEVEL, Limits
from blokus_fast.move import Move
from blokus_fast.records import Game, played_nodes
from blokus_fast.reviews import Attempt, Review, judge_answer, review, usual_effort
from blokus_fast.variants import VARIANTS

_USUAL = Limits(level=DEFAULT_LEVEL)
_PICTURE_TYPES = {"svg": "image/svg+xml", "png": "image/png"}
_PICTURES: dict[int | str, dict[str, Any]] = {
    200: {"content": {kind: {} for kind in _PICTURE_TYPES.values()}},
    501: {"model": replies.Problem, "description": "The extra for PNG is not installed"},
}
_STREAM = "application/x-ndjson"


class _Lines(Response):
    media_type = _STREAM


def engine_routes(pool: SearchPool) -> APIRouter:
    """The routes, whose searches share `pool`."""
    router = APIRouter(prefix="/api/v1", tags=["engine"])

    @router.get("/catalogue", response_model=replies.Catalogue)
    def get_catalogue() -> Any:
        """The variants, rules, levels and pieces."""
        return catalogue() | {"rules": RULES, "variant_rules": VARIANT_RULES}

    @router.post("/position", response_model=replies.PositionReply)
    def position(body: models.StateBody) -> Any:
        """A position's state and legal placements."""
        told: dict[str, str | None] = {"assumed": None}
        board = body.read(tell=lambda line: told.update(assumed=line)).board()
        found = describe(board, board.turn, territory=body.territory) | told
        return with_geometry(found, board.size, body.row_zero)

    @router.post("/check")
    def check(body: models.CheckBody) -> replies.CheckReply:
        """Whether a move is legal, and why not."""
        board = body.read().board()
        try:
            board.push(body.move)
        except IllegalMoveError as e:
            return replies.CheckReply(legal=False, code=e.code, square=e.square, reason=str(e))
        return replies.CheckReply(legal=True, code=None, square=None, reason=None)

    @router.post("/picture", response_class=Response, responses=_PICTURES)
    def picture(body: models.PictureBody) -> Response:
        """The board as SVG or PNG."""
        draw = pictures.svg if body.format == "svg" else pictures.png
        hands = body.format == "png" if body.hands is None else body.hands
        try:
            drawn = draw(body.read().board(), territory=body.territory, hands=hands, size=body.size)
        except ImportError as error:
            raise HTTPException(501, str(error)) from None
        return Response(drawn, media_type=_PICTURE_TYPES[body.format])

    @router.post("/move", response_model=replies.MoveReply)
    async def move(body: models.MoveBody, request: Request) -> Any:
        """The engine's move."""
        limits, board = body.limits(Limits() if body.clock else _USUAL), await _board(body)

        async def search() -> Analysis:
            async with pool.engine(body.seed) as engine:
                chosen = await engine.play_async(
                    board, clock=body.timer(), moves=body.moves, top=body.top, **limits._asdict()
                )
                board.push(chosen)
                assert engine.last_analysis
                return engine.last_analysis

        found = await while_connected(request, search())
        reply = {**found[0].to_json(), **found.to_json(), "position": board.to_text()}
        return with_geometry(reply, board.size, body.row_zero)

    @router.post("/analyse", response_model=replies.AnalysisReply)
    async def analyse(body: models.SearchBody, request: Request) -> Any:
        """The best moves."""
        limits, board = body.limits(_USUAL), await _board(body)

        async def search() -> Analysis:
            async with pool.engine(body.seed) as engine:
                return await engine.analyse_async(
                    board, top=body.top, moves=body.moves, **limits._asdict()
                )

        reply = {**await _about(board), **(await while_connected(request, search())).to_json()}
        return with_geometry(reply, board.size, body.row_zero)

    @router.post(
        "/analyse/stream", response_class=_Lines, responses={200: {"model": replies.LiveReply}}
    )
    async def stream(body: models.SearchBody) -> Response:
        """Ever better replies of `/analyse`, one on each line, until a limit or a proof."""
        time, nodes, _ = body.limits(Limits(models.MAX_SECONDS)).without_level()
        board = await _board(body)
        about = await _about(board)
        for move in body.moves or ():
            board.copy().push(move)  # Once the stream has begun, it is too late to refuse one.

        async def lines() -> AsyncIterator[str]:
            async with (
                pool.engine(body.seed, placed=True) as engine,
                engine.analysis(
                    board, time=time, nodes=nodes, top=body.top, moves=body.moves, interval=0.25
                ) as live,
            ):
                async for found in live:
                    steps = [_steps(board, move.line) for move in found]
                    reply = {**about, **found.to_json(), "lines": steps}
                    yield f"{json.dumps(with_geometry(reply, board.size, body.row_zero))}\n"

        return PlacedStream(pool, lines(), _STREAM)

    @router.post("/review", response_model=replies.ReviewReply)
    async def review_game(body: models.ReviewBody, request: Request) -> Any:
        """A verdict on every move. The limits are for an average move."""
        game = await asyncio.to_thread(body.read)
        found = await while_connected(request, _review(pool, game, body))
        return with_geometry(found.to_json(), VARIANTS[game.variant].size, body.row_zero)

    @router.post("/attempt", response_model=replies.AttemptReply)
    async def attempt(body: models.AttemptBody, request: Request) -> Any:
        """Whether an answer to a puzzle is as good as its solution, and why not."""
        board, moves = await _board(body), (Move(body.solution), Move(body.move))
        missed = None if body.missed is None else Move(body.missed)

        async def search() -> Attempt:
            async with pool.engine(body.seed) as engine:
                return await asyncio.to_thread(judge_answer, board, *moves, engine, missed)

        found = await while_connected(request, search())
        return with_geometry(found.to_json(), board.size, body.row_zero)

    return router


async def _review(pool: SearchPool, game: Game, body: models.ReviewBody) -> Review:
    """Review a game within the limits of one request. Cancelling it stops the work."""
    moves = max(len(played_nodes(game)), 1)
    if moves > MOST_REVIEWED_MOVES:
        raise HTTPException(413, f"a review may have at most {MOST_REVIEWED_MOVES} moves")
    limits = body.limits(usual_effort(moves), moves)._asdict()
    cancelled = threading.Event()

    def go_on(done: int, total: int) -> None:
        if cancelled.is_set():
            raise InterruptedError

    async with pool.engine(body.seed) as engine:
        try:
            return await asyncio.to_thread(
                review, game, player=body.player, engine=engine, progress=go_on, **limits
            )
        finally:
            cancelled.set()
            engine.stop()


async def _board(body: models.PositionBody) -> Board:
    return await asyncio.to_thread(lambda: body.read().board())


async def _about(board: Board) -> dict[str, Any]:
    explanation = await asyncio.to_thread(explain, board)
    return {**position_json(board), "explanation": explanation.to_json()}


def _steps(board: Board, line: Sequence[Move]) -> list[dict[str, Any]]:
    after, steps = board.copy(), []
    for move in line:
        after.push(move)
        steps.append({**placement_json(after.history[-1]), "scores": after.scores()})
    return steps
