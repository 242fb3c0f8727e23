// What the value should have said, worked out from the searches of a self-play game.
#pragma once

#include <span>

#include "eval/forecast.h"
#include "learn/record.h"

namespace bf {

// What the search made of one candidate move.
struct Trial {
    Forecast forecast;
    float utility;  // For the mover.
};

// The forecast before a move is chosen, and that of the move played.
struct Choice {
    Forecast expected;
    Forecast played;
};

// The mover expects to play its best. Among several sides, the others expect any of its good
// moves, or with the chance `straying` its whim. That mean is a far steadier target than the move
// it happens to play. The best trial comes first.
[[nodiscard]] Forecast expectation(const Position& pos, std::span<const Trial> trials,
                                   const Forecast& whim, float straying);

// Fills in the value targets of a game that led to `end`, with one choice for each ply.
void set_targets(std::span<Ply> game, std::span<const Choice> choices, const Position& end);

}  // namespace bf
