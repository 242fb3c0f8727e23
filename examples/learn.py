"""Learn to beat a random player at Blokus Duo in seconds, with REINFORCE and numpy alone.

The policy has one weight for each piece and one for each square, and a move's logit is the sum of
those it uses. Blue learns; yellow plays at random.
"""

import numpy as np

import blokus_fast as bf

GAMES, ROUNDS, RATE = 128, 8, 0.1

env = bf.VectorEnv("duo", GAMES, reward="score", autoreset=False, seed=1)
random = np.random.default_rng(1)

# The weights that each action uses: its piece, then its squares, padded with a spare slot.
size, pieces = env.info.size, list(bf.PIECES)
weights = np.zeros(len(pieces) + size * size + 1)
uses = np.full((env.actions.count, 6), len(weights) - 1)
for action in range(env.actions.count):
    try:
        move = env.actions.to_move(action)
    except bf.IllegalMoveError:
        continue  # It would hang over the edge.
    squares = [len(pieces) + y * size + x for x, y in move.cells]
    uses[action, : len(move) + 1] = [pieces.index(move.piece), *squares]

for number in range(1, ROUNDS + 1):
    odds = np.exp(weights[uses].sum(axis=1))
    gradients = np.zeros((GAMES, len(weights)))  # Of the log-probability of each game.
    margins = np.zeros(GAMES)
    batch = env.reset()
    while not batch.done.all():
        actions = env.random_actions()
        for game in np.flatnonzero((batch.player == 0) & ~batch.done):
            legal = np.flatnonzero(batch.masks[game])
            chances = odds[legal] / odds[legal].sum()
            actions[game] = random.choice(legal, p=chances)
            gradients[game] += np.bincount(
                uses[legal].ravel(),
                np.repeat((legal == actions[game]) - chances, uses.shape[1]),
                len(weights),
            )
        batch = env.step(actions, out=batch)
        margins += batch.rewards[:, 0] - batch.rewards[:, 1]
    weights += RATE * (margins - margins.mean()) @ gradients / GAMES
    print(f"round {number:>2}: blue wins {np.mean(margins > 0):4.0%} by {margins.mean():+.1f}")
