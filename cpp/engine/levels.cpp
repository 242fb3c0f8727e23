#include "engine/levels.h"

#include <cmath>

namespace bf {
namespace {

// Each whole level, and the half level above it, which lies midway in strength.
constexpr std::array<Level, 2 * kHighestLevel + 1> kLevels = {{
    // clang-format off
    {1, 16},        {1, 6.4},
    {1, 4},         {1, 3.2},
    {1, 2.6},       {1, 2.13},
    {1, 1.75},      {1, 1.42},
    {1, 1.15},      {1, 0.88},
    {1, 0.65},      {1.6, 0.56},
    {4, 0.45},      {13, 0.38},
    {64, 0.3},      {1100, 0.25},
    {20'000, 0.2},  {100'000, 0.2},
    {500'000, 0.2},
    // clang-format on
}};

// low * (high / low)^share, from square roots alone: those are exact on every platform.
double between(double low, double high, double share) {
    for (double factor = high / low; share > 0 && factor != 1;) {
        factor = std::sqrt(factor);
        share *= 2;
        if (share < 1) continue;
        low *= factor;
        share -= 1;
    }
    return low;
}

}  // namespace

Level Level::at(double level) {
    if (level == kHighestLevel) return kLevels.back();
    const auto below = static_cast<int>(2 * level);
    const double share = 2 * level - below;
    const Level low = kLevels[below];
    const Level high = kLevels[below + 1];
    return {between(low.nodes, high.nodes, share), between(low.noise, high.noise, share)};
}

}  // namespace bf
