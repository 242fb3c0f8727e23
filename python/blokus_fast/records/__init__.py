"""Game records in Pentobi's .blksgf format.

>>> game = Game.loads("(;GM[Blokus Duo]PB[Blue];B[e10,f10]C[A small start];W[j5])")
>>> game.players, [str(node.move) for node in game.mainline()]
(['Blue', ''], ['e10,f10', 'j5'])
>>> game.board().scores()
[-87, -88]
"""

from blokus_fast.records._conventions import color_id, final_score
from blokus_fast.records._errors import RecordError
from blokus_fast.records._game import Game
from blokus_fast.records._node import GameNode

__all__ = ["Game", "GameNode", "RecordError", "color_id", "final_score"]
