// Self-play games as training data: a flat array of plies, one game after another.
#pragma once

#include <cstdint>
#include <span>

#include "rules/position.h"

namespace bf {

inline constexpr int kCandidates = 24;

struct Ply {
    // The targets for the position before `played`.
    PerColor<float> squares_left;
    PerColor<float> bonus;
    std::array<float, kCandidates> utilities;
    std::array<Move, kCandidates> candidates;
    std::uint8_t candidate_count;
    std::uint8_t before;  // Plies of the same game before this one, and after it.
    std::uint8_t after;
    std::uint8_t color;
    Move played;
    std::uint16_t padding;
};

// Throws std::invalid_argument unless `plies` are whole, legal games with finite targets.
void check_games(Rules rules, std::span<const Ply> plies);

}  // namespace bf
