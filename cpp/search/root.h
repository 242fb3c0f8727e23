// What is known about a root's moves without searching them.
#pragma once

#include <vector>

#include "search/walker.h"

namespace bf {

// Where the position is its own mirror image, so are pairs of moves. Keeps the first of each.
void drop_twins(const Position& pos, std::vector<RankedMove>& moves);

// With two pieces left, puts first the moves that keep a place for the single square, and so for
// its bonus. A network sees the bonus, but a search of a few nodes may never ask it.
void save_the_single_square(const Position& pos, std::span<RankedMove> moves);

// Gives `move` the highest logit, so that it is searched however odd it looks.
void put_first(Move move, std::span<RankedMove> moves);

}  // namespace bf
