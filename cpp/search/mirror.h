// On the small board the second player ties by copying each move under a half turn, unless the
// first player makes a move that overlaps its own image.
#pragma once

#include <span>
#include <vector>

#include "rules/position.h"

namespace bf {

// If the first player is to move in a symmetric position: those of `moves` that end the copying
// now, or failing that keep such a move for the next turn. Otherwise all of them.
[[nodiscard]] std::vector<Move> against_mirroring(const Position& pos, std::span<const Move> moves);

// The second player's move that makes the position symmetric, or kNoMove.
[[nodiscard]] Move copying_move(const Position& pos);

// Whether the second player, whoever is to move, is sure of a tie by copying to the end.
[[nodiscard]] bool copying_ties(const Position& pos);

}  // namespace bf
