"""Matches and tournaments between engines.

`play_match` takes two to four engines, each written as on the command line, and returns a
`Report` with a `Standing` for each:

>>> report = play_match(["largest", "random"], "duo", games=20, seed=1)
>>> first = report.standings[0]
>>> first.name, first.games, first.score.low > 0.5
('largest', 20, True)

`score`, `elo` and `margin` are each an `Estimate`: a `value` and the 95% interval from `low` to
`high`. To play in parallel, pass any `concurrent.futures` executor. To save the games and be
able to resume, pass a folder. To stop as soon as the result is clear, pass an `Sprt`::

    new, old = (Entrant.engine(nodes=400, network=path) for path in ("new.net", "old.net"))
    report = play_match(
        [new, old], "duo", games=2000, sprt=Sprt(0, 20), executor=executor, folder="gate"
    )
    stronger = report.sprt.accepted == "H1"
"""

from blokus_fast.match._entrants import Entrant
from blokus_fast.match._report import Report, Standing
from blokus_fast.match._results import Forfeit, GameResult, Seat
from blokus_fast.match._runner import play_match, resume_match
from blokus_fast.match._statistics import Estimate, Sprt, SprtResult
from blokus_fast.match._tournament import Tournament, play_tournament

# isort: split
# For our other packages alone.
from blokus_fast.match._entrants import LIMITS as LIMITS, read_entrants as read_entrants
from blokus_fast.match._folder import Folder as Folder, new_folder as new_folder
from blokus_fast.match._runner import (
    DEFAULT_GAMES as DEFAULT_GAMES,
    DEFAULT_TIMEOUT as DEFAULT_TIMEOUT,
    MOST_OPENING_MOVES as MOST_OPENING_MOVES,
)

__all__ = [
    "Entrant",
    "Estimate",
    "Forfeit",
    "GameResult",
    "Report",
    "Seat",
    "Sprt",
    "SprtResult",
    "Standing",
    "Tournament",
    "play_match",
    "play_tournament",
    "resume_match",
]
