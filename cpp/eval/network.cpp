#include "eval/network.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <stdexcept>

#include "eval/network_kernel.h"

namespace bf {
namespace {

Forecast read_forecast(const Position& pos, const View& view, const Features& features,
                       const Activations& activations) {
    Forecast forecast;
    for (int slot = 0; slot < pos.colors(); ++slot) {
        const Color color = view.colors[slot];
        const auto left = static_cast<float>(pos.squares_left(color));
        forecast.squares_left[color] = left;
        forecast.bonus[color] = static_cast<float>(pos.bonus(color));
        if (!features.can_move[slot]) continue;
        const auto output = [&](ValueOutput which) { return activations.output(slot, which); };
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

void run_network(const Weights& weights, const Position& pos, Features& features,
                 Activations& activations, Judgement& judgement) {
    const View view(pos);
    features.packing = weights.packing;
    extract_features(pos, view, features);
    network_kernel(pos)(weights, features, activations, judgement);
    judgement.forecast = read_forecast(pos, view, features, activations);
}

Network network_from_bytes(std::string_view bytes, bool bytewise) {
    if (bytes.size() != kNetworkBytes) throw std::invalid_argument("wrong number of weights");
    auto weights = std::make_shared<Weights>();
    std::memcpy(weights->data(), bytes.data(), kNetworkBytes);
    if (std::any_of(weights->data(), weights->data() + kWeightCount,
                    [](int weight) { return std::abs(weight) > kMaxWeight; })) {
        throw std::invalid_argument("a weight is out of range");
    }
    weights->bytewise = bytewise;
    weights->derive();
    return weights;
}

std::string_view network_bytes(const Weights& weights) {
    return {reinterpret_cast<const char*>(weights.data()), kNetworkBytes};
}

}  // namespace bf
