#include "engine/levels.h"

#include <cmath>

namespace bf {
namespace {

constexpr std::array<Level, kHighestLevel + 1> kLevels = {{
    {1, 8},
    {1, 4},
    {1, 2.6},
    {1, 1.75},
    {1, 1.15},
    {1, 0.65},
    {4, 0.45},
    {64, 0.3},
    {20'000, 0.2},
    {500'000, 0.2},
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
    const auto whole = static_cast<int>(level);
    if (whole == kHighestLevel) return kLevels.back();
    const Level low = kLevels[whole];
    const Level high = kLevels[whole + 1];
    return {between(low.nodes, high.nodes, level - whole),
            between(low.noise, high.noise, level - whole)};
}

}  // namespace bf
