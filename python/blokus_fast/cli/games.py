"""`blokus-fast games`."""

import importlib

import click

from blokus_fast._drawing import sparkline
from blokus_fast._phrases import count
from blokus_fast._play import (
    RESULTS,
    Profile,
    SavedGame,
    all_profiles,
    games_folder,
    matching,
    rating_in,
    rename_profile,
    saved_games,
)
from blokus_fast._safe_text import printable
from blokus_fast.cli._profiles import profile_option
from blokus_fast.cli.options import echo_json, json_option, variant_option
from blokus_fast.variants import VARIANTS

_NUMBER = click.IntRange(min=1)


@click.command("games")
@click.argument("words", nargs=-1)
@variant_option
@click.option("--result", type=click.Choice(RESULTS), help="List only the games that stand so.")
@click.option("--limit", "-n", type=_NUMBER, default=20, show_default=True, help="Games to list.")
@click.option(
    "--open", "to_open", type=_NUMBER, metavar="N", help="Play or study game N of the list."
)
@click.option("--review", "to_review", type=_NUMBER, metavar="N", help="Review game N of the list.")
@profile_option
@click.option("--rename", metavar="NAME", help="Give the profile another name.")
@json_option
def command(
    words: tuple[str, ...],
    variant: str | None,
    result: str | None,
    limit: int,
    to_open: int | None,
    to_review: int | None,
    profile: Profile,
    rename: str | None,
    as_json: bool,
) -> None:
    """List your saved games, latest first, and your ratings.

    WORDS keep the games whose names, date, variant or result have them all.

    --json gives `total`, `profile`, `profiles`, `ratings` and `games`. A game has `path`,
    `modified`, `variant`, `players`, `humans`, `levels`, `move_number`, `result`, `verdict`,
    `winners` and `rated`.
    """
    if rename is not None:
        profile = rename_profile(profile, rename)
    every, names = saved_games(profile), [other.name for other in all_profiles()]
    games = [
        g for g in matching(every, " ".join([*words, result or ""])) if variant in (None, g.variant)
    ]
    if number := to_open or to_review:
        if to_open and to_review:
            raise click.UsageError("give either --open or --review")
        if number > len(games):
            raise ValueError(
                f"the list has {count(len(games), 'game')}, so there is no game {number}"
            )
        other = importlib.import_module(
            f"blokus_fast.cli.{'play' if to_open else 'review'}"
        ).command
        arguments = [str(games[number - 1].path), *["--json"] * (as_json and not to_open)]
        other.invoke(other.make_context(other.name, arguments))
        return
    ratings = [rating_in(name, every) for name in VARIANTS if variant in (None, name)]
    ratings = [rating for rating in ratings if rating.history]
    if as_json:
        listed = [_json(game) for game in games[:limit]]
        report = {"total": len(games), "games": listed, "ratings": [r.to_json() for r in ratings]}
        echo_json(report | {"profile": profile.name, "profiles": names})
        return
    if len(names) > 1 or rename:
        click.echo(printable(f"The games of {profile.name}. Profiles: {', '.join(names)}."))
    for rating in ratings:
        click.echo(f"{rating.variant}: {rating}\n  {sparkline(rating.history, 70)}")
    for number, game in enumerate(games[:limit], 1):
        click.echo(printable(f"{number:>3}  {game.line}")[:80].rstrip())
    shown = f"{limit} of " * (len(games) > limit)
    click.echo(printable(f"{shown}{count(len(games), 'game')} in {games_folder()}"))


def _json(game: SavedGame) -> dict[str, object]:
    fields = (
        "modified",
        "variant",
        "players",
        "humans",
        "levels",
        "move_number",
        "result",
        "verdict",
        "winners",
    )
    return {"path": str(game.path), "rated": bool(game.rated)} | {
        f: getattr(game, f) for f in fields
    }
