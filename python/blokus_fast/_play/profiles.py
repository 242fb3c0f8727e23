"""The people who play on this machine.

profiles.json, beside the folder of games, has `version` 1 and `profiles`, each with `key` and
`name`. In a record, BFPROFILE[1][KEY] names any owner but the first profile.
"""

import hashlib
import itertools
import json
import re
import unicodedata
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from blokus_fast._files import contents, rewrite
from blokus_fast._play.folders import games_folder
from blokus_fast._safe_text import quote
from blokus_fast.records import Game

LONGEST_NAME = 40
_MOST_PROFILES = 1000
_VERSION = 1
_PROPERTY = "BFPROFILE"
_KEY = re.compile(r"first|[0-9a-f]{8}")


class Profile(NamedTuple):
    """One person. Games name the key, which stays when the name changes."""

    key: str
    name: str

    def file(self, name: str) -> Path:
        """A file of this person's own. Its folder exists."""
        folder = games_folder().with_name("profiles") / self.key
        folder.mkdir(parents=True, exist_ok=True)
        return folder / name


FIRST = Profile("first", "Player")
"""The first profile until it is renamed. It owns every game that names no other."""


def all_profiles() -> list[Profile]:
    """All of them, in the order in which they were made."""
    return _parse(contents(_path()))


def profile_at(key: str | None) -> Profile:
    """The profile with a key; without one, the first."""
    for profile in all_profiles():
        if key in (None, profile.key):
            return profile
    raise ValueError("there is no such profile")


def profile_named(name: str | None) -> Profile:
    """The profile of that name in any case, which is made if it is new; without one, the first."""
    if name is None:
        return all_profiles()[0]
    wanted = clean_name(name)

    def add(known: list[Profile]) -> list[Profile]:
        if _find(known, wanted):
            return known
        if len(known) >= _MOST_PROFILES:
            raise ValueError(f"there are {_MOST_PROFILES} profiles already")
        # The same name gets the same key, and so its games back, if the list is ever lost.
        seeds = (f"{n} {wanted.casefold()}".encode() for n in itertools.count())
        keys = (hashlib.sha256(seed).hexdigest()[:8] for seed in seeds)
        return [*known, Profile(next(k for k in keys if k not in dict(known)), wanted)]

    found = _find(all_profiles(), wanted) or _find(_change(add), wanted)
    assert found
    return found


def rename_profile(profile: Profile, name: str) -> Profile:
    """Give a profile a name that no other has."""
    renamed = profile._replace(name=clean_name(name))

    def rename(known: list[Profile]) -> list[Profile]:
        if (_find(known, renamed.name) or profile).key != profile.key:
            raise ValueError(f"there is a profile named {quote(renamed.name)} already")
        return [renamed if other.key == profile.key else other for other in known]

    _change(rename)
    return renamed


def forget_profile(profile: Profile) -> None:
    """Take a profile off the list. Its files stay."""
    if profile.key == FIRST.key:
        raise ValueError("the first profile can be renamed, but not removed")
    _change(lambda known: [other for other in known if other.key != profile.key])


def clean_name(name: str) -> str:
    """A person's name with its spaces and accents in one form.

    >>> clean_name("  Ann   Lee ")
    'Ann Lee'
    """
    name = unicodedata.normalize("NFC", " ".join(name.split()))
    if not 0 < len(name) <= LONGEST_NAME:
        raise ValueError(f"a name has 1 to {LONGEST_NAME} characters")
    if any(unicodedata.category(character) in ("Cc", "Cs") for character in name):
        raise ValueError(f"the name {quote(name)} has a character that cannot be shown")
    return name


def owner_of(game: Game) -> str:
    """The key of the profile that a record names, or else of the first."""
    version, key, *_ = [*game.root.properties.get(_PROPERTY, []), "", ""]
    return key if version == str(_VERSION) else FIRST.key


def set_owner(game: Game, profile: Profile) -> None:
    """Make a record a profile's."""
    game.root.properties.pop(_PROPERTY, None)
    if profile.key != FIRST.key:
        game.root.properties[_PROPERTY] = [str(_VERSION), profile.key]


def _find(known: list[Profile], name: str) -> Profile | None:
    return next((p for p in known if p.name.casefold() == name.casefold()), None)


def _path() -> Path:
    return games_folder().with_name("profiles.json")


def _parse(data: bytes) -> list[Profile]:
    if not data:
        return [FIRST]
    try:
        stored = json.loads(data)
        if stored["version"] == _VERSION:
            known = [
                Profile(entry["key"], clean_name(entry["name"])) for entry in stored["profiles"]
            ]
            if known[0].key != FIRST.key or not all(_KEY.fullmatch(key) for key, _ in known):
                raise ValueError
            return known
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        advice = "mend it, or delete it and make the profiles again under their first names"
        raise ValueError(f"{_path()} is damaged: {advice}") from None
    raise ValueError(f"{_path()} needs a newer version of blokus-fast")


def _change(change: Callable[[list[Profile]], list[Profile]]) -> list[Profile]:
    def edit(data: bytes) -> bytes:
        listed = [profile._asdict() for profile in change(_parse(data))]
        return json.dumps({"version": _VERSION, "profiles": listed}, indent=1).encode()

    _path().parent.mkdir(parents=True, exist_ok=True)
    rewrite(_path(), edit)
    return all_profiles()
