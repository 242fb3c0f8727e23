#include "learn/loss.h"

#include <algorithm>
#include <cmath>

#include "rules/scoring.h"

namespace bf {
namespace {

// An error shared by all sides changes no decision, so it counts less than one in a margin.
constexpr float kAbsoluteWeight = 0.3F;
constexpr float kSquaresWeight = 0.6F;
constexpr float kLargestSquaresError = 10;
constexpr float kBonusWeight = 2;
constexpr float kVarianceWeight = 0.3F;
constexpr float kPolicyWeight = 0.75F;

// The error of each colour's log-variance, from how the game really ended.
PerColor<float> variance_errors(const Sample& sample, const Forecast& forecast) {
    const VariantInfo& info = sample.pos.info();
    const Standings standings(sample.pos.rules(), forecast);
    const PerSide<int> totals = side_totals(info, scores(sample.end));
    PerColor<float> errors{};
    for (Color color{}; color < info.colors; ++color) {
        const Side side = info.side_of[color];
        if (side == kNoSide || forecast.variance[color] == 0) continue;
        for (Side other{}; other < info.sides; ++other) {
            if (other == side) continue;
            const float variance = standings.variance(side) + standings.variance(other);
            const float lead =
                (standings.total(side) - standings.total(other)) / std::sqrt(variance);
            const float won = totals[side] == totals[other]  ? 0.5F
                              : totals[side] > totals[other] ? 1.0F
                                                             : 0.0F;
            errors[color] -= std::clamp((standings.beats(side, other) - won) * lead, -6.0F, 6.0F) *
                             forecast.variance[color] / variance /
                             static_cast<float>(info.sides - 1);
        }
    }
    return errors;
}

void soften(std::span<float> logits) {
    const float top = *std::max_element(logits.begin(), logits.end());
    float sum = 0;
    for (float& logit : logits) sum += logit = std::exp(std::max(logit - top, -30.0F));
    for (float& logit : logits) logit /= sum;
}

}  // namespace

float value_errors(const Sample& sample, const Forecast& target, Errors& errors) {
    const Position& pos = sample.pos;
    const auto output = [&](int slot, ValueOutput which) {
        return value_output(sample.blueprint, sample.activations, slot, which);
    };
    // As a forecast, so that Standings gives the error of each margin.
    Forecast excess;
    for (int slot = 0; slot < pos.colors(); ++slot) {
        const Color color = sample.view.colors[slot];
        if (!sample.features.can_move[slot]) continue;
        excess.squares_left[color] = static_cast<float>(pos.squares_left(color)) -
                                     kSquaresPerUnit * output(slot, kSquaresToCome) -
                                     target.squares_left[color];
    }
    const Standings margins(pos.rules(), excess);
    const Forecast& forecast = sample.judgement.forecast;
    const PerColor<float> variances = variance_errors(sample, forecast);

    for (int slot = 0; slot < pos.colors(); ++slot) {
        if (!sample.features.can_move[slot]) continue;
        const Color color = sample.view.colors[slot];
        const Side side = pos.info().side_of[color];
        float* error = errors.value + std::ptrdiff_t{slot} * kValueOutputs;
        const float squares = (side == kNoSide ? 0 : margins.margin(side)) -
                              kAbsoluteWeight * excess.squares_left[color];
        error[kSquaresToCome] =
            kSquaresWeight * std::clamp(squares, -kLargestSquaresError, kLargestSquaresError);
        if (pos.info().bonus) {
            const float bonus = std::clamp<float>(target.bonus[color], 0, kMaxBonus);
            error[kBonusLogit] = kBonusWeight * (forecast.bonus[color] - bonus) / kMaxBonus;
        }
        const float log_variance = output(slot, kLogVariance);
        error[kLogVariance] = std::abs(log_variance) > kLogVarianceLimit
                                  ? 0.01F * log_variance
                                  : kVarianceWeight * variances[color];
    }
    const float margin = margins.margin(pos.side_to_move());
    return margin * margin;
}

float policy_errors(const Sample& sample, std::span<const Move> moves, std::span<float> logits,
                    Errors& errors) {
    constexpr float kNegligible = 1e-5F;
    std::vector<std::int32_t> rated(moves.size());
    sample.judgement.rate(sample.pos.geometry(), moves, rated.data());
    std::vector<float> prior(moves.size());
    for (std::size_t i = 0; i < moves.size(); ++i)
        prior[i] = static_cast<float>(rated[i]) * kLogitUnit;
    soften(prior);
    soften(logits);
    float divergence = 0;
    for (std::size_t i = 0; i < moves.size(); ++i) {
        const float target = logits[i];
        if (std::max(prior[i], target) < kNegligible) continue;
        const float error = kPolicyWeight * (prior[i] - target);
        errors.pieces[piece_of(moves[i])] += error;
        for (const int tap : sample.pos.geometry().footprints[moves[i].orientation()].taps) {
            errors.maps[moves[i].origin() + tap] += error;
        }
        if (target > kNegligible) divergence += target * std::log(target / prior[i]);
    }
    return divergence;
}

}  // namespace bf
