// What a search is asked.
#pragma once

#include <cstdint>
#include <limits>
#include <vector>

#include "eval/table.h"
#include "rules/position.h"

namespace bf {

struct Request {
    double seconds = std::numeric_limits<double>::infinity();
    std::uint64_t nodes = std::numeric_limits<std::uint64_t>::max();
    int top = 1;     // How many moves to report on.
    int spread = 1;  // How many are sure of a share of the search.
    // Only a move is wanted: stop once it is clear, and do not allow a draw by mirroring.
    bool playing = false;
    // Carry on from the previous request, if that had the same position and moves.
    bool resume = false;
    bool afresh = false;       // Keep nothing from earlier searches.
    std::vector<Move> moves;   // The legal moves to consider; all if empty.
    Table table = kEvenTable;  // The side to move must be of Kind::kEngine.
    std::uint64_t seed = 0;    // Of the noise.
};

}  // namespace bf
