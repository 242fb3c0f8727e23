"""`blokus-fast review`."""

import contextlib
import os
import sys
from pathlib import Path

import click
from tqdm import tqdm

from blokus_fast._files import RECORD_SUFFIXES, contents, write_atomic
from blokus_fast._phrases import count
from blokus_fast._play import Profile, as_played, games_folder, note_faults, saved_games
from blokus_fast._safe_text import describe_error
from blokus_fast.cli._profiles import profile_option
from blokus_fast.cli._reports import check_output, wants_ansi
from blokus_fast.cli.options import (
    echo_json,
    json_option,
    network_option,
    rules_options,
    search_options,
)
from blokus_fast.cli.position import is_file, load_game
from blokus_fast.engine import Engine
from blokus_fast.levels import Limits
from blokus_fast.records import (
    Game,
    Origin,
    RecordError,
    covers,
    has_company,
    origin_of,
    played_nodes,
    write_game,
)
from blokus_fast.reviews import (
    Review,
    choose_players,
    habit_text,
    habits,
    review,
    usual_effort,
    without_review,
)

_BAR = "Reviewing {percentage:3.0f}%|{bar}| {elapsed}<{remaining}"
_BRIEF_NODES = 40_000  # For each game after the first.
_FILE = click.Path(dir_okay=False, path_type=Path)


@click.command("review")
@click.argument("source", metavar="[GAME]", required=False)
@click.option(
    "--player",
    multiple=True,
    metavar="WHO",
    help="Whose key moves: a colour, a name or all.  [default: the humans, or all]",
)
@click.option(
    "--games",
    "most",
    type=click.IntRange(min=1),
    default=20,
    show_default=True,
    help="The most to review of several.",
)
@rules_options
@search_options
@network_option
@profile_option
@click.option("--html", type=_FILE, help="Also write a web page to step through.")
@click.option("--sgf", "--blksgf", type=_FILE, help="Also write the game with annotations.")
@json_option
def command(
    source: str | None,
    player: tuple[str, ...],
    most: int,
    variant: str | None,
    scoring: str | None,
    start: str | None,
    limits: Limits,
    threads: int,
    seed: int | None,
    network: str | None,
    profile: Profile,
    html: Path | None,
    sgf: Path | None,
    as_json: bool,
) -> None:
    """Judge every move of a game, and say which decided it and why.

    Without GAME, it is the last one that you finished. A folder, or a file of several games, gives
    each player's recurring faults. A game takes some seconds unless --time, --nodes or --level sets
    the effort for a move.
    """
    games = _games(_last_finished(profile) if source is None else source, variant, scoring, start)
    several = len(games) > 1
    if html and sgf and html.resolve() == sgf.resolve():
        raise click.UsageError("--html and --sgf need different files")
    if html:
        check_output(html, (".html", ".htm"), source=source)
    engine = Engine(threads=threads, seed=seed, network=network)
    games = _with_player(games, player)[:most]
    for game in games:
        as_played(game)
    target = None
    if sgf:
        check_output(sgf, RECORD_SUFFIXES)
        target = _target(sgf, games[0])
    reviews: list[Review] = []

    with tqdm(total=len(games), bar_format=_BAR, leave=False, disable=None, file=sys.stderr) as bar:

        def progress(done: int, total: int) -> None:
            bar.update(len(reviews) + done / max(total, 1) - bar.n)

        for game in games:
            brief = usual_effort(len(played_nodes(game)), _BRIEF_NODES) if reviews else Limits()
            effort = (limits or brief)._asdict()
            reviews.append(
                review(game, player=player or None, engine=engine, **effort, progress=progress)
            )

    with contextlib.suppress(OSError, ValueError):  # `puzzles` will say what is wrong.
        for found in reversed(reviews):
            note_faults(found)
    first = reviews[0]
    if several and (html or sgf or as_json):
        click.echo("Using the first game of several.", err=True)
    if html:
        write_atomic(html, first.to_html().encode())
    if as_json:
        summed = {"habits": [summary.to_json() for summary in habits(reviews)]} if several else {}
        echo_json({**first.to_json(), **summed})
    elif several:
        click.echo(f"{count(len(reviews), 'game')}\n\n{habit_text(habits(reviews))}")
    else:
        click.echo(first.to_text(ansi=wants_ansi()))
    if target:
        write_game(target, first.to_game().dumps())


def _target(path: Path, game: Game) -> Origin:
    """Where the annotated game goes: to a new file, or in place of a version of itself."""
    if (own := origin_of(game)) and own.is_at(path):
        return own
    if not contents(path):
        return Origin(str(path))
    with contextlib.suppress(RecordError):
        for old in Game.load_all(path):
            as_played(old)
            if covers(without_review(game).root, without_review(old).root) and (
                found := origin_of(old)
            ):
                return found
    raise ValueError(f"{path} holds another game, or notes that would be lost: choose another name")


def _last_finished(profile: Profile) -> str:
    for game in saved_games(profile):
        if game.over:
            return str(game.path)
    raise ValueError(f"there is no finished game in {games_folder()}: name a GAME")


def _games(source: str, variant: str | None, scoring: str | None, start: str | None) -> list[Game]:
    if os.path.isdir(source):  # noqa: PTH112 - It does not raise on text too long for a name.
        files = (f for f in Path(source).iterdir() if f.suffix.lower() in RECORD_SUFFIXES)
        games = [game for file in sorted(files, reverse=True) for game in _games_in(file)]
        if games := [game for game in games if variant in (None, game.variant)]:
            return games
        raise ValueError(f"{source} holds no {variant or 'recorded'} game")
    first = load_game(source, variant, scoring, start, quiet=True)
    if has_company(first) and is_file(source):
        try:
            return [first, *Game.load_all(source)[1:]]
        except ValueError as error:
            click.echo(describe_error(error), err=True)
    if has_company(first):
        click.echo("Using the first game of several.", err=True)
    return [first]


def _games_in(file: Path) -> list[Game]:
    """One bad file is named, and does not stop the review of a folder."""
    try:
        if not file.is_file():
            raise ValueError(f"{file}: it is not a regular file")
        return Game.load_all(file)
    except (OSError, ValueError) as error:
        click.echo(f"Skipping {describe_error(error)}", err=True)
        return []


def _with_player(games: list[Game], player: tuple[str, ...]) -> list[Game]:
    """The games that the player took part in."""
    found = []
    for game in games:
        with contextlib.suppress(ValueError):
            choose_players(game, player)
            found.append(game)
    return found or games[:1]  # Reviewing that one says who its players are.
