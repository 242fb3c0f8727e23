// The dial of playing strength. Levels limit nodes and not time, so each is as strong on any
// machine. docs/strength.md has their ratings.
#pragma once

#include <array>

namespace bf {

inline constexpr int kHighestLevel = 9;
inline constexpr int kDefaultLevel = 8;
// From here on, the engine reads its rivals and knows its openings.
inline constexpr int kFirstExpertLevel = 7;

struct Level {
    double nodes;
    double noise;  // How much chance disturbs the choice of moves to look at.

    // Between whole levels, both change by a constant factor. `level` must be in range.
    [[nodiscard]] static Level at(double level);
};

}  // namespace bf
