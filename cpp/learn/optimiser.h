// Moves a network along the gradients that students bring.
#pragma once

#include <span>

#include "learn/kernel.h"

namespace bf {

class Optimiser {
  public:
    // Starts from as much of `network` as fits the extent, or from random weights without one. What
    // the network gains changes no output until it has learnt.
    Optimiser(const Network& network, Extent extent, std::uint64_t seed);

    // Collects a gradient for the next step. Throws std::invalid_argument unless it is finite.
    void add(std::span<const float> gradient);
    // `lessons` is how many the collected gradients come from.
    void step(int lessons, float rate);

    // The network whose gradient is wanted, and its moving average, which plays better.
    [[nodiscard]] Network learning() const { return quantised(state_.weights); }
    [[nodiscard]] Network playing() const { return quantised(state_.average); }

    // The members of OptimiserState, one after another.
    [[nodiscard]] std::vector<float> state() const;
    [[nodiscard]] std::uint64_t steps() const { return steps_; }
    // Throws std::invalid_argument for a wrong size, or a value out of range.
    void restore(std::span<const float> state, std::uint64_t steps);

  private:
    [[nodiscard]] Network quantised(const Parameters& parameters) const;

    Blueprint blueprint_;
    Parameters gradient_{blueprint_.weight_count};
    OptimiserState state_{gradient_, gradient_, gradient_, gradient_};
    std::uint64_t steps_ = 0;
};

}  // namespace bf
