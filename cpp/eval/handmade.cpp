#include "eval/handmade.h"

#include <algorithm>
#include <cmath>

#include "eval/kernel.h"

namespace bf {
namespace {

// A square is divided among the colours by their claims, and a part always stays empty.
constexpr std::array<float, kReachClasses> kClaim = {0, 0.03F, 0.15F, 0.4F, 0.5F, 1, 1, 2};
constexpr float kEmptyClaim = 1;
constexpr float kVariancePerSquare = 0.4F;

// The terms of a move's logit.
constexpr float kPerSquare = 0.8F;
constexpr float kPerRivalClaim = 0.4F;
constexpr float kPerNewCorner = 0.3F;
constexpr float kPerAnchorSpoilt = -0.5F;

}  // namespace

Forecast HandmadeEvaluator::forecast(const Position& pos) {
    const View view(pos);
    eval_kernel(pos).extract(pos, view, features_);
    PerColor<float> territory{};
    for (const Cell cell : std::span(features_.cells, features_.cell_count)) {
        PerColor<float> claims{};
        float total = kEmptyClaim;
        for (int slot = 0; slot < pos.colors(); ++slot) {
            total += claims[slot] = kClaim[features_.reach_class(pos.colors(), slot, cell)];
        }
        for (int slot = 0; slot < kMaxColors; ++slot) territory[slot] += claims[slot] / total;
    }
    Forecast result;
    for (int slot = 0; slot < pos.colors(); ++slot) {
        const Color color = view.colors[slot];
        const auto left = static_cast<float>(pos.squares_left(color));
        const float to_come = left * std::tanh(territory[slot] / std::max(left, 1.0F));
        result.squares_left[color] = left - to_come;
        result.bonus[color] = static_cast<float>(pos.bonus(color));
        result.variance[color] = kVariancePerSquare * to_come;
    }
    return result;
}

Forecast HandmadeEvaluator::forecast(const Position& pos, std::span<const Move> moves,
                                     std::int32_t* logits) {
    const Forecast result = forecast(pos);
    const View view(pos);
    std::array<float, std::size_t{Footprint::kParts + 1} * kCells> maps{};
    for (const Cell cell : std::span(features_.cells, features_.cell_count)) {
        maps[cell] = kPerSquare;
        for (int slot = 0; slot < pos.colors(); ++slot) {
            const Color color = view.colors[slot];
            const int reach = features_.reach_class(pos.colors(), slot, cell);
            if (color == pos.turn()) {
                const bool anchor = reach >= kSmallAnchor;
                if (reach != kClosed && !anchor)
                    maps[Footprint::kCorners * kCells + cell] = kPerNewCorner;
                if (anchor) maps[Footprint::kEdges * kCells + cell] = kPerAnchorSpoilt;
            } else if (pos.info().side_of[color] != pos.side_to_move()) {
                maps[cell] += kPerRivalClaim * kClaim[reach];
            }
        }
    }
    for (const Move move : moves) {
        float logit = 0;
        for (const int tap : pos.geometry().footprints[move.orientation()].taps) {
            logit += maps[move.origin() + tap];
        }
        *logits++ = static_cast<std::int32_t>(logit / kLogitUnit);
    }
    return result;
}

}  // namespace bf
