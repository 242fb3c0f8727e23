def choose(board):
    return board.legal_moves[-1]


def judge(leaves):
    import numpy as np

    return np.zeros(len(leaves.actions)), np.zeros((len(leaves), 2))
