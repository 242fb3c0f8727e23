// Between a network's integers and their meaning.
#pragma once

#include "eval/evaluator.h"

namespace bf {

inline constexpr float kSquaresPerUnit = 16;
inline constexpr float kVariancePerUnit = 4;
inline constexpr float kLogVarianceLimit = 5;

// Judges a position, and leaves behind all that led to the judgement.
void run_network(const Weights& weights, const Position& pos, const Table& table,
                 Features& features, Activations& activations, Judgement& judgement);

[[nodiscard]] float value_output(const Blueprint& blueprint, const Activations& activations,
                                 int slot, ValueOutput which);

}  // namespace bf
