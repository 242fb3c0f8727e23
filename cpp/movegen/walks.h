// Walks through the game tree that need no judgement.
#pragma once

#include <cstdint>
#include <functional>

#include "rules/position.h"
#include "rules/random.h"

namespace bf {

// The number of move sequences of exactly `depth` moves. A skipped colour uses no depth.
// `poll` is called often and may throw to abandon the count.
[[nodiscard]] std::uint64_t perft(const Position& pos, int depth,
                                  const std::function<void()>& poll);

// Plays uniformly random moves until the game is over.
void play_out(Position& pos, Random& random);

}  // namespace bf
