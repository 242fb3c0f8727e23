// On the small board the second player draws by copying each move under a half turn, unless the
// first player makes a move that overlaps its own image.
#pragma once

#include <span>
#include <vector>

#include "rules/position.h"

namespace bf {

// If the first player is to move in a symmetric position: those of `moves` that end the copying
// now, or failing that keep such a move for the next turn. Otherwise all of them.
[[nodiscard]] std::vector<Move> against_mirroring(const Position& pos, std::span<const Move> moves);

}  // namespace bf
