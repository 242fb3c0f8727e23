// Sets of placements, apart from the order of play.
//
// Colours only ever get in each other's way, so pieces that can be placed in one order can be
// placed in any that keeps each colour's pieces joined to those before them.
#pragma once

#include <span>
#include <vector>

#include "rules/position.h"

namespace bf::solo {

using Plan = std::vector<Turn>;

// A position and the placements that led to it.
struct Line {
    Position end;
    Plan plan;
};

// Places as many of `wanted` as the rules allow, ignoring whose turn it is.
[[nodiscard]] Line replay(const Position& start, std::span<const Turn> wanted);

// Plays `plan` in turn order, until the game ends or a colour must make a move that is not in it.
[[nodiscard]] Line play_in_turn(const Position& start, Plan plan);

}  // namespace bf::solo
