#include "eval/weights.h"

#include <algorithm>
#include <stdexcept>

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
        const Mix* mix = std::get_if<Mix>(&layer);
        for (int bank = 0; mix != nullptr && bank * kBank < mix->out.channels; ++bank) {
            const Rows<const std::int16_t> all = {&values[mix->weights], mix->in.channels};
            Mixer& mixer = mixers[mix->mixer + bank];
            lay_out(mixer, {all[bank * kBank], all.stride}, mix->in.channels);
            lay_out_raised(mixer, mix->in.channels);
        }
    }
}

}  // namespace bf
