// What each instruction set implements for ranking moves.
#pragma once

#include "search/ranking.h"
#include "simd/isa.h"

namespace bf {

// Up to this many moves are ranked by comparing each with all. That takes more steps than sorting,
// but they are done in vectors and mispredict no branch.
inline constexpr std::size_t kFewMoves = 64;

// Drops moves that are not among the best `count`, and returns how many are left. If those are at
// most kFewMoves, they are put in order.
using Shortlist = std::size_t (*)(RankedMove* moves, std::size_t size, std::size_t count);
BF_DECLARE_KERNELS(Shortlist, kShortlist)

}  // namespace bf
