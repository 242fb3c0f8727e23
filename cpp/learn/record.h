// Self-play games as training data: a flat array of plies, one game after another.
#pragma once

#include <cstdint>
#include <span>

#include "eval/table.h"
#include "rules/position.h"

namespace bf {

inline constexpr int kCandidates = 24;

struct Ply {
    // The targets for the position before `played`.
    PerColor<float> squares_left;
    PerColor<float> bonus;
    std::array<float, kCandidates> utilities;
    std::array<Move, kCandidates> candidates;
    // None for a rival, whose `played` the policy learns to imitate, or in a league game's opening.
    std::uint8_t candidate_count;
    std::uint8_t before;  // Plies of the same game before this one, and after it.
    std::uint8_t after;
    std::uint8_t color;
    Move played;
    // kStandIn: the network's own imitation chose `played`, so that teaches it nothing.
    // kExample: the game serves only to imitate its searchers, and has no targets.
    enum Source : std::uint16_t { kPlayed, kStandIn, kExample } source;
    Table table;
};

// Throws std::invalid_argument unless `plies` are whole, legal games with finite targets.
void check_games(Rules rules, std::span<const Ply> plies);

}  // namespace bf
