"""`blokus-fast serve`."""

import contextlib
import os
from importlib.util import find_spec

import click

from blokus_fast._processes import usable_cores

_PREFIX = "BLOKUS_FAST_SERVE"


def _key(context: click.Context, option: click.Parameter, key: str | None) -> str | None:
    """Click takes an empty variable for an absent one, which would leave the API open."""
    return os.environ.get(f"{_PREFIX}_API_KEY") if key is None else key


@click.command("serve", context_settings={"show_default": True, "auto_envvar_prefix": _PREFIX})
@click.option("--host", metavar="ADDRESS", help="Where to listen.  [default: 127.0.0.1]")
@click.option("--port", type=click.IntRange(0, 65535), default=8123, help="0 takes a free one.")
@click.option("--no-browser", is_flag=True, help="Do not open the page.")
@click.option("--share", is_flag=True, help="Listen on every address, so that guests can join.")
@click.option(
    "--advertise", metavar="ADDRESS", help="The name, address or URL by which others reach it."
)
@click.option("--api-only", is_flag=True, help="No page or games. With --share, open to all.")
@click.option("--api-key", callback=_key, help="The bearer token that the engine's routes need.")
@click.option("--origin", multiple=True, help="A site whose pages may use the API.")
@click.option(
    "--log/--no-log",
    default=None,
    help="Write a line for each request to stderr.  [default: with --api-only or --host]",
)
@click.option(
    "--jobs", "-j", type=click.IntRange(1, 256), help="Searches at once.  [default: cores]"
)
@click.option("--memory", type=click.IntRange(4, 1 << 20), default=64, help="MB for each search.")
@click.option(
    "--openings",
    multiple=True,
    type=click.Path(exists=True),
    help="Records, or a folder of them, for the Openings panel.",
)
def command(
    host: str | None,
    port: int,
    no_browser: bool,
    share: bool,
    advertise: str | None,
    api_only: bool,
    api_key: str | None,
    origin: tuple[str, ...],
    log: bool | None,
    jobs: int | None,
    memory: int,
    openings: tuple[str, ...],
) -> None:
    """Play and study in a browser, and answer the engine's HTTP API.

    Each option can also be set in the environment: --api-key as BLOKUS_FAST_SERVE_API_KEY.
    """
    if not all(map(find_spec, ("fastapi", "segno", "uvicorn"))):
        raise ValueError("serve needs the extra 'web': in a clone, run pip install \".[web]\"")
    from blokus_fast._web import Policy, create_app, host_key, listen, reach, serve

    with listen(host or ("0.0.0.0" if share else "127.0.0.1"), port) as listener:
        addresses, link = reach(listener, host, advertise)
        if share and not addresses:
            raise ValueError("this machine has no address on a network to share")
        policy = Policy(
            addresses,
            link,
            api_only,
            public=api_only and bool(addresses),
            origins=origin,
            api_key=api_key,
            host_key=None if api_only else host_key(),
        )
        app = create_app(policy, jobs=jobs or usable_cores(), memory=memory, openings=openings)
        log = bool(api_only or host) if log is None else log
        with contextlib.suppress(KeyboardInterrupt):
            serve(app, policy, listener, browser=not no_browser, log=log)
