// How the stronger levels open.
#pragma once

#include "search/report.h"

namespace bf {

// In classic, red and green get to the centre last, and their search picks worse lines than the
// book's. Returns the book's moves that fit.
[[nodiscard]] std::vector<Move> book_moves(const Position& pos);
// One of them at random, or kNoMove.
[[nodiscard]] Move book_move(const Position& pos, std::uint64_t seed);

// Whether the move is early enough to be drawn from among the good ones, so that games differ.
[[nodiscard]] bool is_opening(const Position& pos);
// Puts first one of the candidates that are nearly as good as the best.
void vary_opening(const Position& pos, std::span<Candidate> candidates, std::uint64_t seed);

}  // namespace bf
