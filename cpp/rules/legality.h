// Which rule a single placement breaks.
#pragma once

#include <cstdint>

#include "rules/position.h"

namespace bf {

// Breaking a rule before kEdgeContact makes the placement physically impossible.
enum class Rule : std::uint8_t {
    kOffBoard,
    kNotInSet,
    kPieceUsed,
    kOccupied,
    kEdgeContact,
    kStartSquare,
    kCornerContact,
    kNone,
};

struct Violation {
    Rule rule = Rule::kNone;
    Point square{};  // Where, for the rules that one square breaks.
    Color owner{};   // Of an occupied square.
};

[[nodiscard]] Violation check(const Position& pos, Color color, int orientation, Point origin);

[[nodiscard]] inline bool is_legal(const Position& pos, Color color, Move move) {
    return check(pos, color, move.orientation(), pos.geometry().point(move.origin())).rule ==
           Rule::kNone;
}

}  // namespace bf
