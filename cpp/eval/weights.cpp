#include "eval/weights.h"

#include <algorithm>
#include <stdexcept>
#include <utility>

namespace bf {
namespace {

void lay_out(Mixer& mixer, Rows<const std::int16_t> weights, int inputs) {
    constexpr int kShift = kWeightBits - kByteWeightBits;
    for (int out = 0; out < kBank; ++out) {
        int total = 0;
        for (int in = 0; in < inputs; ++in) {
            const int rounded = (weights[out][in] + (1 << (kShift - 1))) >> kShift;
            const int byte = std::clamp(rounded, -kMaxByteWeight, kMaxByteWeight);
            mixer.pairs[in / 2][out][in % 2] = weights[out][in];
            mixer.fours[in / 4][out % 2][out / 2][in % 4] = static_cast<std::int8_t>(byte);
            mixer.crossed[in / 4][(out + in / 2) % 2][out / 2][in % 4] =
                static_cast<std::int8_t>(byte);
            mixer.columns[in][out] = static_cast<std::int16_t>(byte);
            total += byte;
        }
        mixer.offsets[out] = static_cast<std::uint16_t>(-total * kByteInputOffset);
    }
}

void lay_out_raised(Mixer& mixer, int inputs) {
    constexpr int kMost = 127;
    for (int in = 0; in < inputs; in += 2) {
        Mixer::Raised most = {{}, in};
        Mixer::Raised rest = most;
        bool over = false;
        for (int k = 0; k < 2 * kBank; ++k) {
            const int weight = mixer.columns[in + k % 2][k / 2] + kMaxByteWeight;
            most.weights[k / 2][k % 2] = static_cast<std::int8_t>(std::min(weight, kMost));
            rest.weights[k / 2][k % 2] = static_cast<std::int8_t>(weight > kMost);
            over = over || weight > kMost;
        }
        mixer.raised.push_back(most);
        if (over) mixer.raised.push_back(rest);
    }
}

void lay_out(Weights& weights, const Embed& layer) {
    std::vector<std::int16_t> spaced;
    for (const Embed::Lookup& lookup : layer.lookups) {
        const Rows<const std::int16_t> parts = {&weights.values[lookup.table],
                                                lookup.rows * layer.out.channels};
        for (int part = 0; part < (lookup.rings > 0 ? kTaps : 1); ++part) {
            spaced.insert(spaced.end(), parts[part], parts[part + 1]);
            spaced.insert(spaced.end(), kTableGap * layer.out.channels, 0);
        }
    }
    weights.tables = Aligned<std::int16_t>(spaced.size());
    std::ranges::copy(spaced, weights.tables.begin());
}

void lay_out(Weights& weights, const Mix& layer) {
    const Rows<const std::int16_t> rows = {&weights.values[layer.weights], layer.in.channels};
    for (int bank = 0; bank * kBank < layer.out.channels; ++bank) {
        Mixer& mixer = weights.mixers[layer.mixer + bank];
        lay_out(mixer, {rows[bank * kBank], rows.stride}, layer.in.channels);
        lay_out_raised(mixer, layer.in.channels);
    }
}

}  // namespace

Weights::Weights(Extent extent, std::span<const std::int16_t> given)
    : blueprint(extent), values(blueprint.weight_count), mixers(blueprint.mixer_count) {
    if (given.size() != values.size()) throw std::invalid_argument("wrong number of weights");
    const auto [least, most] = std::ranges::minmax(given);
    if (least < -kMaxWeight || most > kMaxWeight) {
        throw std::invalid_argument("a weight is out of range");
    }
    std::ranges::copy(given, values.begin());
    for (const Layer& layer : blueprint.layers) {
        if (const auto* embed = std::get_if<Embed>(&layer)) lay_out(*this, *embed);
        if (const auto* mix = std::get_if<Mix>(&layer)) lay_out(*this, *mix);
    }
}

Network with_league(const Weights& network, Network league) {
    if (league && (!league->blueprint.extent.rivals || league->league ||
                   league->blueprint.extent.large != network.blueprint.extent.large)) {
        throw std::invalid_argument("the network's league weights do not fit");
    }
    auto joined = std::make_shared<Weights>(network);
    joined->league = std::move(league);
    return joined;
}

}  // namespace bf
