// Every orientation as a smaller one, its stem, plus one square.
//
// The 91 orientations use only 21 distinct squares relative to their origin, and each has a stem
// with the same origin. Where it fits is therefore one AND away from where its stem fits.
#pragma once

#include <algorithm>
#include <array>

#include "rules/pieces.h"

namespace bf {

inline constexpr int kSteps = 21;
// Orientations of up to four squares come first; only they serve as stems.
inline constexpr int kStems = 28;

struct Growth {
    std::array<Point, kSteps> steps{};
    std::array<int, kOrientations> stem{};
    std::array<int, kOrientations> step{};
};

inline constexpr Growth kGrowth = [] {
    Growth growth;
    int steps = 1;
    for (int o = 1; o < kOrientations; ++o) {
        const Shape& shape = kShapes[o];
        const auto covered = [&](Point square) { return shape.covers(square); };
        int stem = 0;
        while (kShapes[stem].size != shape.size - 1 ||
               !std::all_of(kShapes[stem].begin(), kShapes[stem].end(), covered)) {
            ++stem;
        }
        const Point added = *std::find_if(shape.begin(), shape.end(), [&](Point square) {
            return !kShapes[stem].covers(square);
        });
        int step = 0;
        while (step < steps && growth.steps[step] != added) ++step;
        if (step == steps) growth.steps[steps++] = added;
        growth.stem[o] = stem;
        growth.step[o] = step;
    }
    return growth;
}();

}  // namespace bf
