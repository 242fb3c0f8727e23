"""Train a small PyTorch network on self-play data, put it in our search, and rate it at duo.

python examples/own_network.py FOLDER
"""

import contextlib
from pathlib import Path

import click
import torch
from torch import Tensor, nn

import blokus_fast as bf
from blokus_fast.data import Dataset, Samples, selfplay
from blokus_fast.match import Entrant, play_tournament
from blokus_fast.vector import Actions

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
SIZE, WIDTH, PIECES = 14, 32, list(bf.PIECES)
SPARE = SIZE * SIZE + len(PIECES)


def parts_of_actions() -> Tensor:
    """For each action its squares and its piece, padded with a spare slot."""
    actions = Actions("duo")
    parts = [[SPARE] * 6 for _ in range(actions.count)]
    for action, own in enumerate(parts):
        with contextlib.suppress(bf.IllegalMoveError):  # Some hang over the edge.
            move = actions.to_move(action)
            squares = [y * SIZE + x for x, y in move.cells]
            own[: len(move) + 1] = [*squares, SIZE * SIZE + PIECES.index(move.piece)]
    return torch.tensor(parts)


class Network(nn.Module):
    """A move's logit is the sum of one for each square that it covers and one for its piece."""

    def __init__(self) -> None:
        super().__init__()
        self.register_buffer("parts", parts_of_actions())
        self.first = nn.Conv2d(6, WIDTH, 3, padding=1)
        self.hands = nn.Linear(2 * len(PIECES), WIDTH)
        self.blocks = nn.ModuleList(
            nn.Conv2d(WIDTH, WIDTH, 3, padding=d, dilation=d) for d in (1, 2, 1)
        )
        self.squares = nn.Conv2d(WIDTH, 1, 1)
        self.summary = nn.Sequential(
            nn.Linear(WIDTH + 2 * len(PIECES), 64), nn.ReLU(), nn.Linear(64, len(PIECES) + 1)
        )

    def forward(self, batch: bf.Leaves | Samples) -> tuple[Tensor, Tensor, Tensor]:
        """Each action's logit and the row that it belongs to, and each row's values."""
        planes, hands, side, actions, offsets = (
            torch.as_tensor(array, device=DEVICE)
            for array in (batch.planes, batch.hands, batch.side, batch.actions, batch.offsets)
        )
        hands = hands.flatten(1).float()
        planes = planes.float().contiguous(memory_format=torch.channels_last)
        x = (self.first(planes) + self.hands(hands)[:, :, None, None]).relu()
        for block in self.blocks:
            x = x + block(x).relu()
        summary = self.summary(torch.cat([4 * x.mean((2, 3)), hands], 1))
        terms = nn.functional.pad(
            torch.cat([self.squares(x).flatten(1), summary[:, 1:]], 1), (0, 1)
        )
        rows = torch.repeat_interleave(offsets.diff())
        logits = terms.flatten()[rows[:, None] * (SPARE + 1) + self.parts[actions]].sum(1)
        blue = summary[:, 0].tanh() * (1 - 2 * side)  # The planes are seen from the mover.
        return logits, rows, torch.stack([blue, -blue], 1)

    @torch.no_grad()
    def evaluate(self, leaves: bf.Leaves) -> tuple[Tensor, Tensor]:
        """The evaluator that the search calls."""
        logits, _, values = self(leaves)
        return logits.cpu(), values.cpu()


def train(network: Network, data: Dataset, epochs: int) -> None:
    """Learn the search's policy and value."""
    optimiser = torch.optim.AdamW(network.parameters(), lr=3e-3)
    for epoch in range(epochs):
        optimiser.param_groups[0]["lr"] = 3e-3 * (1 - epoch / epochs)
        total = 0.0
        for batch in data.batches(128, seed=epoch):
            logits, rows, values = network(batch)
            highest = values.new_zeros(len(values)).scatter_reduce(
                0, rows, logits.detach(), "amax", include_self=False
            )
            logits = logits - highest[rows]
            log_sums = torch.zeros_like(highest).index_add(0, rows, logits.exp()).log()
            policy, value = (torch.as_tensor(a, device=DEVICE) for a in (batch.policy, batch.value))
            loss = log_sums.sum() - policy @ logits + (values - value).square().sum()
            optimiser.zero_grad()
            (loss / len(values)).backward()
            optimiser.step()
            total += loss.item()
        click.echo(f"epoch {epoch + 1}: loss {total / len(data):.3f}")


@click.command(help=__doc__, context_settings={"show_default": True})
@click.argument("folder", type=Path)
@click.option("--games", default=1000, help="Of self-play.")
@click.option("--epochs", default=5)
@click.option("--nodes", default=64, help="For a move, in self-play and in the rating.")
@click.option("--rated-games", default=60)
def main(folder: Path, games: int, epochs: int, nodes: int, rated_games: int) -> None:
    torch.manual_seed(1)
    data = selfplay(folder, "duo", games=games, nodes=nodes, noise=1.5, seed=1, progress=True)
    network = Network().to(DEVICE)
    train(network, data, epochs)
    engine = bf.Engine(evaluator=network.evaluate, seed=1)
    ours = Entrant.bot(engine.play, "our network", nodes=nodes)
    click.echo(play_tournament([ours], "duo", anchors=[3], games=rated_games, seed=1))


if __name__ == "__main__":
    main()
