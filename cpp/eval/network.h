// Between a network's integers and their meaning.
#pragma once

#include <string_view>

#include "eval/evaluator.h"
#include "eval/kernel.h"

namespace bf {

[[nodiscard]] Forecast read_forecast(const Position& pos, const View& view,
                                     const Features& features, const Activations& activations);

// From Weights as little-endian bytes. Throws std::invalid_argument for a wrong size or range.
[[nodiscard]] Network network_from_bytes(std::string_view bytes);

}  // namespace bf
