// Fits a network to self-play games.
#pragma once

#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include "eval/evaluator.h"
#include "learn/kernel.h"
#include "learn/record.h"
#include "rules/random.h"

namespace bf {

// Sums over samples.
struct Losses {
    double samples = 0;
    double squared_margin = 0;  // Of the mover's margin against its target, in points.
    double policy = 0;          // Kullback-Leibler divergence among the candidates.
};

class Learner {
  public:
    static constexpr int kBatch = 256;

    // Starts from `network`, or from random weights and the fewest blocks without one.
    Learner(Variant variant, const Network& network, std::uint64_t seed);

    // Adds blocks until there are `blocks`. They change no output until they have learnt.
    void deepen(int blocks);
    [[nodiscard]] int blocks() const { return quantised_.blocks; }

    // Adds whole games, and forgets the oldest beyond `window` plies.
    void add(std::span<const Ply> plies, std::size_t window);
    // Learns from one batch of remembered plies.
    void step(float rate, Losses& losses);

    [[nodiscard]] Network network() const;

    // The optimiser and the remembered games. restore() throws std::invalid_argument on bad bytes.
    [[nodiscard]] std::string save() const;
    void restore(std::string_view bytes);

  private:
    void learn_from(std::size_t index, Losses& losses);

    OptimiserState state_{};
    Parameters gradient_{};
    Weights quantised_{};
    Features features_{};
    Activations activations_{};
    Judgement judgement_{};
    Scratch scratch_{};
    std::deque<Ply> memory_;
    Rules rules_;
    Random random_;
    std::uint64_t steps_ = 0;
};

// Throws std::invalid_argument unless the bytes are a whole number of plies.
[[nodiscard]] std::vector<Ply> plies_from_bytes(std::string_view bytes);

}  // namespace bf
