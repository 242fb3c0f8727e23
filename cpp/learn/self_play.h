// Plays the games that a network learns from.
#pragma once

#include <vector>

#include "learn/record.h"
#include "learn/style.h"
#include "learn/targets.h"
#include "search/walker.h"

namespace bf {

struct SelfPlayOptions {
    // Moves tried in each position, up to kCandidates: one at random, the rest by the prior.
    int candidates = kCandidates;
    // At 0 each candidate move is evaluated once; above that the better ones are searched too.
    int effort = 0;
};

class SelfPlay {
  public:
    SelfPlay(Variant variant, const Network& network, SelfPlayOptions options, std::uint64_t seed);

    // Appends one game.
    void play_game(std::vector<Ply>& plies);

  private:
    // Returns the style's whim, which is one of them.
    Move sample_candidates(const Style& style);
    Choice choose(Ply& ply, const Style& style);

    Plan plan_;
    Tree tree_;
    Cache cache_;
    Random random_;
    Walker walker_;
    SelfPlayOptions options_;
};

}  // namespace bf
