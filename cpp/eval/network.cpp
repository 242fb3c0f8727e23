#include "eval/network.h"

#include <algorithm>
#include <cmath>

#include "eval/network_kernel.h"

namespace bf {
namespace {

Forecast read_forecast(const Blueprint& blueprint, const Position& pos, const View& view,
                       const Features& features, const Activations& activations) {
    Forecast forecast;
    for (int slot = 0; slot < pos.colors(); ++slot) {
        const Color color = view.colors[slot];
        const auto left = static_cast<float>(pos.squares_left(color));
        forecast.squares_left[color] = left;
        forecast.bonus[color] = static_cast<float>(pos.bonus(color));
        if (!features.can_move[slot]) continue;
        const auto output = [&](ValueOutput which) {
            return value_output(blueprint, activations, slot, which);
        };
        forecast.squares_left[color] -=
            std::clamp(kSquaresPerUnit * output(kSquaresToCome), 0.0F, left);
        if (pos.info().bonus) forecast.bonus[color] = kMaxBonus * sigmoid(output(kBonusLogit));
        forecast.variance[color] =
            kVariancePerUnit *
            std::exp(std::clamp(output(kLogVariance), -kLogVarianceLimit, kLogVarianceLimit));
    }
    return forecast;
}

}  // namespace

void run_network(const Weights& weights, const Position& pos, const Table& table,
                 Features& features, Activations& activations, Judgement& judgement) {
    const Blueprint& blueprint = weights.blueprint;
    const View view(pos);
    features.packing = blueprint.extent.packing;
    features.needs = features.packing && !blueprint.extent.lean;
    extract_features(pos, view, features);
    if (blueprint.extent.rivals) describe_table(pos, view, table, features);
    BF_ACTIVE_KERNEL(kInfer)(weights, features, pos.geometry().stride, activations, judgement);
    judgement.forecast = read_forecast(blueprint, pos, view, features, activations);
    std::copy_n(activations.units + blueprint.pieces.first, kPieces,
                judgement.piece_logits.begin());
}

float value_output(const Blueprint& blueprint, const Activations& activations, int slot,
                   ValueOutput which) {
    const std::int32_t sum = activations.sums[blueprint.value.first + slot * kValueOutputs + which];
    return static_cast<float>(sum) / (1 << (kWeightBits + kTrunkBits));
}

}  // namespace bf
