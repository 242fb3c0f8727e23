"""The rules and the variants, for someone who has never played."""

ABOUT = {
    "classic": "Four players, one colour each, on 20x20.",
    "teams": "Four players: blue and red against yellow and green.",
    "two-player": "Two players with two colours each, on 20x20.",
    "three-player": "Three players, who take turns to move green.",
    "solo": "A puzzle: place all 84 pieces, colour by colour.",
    "duo": "Two players on 14x14: short and sharp.",
    "junior": "Duo with simpler pieces, two of each.",
    "advanced": "-1 a square left; +15 for none, +20 ending on the single.",
    "basic": "The fewest squares left wins.",
    "own-corner": "Each colour has its own start square.",
    "any-corner": "A colour may start on any free start square.",
}

RULES = {
    "start": "Your first piece must cover your start square.",
    "corner": "Each later piece must touch one of your own at a corner.",
    "edge": "Pieces of one colour may never touch along an edge.",
    "others": "Other colours may touch yours in any way, and slip between two corners.",
    "end": "You must move if you can, and are skipped if not. The game ends when nobody can.",
    "score": "Each square left in your hand costs a point, and the highest score wins.",
}

VARIANT_RULES = {
    "classic": "The game in the box. Four players have a colour each, and start from the corners.",
    "teams": "Two teams of two. Blue and red add their scores, against yellow and green.",
    "two-player": "The large board for two: blue and red against yellow and green.",
    "three-player": "A colour each. You take turns to move green, which scores for nobody.",
    "solo": "A puzzle for one. Move all four colours in turn, and try to place all 84 pieces.",
    "duo": "Two players on a small board, starting near the middle. It is the quickest to learn.",
    "junior": "Duo for children, with two copies each of twelve simple pieces and no bonus.",
}
