// Exactly what one colour could still cover if no other moved again.
#pragma once

#include <optional>

#include "movegen/moves.h"

namespace bf {

// Nothing if a short search cannot settle it; reach() then still gives an upper bound.
[[nodiscard]] std::optional<Reach> exact_reach(const Position& pos, Color color);

}  // namespace bf
