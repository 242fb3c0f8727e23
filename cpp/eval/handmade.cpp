#include "eval/handmade.h"

#include <algorithm>
#include <cmath>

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

void HandmadeEvaluator::judge(const Position& pos, const Table& /*table*/, Judgement& judgement) {
    const View view(pos);
    extract_features(pos, view, features_);
    judgement.forecast = forecast(pos, view);
    judgement.piece_logits = {};
    judgement.square_count = static_cast<std::uint16_t>(features_.touched_count);
    for (int i = 0; i < features_.touched_count; ++i) {
        judgement.squares[i] = square(pos, view, Cell(features_.touched[i]));
    }
}

Forecast HandmadeEvaluator::forecast(const Position& pos, const View& view) const {
    PerColor<float> territory{};
    for (int i = 0; i < features_.cell_count; ++i) {
        const Cell cell = features_.cell(i);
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

Judgement::Square HandmadeEvaluator::square(const Position& pos, const View& view,
                                            Cell cell) const {
    float covered = kPerSquare;
    float cornered = 0;
    float edged = 0;
    for (int slot = 0; slot < pos.colors(); ++slot) {
        const Color color = view.colors[slot];
        const int reach = features_.reach_class(pos.colors(), slot, cell);
        if (color == pos.turn()) {
            const bool anchor = reach >= kSmallAnchor;
            if (reach != kClosed && !anchor) cornered = kPerNewCorner;
            if (anchor) edged = kPerAnchorSpoilt;
        } else if (pos.info().side_of[color] != pos.side_to_move()) {
            covered += kPerRivalClaim * kClaim[reach];
        }
    }
    const auto fixed = [](float logit) { return static_cast<std::int16_t>(logit / kLogitUnit); };
    return {{fixed(covered), fixed(cornered), fixed(edged)}, static_cast<std::uint16_t>(cell)};
}

}  // namespace bf
