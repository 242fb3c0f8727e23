// What is known about a root's moves without searching them.
#pragma once

#include <cstdint>
#include <vector>

#include "search/ranking.h"

namespace bf {

// Where the position is its own mirror image, moves come in sets of twins that are equally good.
[[nodiscard]] std::vector<int> symmetries_of(const Position& pos);
[[nodiscard]] std::vector<Move> twins_of(const Position& pos, std::span<const int> symmetries,
                                         Move move);
// Keeps the first of each set.
void drop_twins(const Position& pos, std::vector<RankedMove>& moves);

// With two pieces left, puts first the moves that keep a place for the single square, and so for
// its bonus. A network sees the bonus, but a search of a few nodes may never ask it.
void save_the_single_square(const Position& pos, std::span<RankedMove> moves);

// Whether the mover has a sure tie by copying, and how it compares with the likeliest move.
enum class Tie : std::uint8_t { kNone, kSecondBest, kBest };

// Lifts the copy to that place among the moves, so that it is searched however odd it looks.
void offer_tie(const Position& pos, Tie tie, std::span<RankedMove> moves);

}  // namespace bf
