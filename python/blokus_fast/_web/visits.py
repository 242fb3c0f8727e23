"""Who has come to which game."""

from typing import Annotated, Any, NamedTuple

from fastapi import Depends, HTTPException, Request

from blokus_fast._play import HOST, Role, Round
from blokus_fast._web.access import is_host, role_of
from blokus_fast._web.game_state import game_state
from blokus_fast._web.pool import while_connected
from blokus_fast._web.rooms import Room
from blokus_fast.reviews import Review


class Visit(NamedTuple):
    """One request's game, and its role there."""

    name: str
    room: Room
    role: Role

    async def review(self, request: Request) -> Review:
        """The game's review. A guest's is for that guest's seat."""
        return await while_connected(request, self.room.coach.review(role=self.role))

    async def state(self, territory: bool = False) -> dict[str, Any]:
        """The game as the visitor sees it, once it is safe on disk."""
        await self.room.settle()
        return game_state(self.name, self.room, self.role, territory=territory)


async def _admit(name: str, request: Request, token: str | None = None) -> Visit:
    """A link is for a whole series, and follows its guest from seat to seat."""
    played = Round.of(name)
    role = (HOST if is_host(request) else None) if token is None else role_of(played.series, token)
    if role is None:
        raise HTTPException(403, "this link is wrong, incomplete or cancelled")
    room: Room = await request.app.state.rooms.find(name)
    role = played.seated(role, room.players)
    room.greet(role)
    # A page that only asks for news must not take back a seat that the host has just taken.
    if "since" not in request.query_params and room.game.join(role):
        room.update()
    return Visit(name, room, role)


Visitor = Annotated[Visit, Depends(_admit)]
"""Guests bring a `token`; the host needs none."""
