"""The engine's HTTP API as an ASGI app, for any server to run or mount. It needs the extra `web`.

`app` takes the options of `blokus-fast serve --api-only` from the environment. It answers to any
host name, so the server that runs it decides who can reach it.
"""

from collections.abc import Iterable

from fastapi import FastAPI

from blokus_fast import _checks, _web
from blokus_fast._processes import usable_cores
from blokus_fast.cli import serve_options

__all__ = ["app", "create_app"]


def create_app(
    *,
    jobs: int | None = None,
    memory: int = 64,
    origins: Iterable[str] = (),
    api_key: str | None = None,
) -> FastAPI:
    """An app that runs `jobs` searches at once, each in `memory` MB.

    The pages of `origins` may use it. With `api_key`, requests must bring that as a bearer token.
    """
    sites = (origins,) if isinstance(origins, str) else tuple(origins)
    policy = _web.Policy(api_only=True, public=True, origins=sites, api_key=api_key)
    jobs = _checks.integer("jobs", usable_cores() if jobs is None else jobs, 1, 1024)
    return _web.create_app(policy, jobs=jobs, memory=_checks.integer("memory", memory, 4, 1 << 20))


_given = serve_options()
app = create_app(
    jobs=_given["jobs"],
    memory=_given["memory"],
    origins=_given["origin"],
    api_key=_given["api_key"],
)
