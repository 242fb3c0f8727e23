// The one-player puzzle: place every piece of all four colours, in turn order.
//
// Each pass of the beam search keeps twice as many boards as the last. Between passes, the pieces
// around a random square are lifted from the best plan and placed again. There are two kinds of
// proof: what fits nowhere within reach must stay in hand, and a beam that never dropped a hopeful
// move has seen every line. Both bite late.
#pragma once

#include <cstdint>
#include <functional>
#include <limits>

#include "solo/plan.h"

namespace bf::solo {

struct Task {
    Position start;  // Of the solo variant.
    Plan previous;   // An earlier answer to start from; any part of it may no longer fit.
    double seconds = std::numeric_limits<double>::infinity();
    std::uint64_t nodes = std::numeric_limits<std::uint64_t>::max();
    std::uint64_t seed = 0;
    int threads = 1;
    // Polled often, and only on the calling thread, until it returns true.
    std::function<bool()> stop;
};

struct Solution {
    Line line;            // In turn order, to the end of the game, however small the limits.
    int lower_bound = 0;  // Proven: no line leaves fewer squares in hand.
    std::uint64_t nodes = 0;
};

// Searches until a limit is reached or the line is proven to be the best.
[[nodiscard]] Solution solve(const Task& task);

}  // namespace bf::solo
