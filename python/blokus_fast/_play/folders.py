"""Where the user's games and profiles are kept."""

import os
from pathlib import Path

import platformdirs

_APPLICATION = "blokus-fast"


def games_folder() -> Path:
    """The folder of automatically saved games. XDG_STATE_HOME moves it on every system."""
    state = Path(os.environ.get("XDG_STATE_HOME", ""), _APPLICATION)
    usual = platformdirs.user_state_path(_APPLICATION, appauthor=False)
    return (state if state.is_absolute() else usual) / "games"
