#include "learn/optimiser.h"

#include <algorithm>
#include <cstring>
#include <stdexcept>

namespace bf {
namespace {

// The ranges of random weights.
constexpr float kSpreadRange = 0.25F;
constexpr float kNarrowRange = 0.2F;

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
        randomise(layers.narrow[0], kNarrowRange, random_);
        for (int b = 0; b < kFewestBlocks; ++b)
            randomise(layers.spread[0][b], kSpreadRange, random_);
        for (int b = 0; b < kFewestBlocks; ++b) randomise(layers.mix[0][0][b], 0.1F, random_);
        randomise(layers.second, 0.15F, random_);
        randomise(layers.value, 0.03F, random_);
        randomise(layers.policy, 0.03F, random_);
    }
    state_.average = layers;
    learning_ = quantised(layers);
}

void Optimiser::grow(Extent wanted) {
    if (wanted.blocks > kMostBlocks) throw std::invalid_argument("too many blocks");
    if (wanted.banks > kMostBanks) throw std::invalid_argument("too many channels");
    const auto start = [&](auto& weights, auto& average, float range) {
        randomise(weights, range, random_);
        std::memcpy(average, weights, sizeof weights);
    };
    // What is new gets random inputs, and mixes nothing into what was there.
    const Extent had = extent();
    Parameters& weights = state_.weights;
    Parameters& average = state_.average;
    for (int bank = 0; bank < std::max(had.banks, wanted.banks); ++bank) {
        const bool fresh = bank >= had.banks;
        if (fresh) start(weights.narrow[bank], average.narrow[bank], kNarrowRange);
        for (int b = fresh ? 0 : had.blocks; b < std::max(had.blocks, wanted.blocks); ++b) {
            start(weights.spread[bank][b], average.spread[bank][b], kSpreadRange);
        }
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
                 .extent = extent()});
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
