"""Puts the server together."""

import mimetypes
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from fastapi import Depends, FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.middleware.cors import CORSMiddleware
from fastapi.responses import FileResponse, JSONResponse, RedirectResponse
from fastapi.security import HTTPBearer
from fastapi.staticfiles import StaticFiles

from blokus_fast._play import Explorer, NotAllowedError, OutOfTurnError
from blokus_fast._safe_text import describe_error, printable
from blokus_fast._version import __version__
from blokus_fast._web.access import COOKIE, HEALTH, Guard, Policy, same_secret
from blokus_fast._web.coach_api import coach_routes
from blokus_fast._web.engine_api import engine_routes
from blokus_fast._web.game_api import game_routes
from blokus_fast._web.library_api import library_routes
from blokus_fast._web.pool import SearchPool
from blokus_fast._web.replies import Health, Problem
from blokus_fast._web.rooms import Rooms

# Browsers refuse a module of any other type, and some systems know .js as plain text.
mimetypes.add_type("text/javascript", ".js")

_COOKIE_SECONDS = 400 * 86_400  # Browsers keep none for longer.
# Given as a model, it would take on the media type of each route. That of pictures names the model.
_PROBLEM = {"schema": {"$ref": f"#/components/schemas/{Problem.__name__}"}}
_PROBLEMS: dict[int | str, dict[str, Any]] = {
    status: {"content": {"application/json": _PROBLEM}, "description": description}
    for status, description in {
        400: "The body is not JSON",
        401: "The API key is missing or wrong",
        403: "Not for this client",
        404: "No such game",
        409: "Not now",
        413: "Past a limit",
        422: "Bad input",
        429: "Busy",
        503: "The server is stopping: ask another",
        507: "The saved games cannot be used",
    }.items()
}


def create_app(
    policy: Policy, *, jobs: int, memory: int, pace: float = 0.4, openings: Sequence[str] = ()
) -> FastAPI:
    """`jobs` searches run for requests, and as many for games, `pace` seconds apart."""
    app = FastAPI(
        title="blokus-fast",
        version=__version__,
        docs_url=None,  # Those pages would load scripts from elsewhere.
        redoc_url=None,
        responses=_PROBLEMS,
    )
    app.state.policy = policy
    app.state.pool = SearchPool(jobs, memory)
    app.state.rooms = Rooms(jobs, memory, pace)
    # The guard checks the key. This only describes it.
    keyed = [Depends(HTTPBearer(auto_error=False))] if policy.api_key else []
    app.include_router(engine_routes(app.state.pool), dependencies=keyed)
    app.add_api_route(HEALTH, health)
    if not policy.api_only:
        app.include_router(game_routes(app.state.rooms, policy))
        app.include_router(library_routes(app.state.rooms))
        app.include_router(coach_routes(app.state.rooms, Explorer(openings)))
        shared = Path(__file__).parents[1] / "pictures" / "web"
        app.mount("/pictures/web", StaticFiles(directory=shared))
        app.mount("/page", StaticFiles(directory=Path(__file__).with_name("page")))
        app.add_route("/", _index, include_in_schema=False)
    for kind in (ValueError, OSError, RequestValidationError):
        app.add_exception_handler(kind, _explain)
    app.add_middleware(Guard, policy=policy)
    if policy.origins:
        app.add_middleware(
            CORSMiddleware, allow_origins=policy.origins, allow_methods=["*"], allow_headers=["*"]
        )
    return app


async def health() -> Health:
    """Whether the server answers. It needs no key, and takes any host name."""
    return {"status": "ok", "version": __version__}


def _index(request: Request) -> Response:
    """The host's link leaves its key in a cookie, so that the address bar never shows it."""
    if "key" not in request.query_params:
        return FileResponse(Path(__file__).with_name("page") / "index.html")
    reply, key = RedirectResponse("./", 303), request.query_params["key"]
    if same_secret(key, request.app.state.policy.host_key):
        reply.set_cookie(COOKIE, key, _COOKIE_SECONDS, httponly=True)
    return reply


def _explain(request: Request, error: Exception) -> Response:
    if isinstance(error, RequestValidationError):
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"][1:])) or "the body"
        return JSONResponse({"detail": printable(f"{place[:100]}: {first['msg']}")}, 422)
    if isinstance(error, OSError):
        return JSONResponse({"detail": f"cannot use the saved games: {error.strerror}"}, 507)
    assert isinstance(error, ValueError)
    status = {NotAllowedError: 403, OutOfTurnError: 409}.get(type(error), 422)
    return JSONResponse({"detail": describe_error(error)}, status)
