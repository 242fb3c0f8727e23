// Positions as one line of text, which docs/formats.md defines, and as grids of colours.
// Whatever reads throws std::invalid_argument, and names the cause.
#pragma once

#include "text/moves.h"

namespace bf {

// Pieces on a board. They need only exist and not overlap. Their order matters only for the bonus
// for ending on the single square.
struct Setup {
    Rules rules;
    std::vector<Turn> pieces;
    Color turn{};

    [[nodiscard]] Position position() const;
};

// The colour on each square, or -1, in the order a1, b1, ..., a2.
using Grid = std::vector<std::int8_t>;

[[nodiscard]] Grid grid_of(const Position& pos);
// Pieces of one colour never share an edge, so each connected group of squares is one piece.
[[nodiscard]] std::vector<std::pair<Color, Placement>> split_pieces(Grid grid, int size);
// The position that a real game could show. Without `turn`, the first colour that can move and has
// placed the fewest pieces is to move.
[[nodiscard]] Setup read_grid(Rules rules, const Grid& grid, std::optional<Color> turn);

// A variant, and then any other rules as in a position text: "duo" or "classic:basic:any-corner".
[[nodiscard]] Rules read_rules(std::string_view text);

// Whether the text is meant as a position text, of any version.
[[nodiscard]] bool is_position(std::string_view text);
[[nodiscard]] Setup read_position(std::string_view text);
// Equal positions have equal texts, whatever the order of their pieces.
[[nodiscard]] std::string write_position(const Setup& setup);

}  // namespace bf
