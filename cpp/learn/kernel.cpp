#include "learn/kernel.h"

#include <cmath>

#include "movegen/simd.h"

namespace bf::BF_KERNEL {
namespace {

using Floats = Vector<float>;
constexpr int kWidth = kLanes<float>;

constexpr float kOwnerWeight = 0.02F;
constexpr float kWeightDecay = 0.01F;
constexpr float kWeightUnit = 1.0F / (1 << kWeightBits);

template <int kLength>
BF_INLINE void add_scaled(float* to, float scale, const float* from) {
    for (int i = 0; i < kLength; i += kWidth) {
        store(to + i, load<Floats>(to + i) + scale * load<Floats>(from + i));
    }
}

template <int kLength>
BF_INLINE float dot(const float* a, const float* b) {
    Floats sums{};
    for (int i = 0; i < kLength; i += kWidth) sums += load<Floats>(a + i) * load<Floats>(b + i);
    float lanes[kWidth];
    store(lanes, sums);
    for (int half = kWidth / 2; half > 0; half /= 2) {
        for (int i = 0; i < half; ++i) lanes[i] += lanes[i + half];
    }
    return lanes[0];
}

template <int kLength>
BF_INLINE void widen(const std::int16_t* from, float unit, float* to) {
    for (int i = 0; i < kLength; ++i) to[i] = static_cast<float>(from[i]) * unit;
}

// Stops the error at units that are clipped.
template <int kLength>
BF_INLINE void gate(float* errors, const float* outputs, float unit) {
    const Floats zero{};
    const Floats limit = zero + kMaxActivation * unit;
    for (int i = 0; i < kLength; i += kWidth) {
        const auto output = load<Floats>(outputs + i);
        const Floats positive = output > zero ? load<Floats>(errors + i) : zero;
        store(errors + i, output < limit ? positive : zero);
    }
}

template <int kLength>
BF_INLINE void dense(int outputs, const float* errors, const float (*weights)[kLength],
                     float (*gradient)[kLength], const float* input, float* input_errors) {
    for (int o = 0; o < outputs; ++o) {
        if (errors[o] == 0) continue;
        add_scaled<kLength>(gradient[o], errors[o], input);
        add_scaled<kLength>(input_errors, errors[o], weights[o]);
    }
}

void backward(const Parameters& net, const Features& features, int colors, const Taps& taps,
              const Activations& act, const Errors& errors, Parameters& gradient) {
    const Layers<float>& weights = net.layers;
    Layers<float>& sums = gradient.layers;
    constexpr float kTrunkUnit = 1.0F / (1 << kTrunkBits);
    alignas(64) float trunk[kTrunk];
    alignas(64) float trunk_errors[kTrunk] = {};
    widen<kTrunk>(act.trunk, kTrunkUnit, trunk);
    const float* hidden = trunk + kChannels;
    float* hidden_errors = trunk_errors + kChannels;

    // The policy layer, whose filters met every square.
    alignas(64) float squares[kChannels];
    alignas(64) float policy_errors[kPolicyOutputs] = {};
    for (int i = 0; i < features.cell_count; ++i) {
        widen<kChannels>(act.squares[i], kWeightUnit / (1 << kFilterDampingBits), squares);
        for (int part = 0; part < Footprint::kParts; ++part) {
            add_scaled<kChannels>(policy_errors + part * kChannels,
                                  errors.maps[part * kCells + features.cells[i]], squares);
        }
    }
    std::memcpy(policy_errors + kFilterOutputs, errors.pieces, sizeof errors.pieces);
    dense(kPolicyOutputs, policy_errors, weights.policy, sums.policy, hidden, hidden_errors);

    dense(kMaxColors * kValueOutputs, errors.value, weights.value, sums.value, trunk, trunk_errors);
    gate<kSecond>(hidden_errors + kHidden, hidden + kHidden, kTrunkUnit);
    dense(kSecond, hidden_errors + kHidden, weights.second, sums.second, hidden, hidden_errors);
    gate<kHidden>(hidden_errors, hidden, kTrunkUnit);
    hidden_errors[kHidden - 1] = 0;
    dense(kHidden, hidden_errors, weights.hidden, sums.hidden, trunk, trunk_errors);
    for (int i = 0; i < features.row_count; ++i) {
        add_scaled<kHidden>(sums.rows[features.rows[i]], 1, hidden_errors);
    }

    alignas(64) float filters[Footprint::kParts][kChannels];
    for (int part = 0; part < Footprint::kParts; ++part) {
        widen<kChannels>(act.filters[part], kWeightUnit, filters[part]);
    }
    for (int i = 0; i < features.cell_count; ++i) {
        const Cell cell = features.cells[i];
        widen<kChannels>(act.squares[i], kWeightUnit, squares);
        alignas(64) float square_errors[kChannels] = {};
        add_scaled<kChannels>(square_errors, 1.0F / (1 << kPoolBits), trunk_errors);
        for (int part = 0; part < Footprint::kParts; ++part) {
            add_scaled<kChannels>(square_errors, errors.maps[part * kCells + cell], filters[part]);
        }
        for (int slot = 0; slot < colors && i % kOwnerStride == errors.owner_phase; ++slot) {
            const float logit = net.owner_bias[slot] + dot<kChannels>(net.owner[slot], squares);
            const float owned = errors.owners[slot]->test(cell) ? 1 : 0;
            const float error = kOwnerWeight * (1 / (1 + std::exp(-logit)) - owned);
            gradient.owner_bias[slot] += error;
            add_scaled<kChannels>(gradient.owner[slot], error, squares);
            add_scaled<kChannels>(square_errors, error, net.owner[slot]);
        }
        gate<kChannels>(square_errors, squares, kWeightUnit);

        Floats held[kChannels / kWidth];
        for (int p = 0; p < kChannels / kWidth; ++p) {
            held[p] = load<Floats>(square_errors + p * kWidth);
        }
        const auto add_to = [&](float* row) BF_LAMBDA {
            for (int p = 0; p < kChannels / kWidth; ++p) {
                store(row + p * kWidth, load<Floats>(row + p * kWidth) + held[p]);
            }
        };
        add_to(sums.access[features.access[cell]]);
        for (int pair = 0; pair < colors / 2; ++pair) {
            for (int tap = 0; tap < kTaps; ++tap) {
                add_to(sums.reach[tap][pair][features.reach[pair][cell + taps[tap]]]);
            }
        }
    }
}

void update(AdamState& state, Parameters& gradient, AdamStep step) {
    constexpr float kLimit = kMaxWeight * kWeightUnit;
    // Keeps unused weights' statistics from decaying into slow denormal numbers.
    constexpr float kFloor = 1e-12F;
    float* __restrict weights = state.weights.data();
    float* __restrict average = state.average.data();
    float* __restrict momentum = state.momentum.data();
    float* __restrict energy = state.energy.data();
    float* __restrict sums = gradient.data();
    for (std::size_t i = 0; i < kParameterCount; ++i) {
        const float slope = sums[i] * step.gradient_scale + kFloor;
        sums[i] = 0;
        momentum[i] += 0.1F * (slope - momentum[i]);
        energy[i] += 0.01F * (slope * slope - energy[i]);
        float weight = weights[i] - step.rate * (momentum[i] / (std::sqrt(energy[i]) + 1e-5F) +
                                                 kWeightDecay * weights[i]);
        weight = weight < kLimit ? weight : kLimit;
        weights[i] = weight = weight > -kLimit ? weight : -kLimit;
        average[i] += step.averaging * (weight - average[i]);
    }
}

void quantise(const Parameters& net, Weights& weights) {
    // The offset makes truncation round to nearest, whatever the sign.
    constexpr int kOffset = 4096;
    const float* from = net.data();
    std::int16_t* to = weights.data();
    for (std::size_t i = 0; i < kWeightCount; ++i) {
        const auto raised = static_cast<int>(from[i] / kWeightUnit + (kOffset + 0.5F));
        to[i] = static_cast<std::int16_t>(raised - kOffset);
    }
}

}  // namespace

extern const LearnKernel kLearnKernel = {backward, update, quantise};

}  // namespace bf::BF_KERNEL
