// What each instruction set implements for learning.
#pragma once

#include "eval/judgement.h"
#include "eval/weights.h"
#include "simd/isa.h"

namespace bf {

inline constexpr float kWeightUnit = 1.0F / (1 << kWeightBits);
inline constexpr float kOwnerWeight = 0.03F;  // Of the owner head in the loss.

// A network, or a gradient, in floating point.
using Parameters = Aligned<float>;

[[nodiscard]] inline Parameters dequantised(const Weights& weights) {
    Parameters parameters(weights.values.size());
    for (std::size_t i = 0; i < parameters.size(); ++i) {
        parameters[i] = static_cast<float>(weights.values[i]) * kWeightUnit;
    }
    return parameters;
}

// The derivatives of one sample's loss by the network's outputs.
struct Errors {
    float value[kMaxColors * kValueOutputs];
    float pieces[kPieces];
    float maps[(Footprint::kParts + 1) * kCells];
    // The targets of the owner head, whose errors the kernel works out itself.
    bool teaches_owners;
    Bitboard owned[kOwnerOutputs];
};

// The backward pass's room.
struct Scratch {
    Shelves<float> errors{Shelves<float>::kInPlay};
    Shelves<float> input{1};
    alignas(64) float units[kMostUnits] = {};
    alignas(64) float unit_errors[kMostUnits] = {};
    alignas(64) float map_errors[kMostSquares][Footprint::kParts + 1] = {};
    alignas(64) float owner_errors[kMostSquares][kOwnerOutputs] = {};
};

struct OptimiserState {
    Parameters weights;
    Parameters average;  // A moving average of the weights: the network that plays.
    Parameters momentum;
    Parameters energy;
};

struct OptimiserStep {
    float rate;
    float gradient_scale;
    float averaging;
};

// Adds one sample's gradient. Its activations must keep every map.
// Rounding in the forward pass is treated as the identity.
using Backward = void (*)(const Blueprint&, const Parameters&, const Features&, const Activations&,
                          const Errors&, Scratch&, Parameters& gradient);
BF_DECLARE_KERNELS(Backward, kBackward)

// Applies and clears the gradient.
using Update = void (*)(const Blueprint&, OptimiserState&, Parameters& gradient, OptimiserStep);
BF_DECLARE_KERNELS(Update, kUpdate)

}  // namespace bf
