"""`blokus-fast play`."""

import contextlib
import os
import signal
import sys
from collections.abc import Iterator
from pathlib import Path

import click

from blokus_fast import _networks
from blokus_fast._files import contents
from blokus_fast._line_interface import LineInterface
from blokus_fast._play import (
    Controller,
    Profile,
    Seat,
    Thinker,
    games_folder,
    open_game,
    parse_seats,
    record_path,
    unfinished_games,
)
from blokus_fast.cli._profiles import profile_option
from blokus_fast.cli._reports import standard_input, wants_ansi
from blokus_fast.cli.options import memory_option, network_option, search_options
from blokus_fast.cli.position import is_file, load_game, position_options
from blokus_fast.levels import Limits

_INTERRUPTED = 130


@click.command("play")
@position_options
@click.option(
    "--players",
    "-p",
    "seats",
    type=parse_seats,
    metavar="SEATS",
    help="human, engine or engine:LEVEL for each player, with commas between, or one for all.  "
    "[default: a human moves first, against engines]",
)
@search_options
@memory_option
@network_option
@profile_option
@click.option("--resume", is_flag=True, help="Go on with the latest unfinished game.")
@click.option(
    "--save",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE",
    help="Save to FILE after every move. If it holds a game, go on with that game.",
)
@click.option("--line", is_flag=True, help="Use the line interface even on a terminal.")
@click.option("--letters", is_flag=True, help="Write each colour's letter on its squares.")
def command(
    position: str | None,
    move_number: int | None,
    variant: str | None,
    scoring: str | None,
    start: str | None,
    seats: tuple[Seat, ...] | None,
    limits: Limits,
    threads: int,
    seed: int | None,
    memory: int,
    network: str | None,
    profile: Profile,
    resume: bool,
    save: Path | None,
    line: bool,
    letters: bool,
) -> None:
    """Play a game, or step through a saved one.

    A terminal gets the full screen, and a pipe the line interface. Every move is saved.
    """
    standard_input()
    save = save and record_path(save)
    trained = None if network is None else _networks.load(network)
    if resume:
        if position is not None:
            raise click.UsageError("give either POSITION or --resume")
        position = _latest_unfinished(variant, profile)
    elif position is None and save is not None and contents(save):
        position = str(save.absolute() if str(save) == "-" else save)

    full_screen = not line and position != "-" and _has_terminal()
    chosen = (position, move_number, variant, scoring, start, seats, save, network, *limits)
    thinker, game = Thinker(threads=threads, memory=memory, seed=seed, network=trained), None
    if not full_screen or any(choice is not None for choice in chosen):
        record = load_game(position, variant, scoring, start)
        if trained:
            trained.require(record.variant)
        looking = full_screen and is_file(position) and not (seats or save)
        game = open_game(
            record,
            thinker,
            purpose="look" if looking else "play",
            save=save,
            seats=seats,
            limits=limits,
            move_number=move_number,
            profile=profile,
        )

    if game and not full_screen:
        with _closing([game]):
            _play_by_lines(game, profile, offer_resume=position is None and save is None)
        return

    from blokus_fast._full_screen import BlokusApp  # Textual takes a while to import.

    app = BlokusApp(game, thinker, profile=profile, letters=letters)
    with _closing(app.games):
        app.run()
    sys.exit(app.return_code)


@contextlib.contextmanager
def _closing(games: list[Controller]) -> Iterator[None]:
    """However play ends, save what is unsaved, and say where the last game is."""
    # One that is ignored, as under nohup, stays so.
    endings = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    endings = [ending for ending in endings if signal.getsignal(ending) is signal.SIG_DFL]
    for ending in endings:
        signal.signal(ending, lambda number, _: sys.exit(128 + number))
    try:
        yield
    finally:
        losses = [game.close() for game in games]
        for ending in endings:
            signal.signal(ending, signal.SIG_DFL)
        for lost in filter(None, losses):
            click.echo(lost, err=True)
        if games and (saved_in := games[-1].snapshot().saved_in):
            click.echo(f"Saved in {saved_in}", err=True)


def _play_by_lines(game: Controller, profile: Profile, *, offer_resume: bool) -> None:
    if offer_resume and (earlier := next(unfinished_games(profile), None)):
        click.echo(f"--resume goes on with your last game ({earlier.description}).", err=True)
    try:
        LineInterface(game, ansi=wants_ansi()).run()
    except KeyboardInterrupt:
        click.echo(err=True)
        sys.exit(_INTERRUPTED)


def _latest_unfinished(variant: str | None, profile: Profile) -> str:
    for game in unfinished_games(profile):
        if variant in (None, game.variant):
            return str(game.path)
    kind = f"{variant} game" if variant else "game"
    raise ValueError(f"there is no unfinished {kind} in {games_folder()}")


def _has_terminal() -> bool:
    capable = os.environ.get("TERM") != "dumb"
    return capable and all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))
