// From the scores of colours to the standing of sides.
#pragma once

#include <algorithm>

#include "rules/position.h"

namespace bf {

[[nodiscard]] inline PerColor<int> scores(const Position& pos) {
    return {pos.score(kBlue), pos.score(kYellow), pos.score(kRed), pos.score(kGreen)};
}

template <class T>
[[nodiscard]] PerSide<T> side_totals(const VariantInfo& variant, const PerColor<T>& values) {
    PerSide<T> totals{};
    for (Color color{}; color < variant.colors; ++color) {
        if (variant.side_of[color] != kNoSide) totals[variant.side_of[color]] += values[color];
    }
    return totals;
}

// The sides with the best total. The lone side of a solo game wins by placing everything.
[[nodiscard]] inline PerSide<bool> leaders(const VariantInfo& variant, const PerColor<int>& score) {
    if (variant.sides == 1) return {*std::min_element(score.begin(), score.end()) >= 0};
    const PerSide<int> totals = side_totals(variant, score);
    const int best = *std::max_element(totals.begin(), totals.begin() + variant.sides);
    PerSide<bool> result{};
    for (Side side{}; side < variant.sides; ++side) result[side] = totals[side] == best;
    return result;
}

}  // namespace bf
