#include "eval/forecast.h"

#include <algorithm>
#include <cmath>

#include "rules/scoring.h"

namespace bf {

float sigmoid(float x) { return 1 / (1 + std::exp(-std::clamp(x, -30.0F, 30.0F))); }

Forecast Forecast::certain(const PerColor<int>& scores) {
    Forecast forecast;
    for (Color color{}; color < kMaxColors; ++color) {
        forecast.squares_left[color] = static_cast<float>(std::max(0, -scores[color]));
        forecast.bonus[color] = static_cast<float>(std::max(0, scores[color]));
    }
    return forecast;
}

Forecast Forecast::expecting(const PerColor<float>& scores) {
    Forecast forecast;
    for (Color color{}; color < kMaxColors; ++color) forecast.squares_left[color] = -scores[color];
    return forecast;
}

PerColor<float> Forecast::scores(Rules rules) const {
    PerColor<float> result{};
    for (Color color{}; color < kMaxColors; ++color) {
        result[color] = (rules.counts_bonus() ? bonus[color] : 0) - squares_left[color];
    }
    return result;
}

void Forecast::add(const Forecast& other, float weight) {
    for (Color color{}; color < kMaxColors; ++color) {
        squares_left[color] += weight * other.squares_left[color];
        bonus[color] += weight * other.bonus[color];
    }
}

Standings::Standings(Rules rules, const Forecast& forecast)
    : sides_(rules.info().sides),
      totals_(side_totals(rules.info(), forecast.scores(rules))),
      variances_(side_totals(rules.info(), forecast.variance)) {
    for (Side a{1}; a < sides_; ++a) {
        for (Side b{}; b < a; ++b) {
            constexpr float kCertain = 1e-6F;
            const float spread = std::sqrt(variances_[a] + variances_[b] + kCertain);
            beats_[a][b] = sigmoid((totals_[a] - totals_[b]) / spread);
            beats_[b][a] = 1 - beats_[a][b];
        }
    }
}

float Standings::margin(Side side) const {
    float others = 0;
    for (Side other{}; other < sides_; ++other) others += other == side ? 0 : totals_[other];
    return totals_[side] - others / static_cast<float>(std::max(1, sides_ - 1));
}

float Standings::outscored(Side side) const {
    float sum = 0;
    for (const float chance : beats_[side]) sum += chance;
    return sum / static_cast<float>(std::max(1, sides_ - 1));
}

PerSide<float> Standings::win_chances(float sharpening) const {
    if (sides_ == 1) return {sigmoid((totals_[0] + 0.5F) / std::sqrt(variances_[0] + 1e-6F))};
    // Luce's choice rule: the odds against winning are the sum of the odds against each rival.
    PerSide<float> chances{};
    float sum = 0;
    for (Side side{}; side < sides_; ++side) {
        float odds = 0;
        for (Side other{}; other < sides_; ++other) {
            if (other != side) odds += beats_[other][side] / (beats_[side][other] + 1e-12F);
        }
        sum += chances[side] = std::pow(1 + odds, -sharpening);
    }
    for (float& chance : chances) chance /= sum;
    return chances;
}

}  // namespace bf
