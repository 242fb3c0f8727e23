#include "learn/optimiser.h"

#include <algorithm>
#include <cstring>
#include <stdexcept>

namespace bf {
namespace {

constexpr float kSpreadRange = 0.25F;  // Of a new block's random weights.
constexpr float kWarmUpSteps = 100;
constexpr float kLongestAverage = 384'000;  // In lessons.
constexpr float kSteepest = 1e9F;

template <class Array>
void randomise(Array& array, float range, Random& random) {
    for (float& weight :
         std::span(reinterpret_cast<float*>(&array), sizeof array / sizeof(float))) {
        weight = range * (2 * random.uniform() - 1);
    }
}

// False for NaN too. Counting lets the loop be vectorised.
bool within(const Parameters& values, float low, float high) {
    int outside = 0;
    for (const float value : std::span(values.data(), kWeightCount)) {
        outside += (value >= low ? 0 : 1) + (value <= high ? 0 : 1);
    }
    return outside == 0;
}

}  // namespace

Optimiser::Optimiser(const Network& network, bool bytewise, std::uint64_t seed)
    : random_(seed), bytewise_(bytewise) {
    Parameters& layers = state_.weights;
    if (network) {
        dequantise(*network, layers);
    } else {
        randomise(layers.reach, 0.06F, random_);
        randomise(layers.access, 0.1F, random_);
        randomise(layers.rows, 0.05F, random_);
        randomise(layers.hidden, 0.15F, random_);
        randomise(layers.narrow, 0.2F, random_);
        for (int b = 0; b < kFewestBlocks; ++b) randomise(layers.spread[b], kSpreadRange, random_);
        for (int b = 0; b < kFewestBlocks; ++b) randomise(layers.mix[b], 0.1F, random_);
        randomise(layers.second, 0.15F, random_);
        randomise(layers.value, 0.03F, random_);
        randomise(layers.policy, 0.03F, random_);
    }
    state_.average = layers;
    learning_ = quantised(layers);
}

void Optimiser::deepen(int blocks) {
    if (blocks > kMostBlocks) throw std::invalid_argument("too many blocks");
    for (int block = learning_->blocks; block < blocks; ++block) {
        auto& spread = state_.weights.spread[block];
        randomise(spread, kSpreadRange, random_);
        std::memcpy(state_.average.spread[block], spread, sizeof spread);
    }
    learning_ = quantised(state_.weights);
}

void Optimiser::add(const Parameters& gradient) {
    if (!within(gradient, -kSteepest, kSteepest)) throw std::invalid_argument("a damaged gradient");
    for (std::size_t i = 0; i < kWeightCount; ++i) gradient_.data()[i] += gradient.data()[i];
}

void Optimiser::step(int lessons, float rate) {
    const auto steps = static_cast<float>(++steps_);
    const auto size = static_cast<float>(std::max(lessons, 1));
    BF_ACTIVE_KERNEL(kUpdateKernel)
        .update(state_, gradient_,
                {.rate = rate * std::min(1.0F, steps / kWarmUpSteps),
                 .gradient_scale = 1 / size,
                 .averaging = 1 / (1 + std::min(steps / 4, kLongestAverage / size)),
                 .blocks = blocks()});
    learning_ = quantised(state_.weights);
}

void Optimiser::restore(const OptimiserState& state, std::uint64_t steps) {
    constexpr float kLimit = (kMaxWeight + 0.25F) * kWeightUnit;
    if (!within(state.weights, -kLimit, kLimit) || !within(state.average, -kLimit, kLimit) ||
        !within(state.momentum, -kSteepest, kSteepest) ||
        !within(state.energy, 0, kSteepest * kSteepest)) {
        throw std::invalid_argument("the optimiser's state is out of range");
    }
    state_ = state;
    steps_ = steps;
    learning_ = quantised(state_.weights);
}

Network Optimiser::quantised(const Parameters& parameters) const {
    auto weights = std::make_shared<Weights>();
    weights->bytewise = bytewise_;
    BF_ACTIVE_KERNEL(kUpdateKernel).quantise(parameters, *weights);
    return weights;
}

}  // namespace bf
