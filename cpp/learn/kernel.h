// What each instruction set implements for learning.
#pragma once

#include <cstddef>

#include "eval/layers.h"
#include "simd/isa.h"

namespace bf {

inline constexpr float kWeightUnit = 1.0F / (1 << kWeightBits);
inline constexpr float kOwnerWeight = 0.03F;  // Of the owner head in the loss.

// A network, or a gradient, in floating point.
using Parameters = Layers<float>;

inline void dequantise(const Weights& weights, Parameters& parameters) {
    for (std::size_t i = 0; i < kWeightCount; ++i) {
        parameters.data()[i] = static_cast<float>(weights.data()[i]) * kWeightUnit;
    }
}

// The derivatives of one sample's loss by the network's outputs.
struct Errors {
    float value[kMaxColors * kValueOutputs];
    float pieces[kPieces];
    float maps[(Footprint::kParts + 1) * kCells];
    // The targets of the owner head, whose errors the kernel works out itself.
    Bitboard owned[kOwnerOutputs];
};

// The backward pass's rows for each square.
struct Scratch {
    alignas(64) float squares[kMostSquares][kSquareChannels];
    alignas(64) float square_errors[kMostSquares][kSquareChannels];
    alignas(64) float spread[kMostSquares][kDeep];
    alignas(64) float spread_errors[kMostBanks][kMostSquares][kDeep];
    // These two have the rows of Stage::deep.
    alignas(64) float deep[1 + kMostSquares][kDeep];
    alignas(64) float deep_errors[kMostBanks][1 + kMostSquares][kDeep];
    alignas(64) float map_errors[kMostSquares][Footprint::kParts + 1];
    alignas(64) float owner_errors[kMostSquares][kOwnerOutputs];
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
    Extent extent;
};

// Adds one sample's gradient; its features include packing, and its activations every stage.
// Rounding in the forward pass is treated as the identity.
using Backward = void (*)(const Parameters&, Extent, const Features&, const Geometry&,
                          const Activations&, const Errors&, Scratch&, Parameters& gradient);
BF_DECLARE_KERNELS(Backward, kBackward)

struct UpdateKernel {
    // Applies and clears the gradient.
    void (*update)(OptimiserState&, Parameters& gradient, OptimiserStep);
    void (*quantise)(const Parameters&, Weights&);
};
BF_DECLARE_KERNELS(UpdateKernel, kUpdateKernel)

}  // namespace bf
