// Squares and moves as text, and why a move may not be made. docs/rules.md has the notation.
#pragma once

#include <optional>
#include <stdexcept>

#include "rules/position.h"
#include "text/words.h"

namespace bf {

// Text that cannot be read as a move.
struct InvalidMove : std::invalid_argument {
    using std::invalid_argument::invalid_argument;
};

// A move that breaks a rule.
struct IllegalMove : std::invalid_argument {
    const char* rule;  // Its name for programs; errors.py lists them.
    std::optional<Point> square;

    IllegalMove(const std::string& message, const char* broken, std::optional<Point> where = {})
        : std::invalid_argument(message), rule(broken), square(where) {}
};

// A piece on particular squares of the large board. Unlike a Move, it is the same on either board.
struct Placement {
    int orientation;
    Point origin;

    [[nodiscard]] static Placement of(const Position& pos, Move move) {
        return {move.orientation(), pos.geometry().point(move.origin())};
    }
    // These two throw IllegalMove for squares that are no piece, or off every board.
    [[nodiscard]] static Placement covering(std::vector<Point> squares);
    [[nodiscard]] static Placement at(int orientation, Point origin);
};

[[nodiscard]] std::string square_name(Point square);
// Throws InvalidMove.
[[nodiscard]] Point read_square(std::string_view text);

[[nodiscard]] std::string write_move(Placement placement);
// Squares in any order, or a piece, an orientation and a square. Throws InvalidMove or IllegalMove.
[[nodiscard]] Placement read_move(std::string_view text);

// Why `color` may not make the move. Unless `strict`, only the physically impossible is refused.
[[nodiscard]] std::optional<IllegalMove> objection(const Position& pos, Color color,
                                                   Placement placement, bool strict = true);
// The move, or else it throws that objection with the move in front.
[[nodiscard]] Move legal_move(const Position& pos, Color color, Placement placement,
                              bool strict = true);

}  // namespace bf
