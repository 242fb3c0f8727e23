"""The routes for profiles and their saved games. All are the host's alone."""

import asyncio
from typing import Annotated, Any

from fastapi import APIRouter, Query

from blokus_fast._phrases import player_name
from blokus_fast._play import (
    NAMELESS,
    Action,
    Profile,
    SavedGame,
    all_profiles,
    copies_of,
    delete_files,
    matching,
    profile_at,
    profile_named,
    rating_change,
    rating_in,
    remove_profile,
    rename_profile,
    restore_files,
    saved_games,
    short_name,
)
from blokus_fast._web import game_models
from blokus_fast._web.rooms import Rooms
from blokus_fast._web.visits import Visitor
from blokus_fast.variants import VARIANTS

_MOST_LISTED = 100


def library_routes(rooms: Rooms) -> APIRouter:
    """The routes. A `profile` is a key, and by default the first."""
    router = APIRouter(prefix="/api/v1", tags=["games"])

    @router.get("/profiles", response_model=list[game_models.ProfileReply])
    def list_profiles() -> Any:
        """Everyone who plays on this machine."""
        return [profile._asdict() for profile in all_profiles()]

    @router.post("/profiles", response_model=game_models.ProfileReply)
    def name_profile(body: game_models.ProfileBody) -> Any:
        """Rename a profile; without a key, find or make the one of that name."""
        if body.key is None:
            return profile_named(body.name)._asdict()
        return rename_profile(profile_at(body.key), body.name)._asdict()

    @router.delete("/profiles/{key}", status_code=204)
    def delete_profile(key: str) -> None:
        """Remove a profile that has no games."""
        remove_profile(profile_at(key))

    @router.get("/games", response_model=game_models.Library)
    def list_games(
        words: Annotated[str, Query(max_length=200)] = "", profile: str | None = None
    ) -> Any:
        """A profile's latest games that have these words, and its ratings."""
        owner = profile_at(profile)
        every = saved_games(owner)
        found = [game for game in matching(every, words) if _has_address(game.file)]
        return {
            "games": [_entry(game, owner) for game in found[:_MOST_LISTED]],
            "total": len(found),
            "ratings": [rating_in(variant, every).to_json() for variant in VARIANTS],
        }

    @router.delete("/games/{name}", response_model=game_models.Deleted)
    async def delete_game(visit: Visitor, profile: str | None = None) -> Any:
        """Take one of a profile's games, with its copies, out of the library."""
        visit.room.game.require(visit.role, Action.ARRANGE)
        paths = copies_of(visit.name, profile_at(profile))
        for path in paths:
            rooms.shut(path.stem)
        return {"receipt": delete_files(paths)}

    @router.post("/deleted/{receipt}", status_code=204)
    def restore_game(receipt: str) -> None:
        """Put a deleted game back."""
        restore_files(receipt)

    @router.get("/games/{name}/rating", response_model=game_models.RatingChange | None)
    async def change_of_rating(visit: Visitor) -> Any:
        """What the game did to its player's rating; null unless it is over, and rated."""
        visit.room.game.require(visit.role, Action.ARRANGE)
        await visit.room.settle()
        change = await asyncio.to_thread(rating_change, visit.room.game.snapshot().identity)
        return change and {"before": change.before.to_json(), "after": change.after.to_json()}

    return router


def _entry(game: SavedGame, viewer: Profile) -> dict[str, Any]:
    def name(player: int, given: str) -> str:
        if given == NAMELESS and len(game.humans) == 1:
            return viewer.name
        named = given not in ("", NAMELESS)
        return short_name(given) if named else player_name(VARIANTS[game.variant], player)

    names = [name(player, given) for player, given in enumerate(game.players)]
    return {
        "id": game.path.stem,
        "players": names,
        "outcome": game._replace(players=names).outcome,
        "rated": bool(game.rated),
        "studied": not game.identity,
        "owned": game.owner == viewer.key,
    } | {
        key: getattr(game, key) for key in ("variant", "result", "over", "move_number", "modified")
    }


def _has_address(name: str) -> bool:
    """A name whose bytes are not UTF-8 cannot be put in a link."""
    return name.encode(errors="ignore").decode() == name
