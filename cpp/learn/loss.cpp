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
// A move this much utility behind another should be e times less likely.
constexpr float kPolicyTemperature = 0.04F;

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

float value_errors(const Sample& sample, Errors& errors) {
    const Position& pos = sample.pos;
    const auto output = [&](int slot, ValueOutput which) {
        return sample.activations.output(slot, which);
    };
    // As a forecast, so that Standings gives the error of each margin.
    Forecast excess;
    for (int slot = 0; slot < pos.colors(); ++slot) {
        const Color color = sample.view.colors[slot];
        if (!sample.features.can_move[slot]) continue;
        excess.squares_left[color] = static_cast<float>(pos.squares_left(color)) -
                                     kSquaresPerUnit * output(slot, kSquaresToCome) -
                                     sample.ply.squares_left[color];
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
            const float target = std::clamp<float>(sample.ply.bonus[color], 0, kMaxBonus);
            error[kBonusLogit] = kBonusWeight * (forecast.bonus[color] - target) / kMaxBonus;
        }
        const float log_variance = output(slot, kLogVariance);
        error[kLogVariance] = std::abs(log_variance) > kLogVarianceLimit
                                  ? 0.01F * log_variance
                                  : kVarianceWeight * variances[color];
    }
    const float margin = margins.margin(pos.side_to_move());
    return margin * margin;
}

float policy_errors(const Sample& sample, Errors& errors) {
    const Ply& ply = sample.ply;
    std::array<std::int32_t, kCandidates> logits{};
    sample.judgement.rate(sample.pos.geometry(),
                          std::span(ply.candidates).first(ply.candidate_count), logits.data());
    std::array<float, kCandidates> prior{};
    std::array<float, kCandidates> target{};
    for (int i = 0; i < ply.candidate_count; ++i) {
        prior[i] = static_cast<float>(logits[i]) * kLogitUnit;
        target[i] = ply.utilities[i] / kPolicyTemperature;
    }
    soften(std::span(prior).first(ply.candidate_count));
    soften(std::span(target).first(ply.candidate_count));
    float divergence = 0;
    for (int i = 0; i < ply.candidate_count; ++i) {
        const Move move = ply.candidates[i];
        const float error = kPolicyWeight * (prior[i] - target[i]);
        errors.pieces[piece_of(move)] += error;
        for (const int tap : sample.pos.geometry().footprints[move.orientation()].taps) {
            errors.maps[move.origin() + tap] += error;
        }
        divergence += target[i] * std::log(target[i] / prior[i]);
    }
    return divergence;
}

}  // namespace bf
