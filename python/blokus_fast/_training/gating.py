"""Decides by a match whether the latest network replaces the best."""

import concurrent.futures
from typing import Any

from blokus_fast import _networks
from blokus_fast._training.run import BEST, LATEST, Run
from blokus_fast.match import Entrant, play_match


def gate(run: Run, executor: concurrent.futures.Executor | None) -> dict[str, Any]:
    """Play the latest network against the best so far, at first the hand-made evaluation."""
    recipe, progress = run.state.recipe, run.state.progress
    best = (run.folder / BEST).resolve()
    holder = str(best) if best.exists() else _networks.HANDMADE
    report = play_match(
        [
            Entrant.engine(time=recipe.gate_time, network=network)
            for network in ((run.folder / LATEST).resolve(), holder)
        ],
        recipe.variant,
        games=recipe.gate_games,
        seed=recipe.seed + len(progress.gates),
        executor=executor,
    )
    challenger = report.standings[0]
    result = {
        "after_games": progress.games,
        "opponent": BEST if best.exists() else _networks.HANDMADE,
        "games": challenger.games,
        "score": challenger.score.to_json(),
        "promoted": challenger.score.value > 0.5,
    }
    if result["promoted"]:
        _networks.save(best, run.network())
    progress.gates.append(result)
    run.save()
    return result
