// Who sits where. With three or four sides, a position's worth depends on how the rivals play.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "rules/types.h"

namespace bf {

enum class Kind : std::uint8_t {
    kEngine,    // Plays as we do. Our own seat is of this kind.
    kUnknown,   // Any of the others, as often as in the league.
    kSearcher,  // A classical Monte Carlo search.
    kBeginner,  // Follows the printed tips.
    kSloppy,    // Has our eye for moves, but neither looks ahead nor takes care.
};
inline constexpr std::array<std::string_view, 5> kKindNames = {"engine", "unknown", "searcher",
                                                               "beginner", "sloppy"};
// Networks have room for this many.
inline constexpr int kMostKinds = 8;

using Table = PerSide<Kind>;
// Every side plays as we do. At this table a network sees nothing but the position.
inline constexpr Table kEvenTable{};

}  // namespace bf
