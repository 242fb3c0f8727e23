// Who wins a game of two sides under perfect play. That is far cheaper to know than the margin.
#pragma once

#include <optional>

#include "proof/effort.h"
#include "rules/position.h"

namespace bf::proof {

struct Proof {
    std::optional<int> result;  // For the side to move: 1, 0 or -1. None after giving up.
    std::vector<Move> moves;    // Those that win, or in a tied position those that tie.
    bool complete = false;      // Whether no other move does.
    std::uint64_t nodes = 0;
};

// What it learns in one position helps in the others of the same game. One caller at a time.
class Prover {
  public:
    explicit Prover(std::size_t most_bytes) : table_(most_bytes) {}

    // Looks for up to `most_moves` moves once it has the result. Throws std::invalid_argument
    // unless there are two sides.
    Proof prove(const Position& pos, std::size_t most_moves, const GiveUp& give_up);

  private:
    BoundsTable table_;
};

}  // namespace bf::proof
