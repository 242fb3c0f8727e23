"""`blokus-fast serve`."""

import contextlib
from importlib.util import find_spec

import click

from blokus_fast._processes import usable_cores


@click.command("serve", context_settings={"show_default": True})
@click.option("--port", type=click.IntRange(0, 65535), default=8123, help="0 takes a free one.")
@click.option("--no-browser", is_flag=True, help="Do not open the page.")
@click.option("--share", is_flag=True, help="Let guests on the local network join games.")
@click.option("--api-only", is_flag=True, help="No page or games. With --share, open to all.")
@click.option("--origin", "origins", multiple=True, help="A site whose pages may use the API.")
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
    port: int,
    no_browser: bool,
    share: bool,
    api_only: bool,
    origins: tuple[str, ...],
    jobs: int | None,
    memory: int,
    openings: tuple[str, ...],
) -> None:
    """Play and study in a browser, and answer the engine's HTTP API."""
    if not all(map(find_spec, ("fastapi", "segno", "uvicorn"))):
        raise ValueError("serve needs the extra 'web': in a clone, run pip install \".[web]\"")
    from blokus_fast._web import Policy, create_app, local_addresses, serve

    addresses = local_addresses() if share else ()
    if share and not addresses:
        raise ValueError("this machine has no address on a network to share")
    policy = Policy(addresses, api_only, tuple(origin.rstrip("/") for origin in origins))
    app = create_app(policy, jobs=jobs or usable_cores(), memory=memory, openings=openings)
    with contextlib.suppress(KeyboardInterrupt):
        serve(app, policy, port, browser=not no_browser)
