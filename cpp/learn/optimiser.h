// Moves a network along the gradients that students bring.
#pragma once

#include <span>

#include "eval/evaluator.h"
#include "learn/kernel.h"
#include "rules/random.h"

namespace bf {

class Optimiser {
  public:
    // Starts from `network`, or from random weights and the least extent without one.
    Optimiser(const Network& network, bool bytewise, std::uint64_t seed);

    // Adds blocks and banks until there are that many. They change no output until they have
    // learnt.
    void grow(Extent wanted);
    [[nodiscard]] Extent extent() const { return learning_->extent; }

    // Collects a gradient for the next step. Throws std::invalid_argument unless it is finite.
    void add(const Parameters& gradient);
    // `lessons` is how many the collected gradients come from.
    void step(int lessons, float rate);

    // The network whose gradient is wanted, and its moving average, which plays better.
    [[nodiscard]] Network learning() const { return learning_; }
    [[nodiscard]] Network playing() const { return quantised(state_.average); }

    [[nodiscard]] const OptimiserState& state() const { return state_; }
    [[nodiscard]] std::uint64_t steps() const { return steps_; }
    // Throws std::invalid_argument if a value is out of range.
    void restore(const OptimiserState& state, std::uint64_t steps);

  private:
    [[nodiscard]] Network quantised(const Parameters& parameters) const;

    OptimiserState state_{};
    Parameters gradient_{};
    Network learning_;
    Random random_;
    std::uint64_t steps_ = 0;
    bool bytewise_;
};

}  // namespace bf
