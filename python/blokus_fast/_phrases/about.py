"""Each variant and rule in one sentence."""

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
