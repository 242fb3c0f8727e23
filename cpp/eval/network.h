// Between a network's integers and their meaning.
#pragma once

#include <string_view>

#include "eval/evaluator.h"
#include "eval/layers.h"

namespace bf {

// Judges a position, and leaves behind all that led to the judgement.
void run_network(const Weights& weights, const Position& pos, Features& features,
                 Activations& activations, Judgement& judgement);

// From Layers as little-endian bytes. Throws std::invalid_argument for a wrong size or range.
[[nodiscard]] Network network_from_bytes(std::string_view bytes, bool bytewise);
[[nodiscard]] std::string_view network_bytes(const Weights& weights);

}  // namespace bf
