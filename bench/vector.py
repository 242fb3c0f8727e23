"""Steps a second of the vector environment in classic, beside blokus-rl in the same run.

Both sides play uniformly random games and produce a whole observation and mask at every step.
"Choosing" includes picking the actions: from the mask for blokus-rl, and with `random_actions` for
us. "Replaying" steps through actions picked beforehand. Each figure is the best of several rounds.
"""

import functools
import time

import click
import numpy as np

import blokus_fast as bf
from peer import Timer, peer_rates

STEPS = 120  # Two games' worth, so that every phase counts.
TARGETS = {"packed": 30, "dense": 8}
TWO_THREAD_TARGET = 1.7


def our_rates(games: int, masks: str, threads: int, timer: Timer) -> tuple[float, float]:
    """Our moves a second, choosing and replaying."""
    env = bf.VectorEnv("classic", games, masks=masks, threads=threads, seed=1)
    batch = env.reset()
    chosen = []
    began = timer()
    for _ in range(STEPS):
        chosen.append(env.random_actions())
        env.step(chosen[-1], out=batch)
    choosing = timer() - began
    env.reset(out=batch)
    began = timer()
    for actions in chosen:
        env.step(actions, out=batch)
    return games * STEPS / choosing, games * STEPS / (timer() - began)


@click.command(help=__doc__)
@click.option("--games", default=1024, show_default=True, help="Games in the batch.")
@click.option("--rounds", default=5, show_default=True)
@click.option("--cpu-time", is_flag=True, help="For a busy machine; leaves out two threads.")
def main(games: int, rounds: int, cpu_time: bool) -> None:
    timer = time.process_time if cpu_time else time.perf_counter
    runs = {("blokus-rl", 1): lambda: peer_rates(100, timer)[:2]}
    for masks in TARGETS:
        for threads in (1,) if cpu_time else (1, 2):
            runs[masks, threads] = functools.partial(our_rates, games, masks, threads, timer)
    best = {key: np.zeros(2) for key in runs}
    for _ in range(rounds):
        for key, run in runs.items():
            best[key] = np.maximum(best[key], run())

    print(f"kernel {bf.kernel()}, {games} games, {'CPU' if cpu_time else 'wall-clock'} time")
    print(f"{'steps a second':<18}{'choosing':>11}{'':8}{'replaying':>11}")
    for (name, threads), rates in best.items():
        base = ("blokus-rl", 1) if threads == 1 else (name, 1)
        cells = "".join(
            f"{rate:>11,.0f}{ratio:>7.2f}x"
            for rate, ratio in zip(rates, rates / best[base], strict=True)
        )
        note = ""
        if name in TARGETS:
            target = TARGETS[name] if threads == 1 else TWO_THREAD_TARGET
            note = f"  of {base[0] if threads == 1 else 'one thread'} (target {target})"
        print(f"{name + (', 2 threads' if threads == 2 else ''):<18}{cells}{note}")


if __name__ == "__main__":
    main()
