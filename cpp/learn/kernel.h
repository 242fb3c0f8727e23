// What each instruction set implements for learning.
#pragma once

#include <cstddef>

#include "eval/layers.h"
#include "movegen/isa.h"

namespace bf {

// A network in floating point, with a head that only training uses: who will own each square.
struct Parameters {
    Layers<float> layers;
    float owner[kMaxColors][kChannels];
    float owner_bias[16];

    [[nodiscard]] float* data() { return layers.data(); }
    [[nodiscard]] const float* data() const { return layers.data(); }
};
inline constexpr std::size_t kParameterCount = sizeof(Parameters) / sizeof(float);

// The derivatives of one sample's loss by the network's outputs.
struct Errors {
    float value[kMaxColors * kValueOutputs];
    float pieces[kPieces];
    float maps[(Footprint::kParts + 1) * kCells];
    // The final squares of each slot, and which of every kOwnerStride squares learn from them.
    const Bitboard* owners[kMaxColors];
    int owner_phase;
};
inline constexpr int kOwnerStride = 4;

struct AdamState {
    Parameters weights;
    Parameters average;  // A moving average of the weights: the network that plays.
    Parameters momentum;
    Parameters energy;
};

struct AdamStep {
    float rate;
    float gradient_scale;
    float averaging;
};

struct LearnKernel {
    // Adds one sample's gradient. Rounding in the forward pass is treated as the identity.
    void (*backward)(const Parameters&, const Features&, int colors, const Taps&,
                     const Activations&, const Errors&, Parameters& gradient);
    // Applies and clears the gradient.
    void (*update)(AdamState&, Parameters& gradient, AdamStep);
    void (*quantise)(const Parameters&, Weights&);
};

BF_DECLARE_KERNELS(LearnKernel, kLearnKernel)

}  // namespace bf
