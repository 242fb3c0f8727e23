// Game clocks, and how much of one a move may use.
#pragma once

#include "rules/position.h"

namespace bf {

// The time of the player to move, in seconds.
struct Clock {
    double remaining = 0;
    double increment = 0;  // Added after each move.
    int moves_to_go = 0;   // That `remaining` must cover, this one included; 0 for the whole game.

    // Seconds for the next move.
    [[nodiscard]] double allot(const Position& pos) const;
};

}  // namespace bf
