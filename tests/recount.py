"""Counts the moves of games the plain way, by `Board.canonical_key`."""

import collections


def recount(games, board):
    """The games at a board, and a tally of results for the key of each position that followed."""
    key, ply, total = board.canonical_key(), len(board.history), 0
    tallies = collections.defaultdict(collections.Counter)
    for end in games:
        replay = end.root()
        for _, move in end.history[:ply]:
            replay.push(move)
        if len(replay.history) < ply or replay.canonical_key() != key:
            continue
        total += 1
        for _, move in end.history[ply : ply + 1]:
            replay.push(move)
            won = board.side in end.winners()
            result = "losses" if not won else "wins" if len(end.winners()) == 1 else "ties"
            tallies[replay.canonical_key()].update(["games", *[result] * end.is_game_over()])
    return total, dict(tallies)


def as_counted(fields, board):
    """The same from the JSON of `explore`."""
    tallies = {}
    for branch in fields["moves"]:
        after = board.copy()
        after.push(branch["move"])
        assert after.canonical_key() not in tallies
        names = ("games", "wins", "ties", "losses")
        tallies[after.canonical_key()] = +collections.Counter({n: branch[n] for n in names})
    return fields["games"], tallies
