#include "learn/optimiser.h"

#include <algorithm>
#include <stdexcept>

#include "rules/random.h"

namespace bf {
namespace {

constexpr float kWarmUpSteps = 100;
constexpr float kLongestAverage = 384'000;  // In lessons.
constexpr float kSteepest = 1e9F;

using Sizes = std::span<const std::size_t>;

// Copies the part that two tensors of the same rank have in common.
void copy_overlap(std::span<const float> from, Sizes from_shape, std::span<float> to,
                  Sizes to_shape) {
    if (from_shape.empty()) {
        to.front() = from.front();
        return;
    }
    const std::size_t from_row = from.size() / from_shape.front();
    const std::size_t to_row = to.size() / to_shape.front();
    for (std::size_t i = 0; i < std::min(from_shape.front(), to_shape.front()); ++i) {
        copy_overlap(from.subspan(i * from_row, from_row), from_shape.subspan(1),
                     to.subspan(i * to_row, to_row), to_shape.subspan(1));
    }
}

// False for NaN too. Counting lets the loop be vectorised.
bool within(std::span<const float> values, float low, float high) {
    int outside = 0;
    for (const float value : values) outside += (value >= low ? 0 : 1) + (value <= high ? 0 : 1);
    return outside == 0;
}

}  // namespace

Optimiser::Optimiser(const Network& network, Extent extent, std::uint64_t seed)
    : blueprint_(extent) {
    Random random(seed);
    const Parameters old = network ? dequantised(*network) : Parameters();
    for (const Tensor& tensor : blueprint_.tensors) {
        const std::span<float> weights(&state_.weights[tensor.first], tensor.size);
        const float range = !network || tensor.learning.feeds ? tensor.learning.range : 0;
        for (float& weight : weights) weight = range * (2 * random.uniform() - 1);
        if (!network) continue;
        const std::vector<Tensor>& had = network->blueprint.tensors;
        if (const auto same = std::ranges::find(had, tensor.name, &Tensor::name);
            same != had.end()) {
            copy_overlap({&old[same->first], same->size}, same->shape, weights, tensor.shape);
        }
    }
    state_.average = state_.weights;
}

void Optimiser::add(std::span<const float> gradient) {
    if (gradient.size() != gradient_.size() || !within(gradient, -kSteepest, kSteepest)) {
        throw std::invalid_argument("a damaged gradient");
    }
    for (std::size_t i = 0; i < gradient.size(); ++i) gradient_[i] += gradient[i];
}

void Optimiser::step(int lessons, float rate) {
    const auto steps = static_cast<float>(++steps_);
    const auto size = static_cast<float>(std::max(lessons, 1));
    BF_ACTIVE_KERNEL(kUpdate)(blueprint_, state_, gradient_,
                              {.rate = rate * std::min(1.0F, steps / kWarmUpSteps),
                               .gradient_scale = 1 / size,
                               .averaging = 1 / (1 + std::min(steps / 4, kLongestAverage / size))});
}

std::vector<float> Optimiser::state() const {
    std::vector<float> all;
    for (const Parameters* part :
         {&state_.weights, &state_.average, &state_.momentum, &state_.energy}) {
        all.insert(all.end(), part->begin(), part->end());
    }
    return all;
}

void Optimiser::restore(std::span<const float> state, std::uint64_t steps) {
    constexpr float kLimit = (kMaxWeight + 0.25F) * kWeightUnit;
    const std::size_t size = blueprint_.weight_count;
    if (state.size() != 4 * size || !within(state.first(2 * size), -kLimit, kLimit) ||
        !within(state.subspan(2 * size, size), -kSteepest, kSteepest) ||
        !within(state.last(size), 0, kSteepest * kSteepest)) {
        throw std::invalid_argument("the optimiser's state is out of range");
    }
    for (Parameters* part : {&state_.weights, &state_.average, &state_.momentum, &state_.energy}) {
        std::ranges::copy(state.first(size), part->begin());
        state = state.subspan(size);
    }
    steps_ = steps;
}

Network Optimiser::quantised(const Parameters& parameters) const {
    // The offset makes truncation round to nearest, whatever the sign.
    constexpr int kOffset = 4096;
    std::vector<std::int16_t> values(parameters.size());
    for (std::size_t i = 0; i < values.size(); ++i) {
        const auto raised = static_cast<int>(parameters[i] / kWeightUnit + (kOffset + 0.5F));
        values[i] = static_cast<std::int16_t>(raised - kOffset);
    }
    return std::make_shared<Weights>(blueprint_.extent, values);
}

}  // namespace bf
