// The interface between the search and its judgement of positions.
#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "eval/forecast.h"
#include "eval/layers.h"

namespace bf {

inline constexpr float kLogitUnit = 1.0F / (1 << kTrunkBits);

// Holds scratch space, so each thread needs its own.
class Evaluator {
  public:
    virtual ~Evaluator() = default;

    virtual Forecast forecast(const Position& pos) = 0;
    // Also writes a logit, in kLogitUnit, for each of the mover's `moves`.
    virtual Forecast forecast(const Position& pos, std::span<const Move> moves,
                              std::int32_t* logits) = 0;
};

// Immutable weights that any number of evaluators share. Null stands for the hand-made evaluation.
using Network = std::shared_ptr<const Weights>;

// The network sees the board under `symmetry`, which changes its answers slightly.
[[nodiscard]] std::unique_ptr<Evaluator> make_evaluator(const Network& network, int symmetry);

}  // namespace bf
