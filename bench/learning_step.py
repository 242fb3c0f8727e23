"""Why the learning step is C++: its cost beside PyTorch's and beside self-play, on one thread.

PyTorch, which this script alone needs, is given only the first layer, as the dense 3x3 convolution
over one-hot planes that it runs fastest, with its inputs ready. The C++ figure is the whole step.
"""

import time
from collections.abc import Callable

import torch

import blokus_fast as bf
from blokus_fast import _core, networks


def microseconds(work: Callable[[], object], items: int) -> float:
    """CPU time for each item, after a warm-up."""
    work()
    started = time.process_time()
    work()
    return (time.process_time() - started) * 1e6 / items


def main() -> None:
    start, network = bf.Board("classic")._position, networks.shipped("classic").core
    games = _core.self_play(start, network, 20, 10, 0, 1)
    learner = _core.Learner(start, network, 1)
    learner.add(games, 10**6)

    torch.set_num_threads(1)
    layer = torch.nn.Conv2d(4 * 8, 64, 3, padding=1).to(memory_format=torch.channels_last)
    planes = (torch.rand(_core.BATCH, 4 * 8, 20, 20) < 1 / 8).float()
    planes = planes.to(memory_format=torch.channels_last)

    plies = len(games) // _core.PLY_BYTES
    playing = microseconds(lambda: _core.self_play(start, network, 20, 10, 0, 1), plies)
    ours = microseconds(lambda: learner.learn(10, 0.001), 10 * _core.BATCH)
    theirs = microseconds(lambda: layer(planes).clamp(0, 4).sum().backward(), _core.BATCH)
    print(f"self-play, effort 0:  {playing:5.0f} us a position")
    print(f"learning in C++:      {ours:5.0f} us a sample")
    print(f"first layer in torch: {theirs:5.0f} us a sample, {theirs / ours:.1f}x")


if __name__ == "__main__":
    main()
