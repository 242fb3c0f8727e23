// How promising a half-filled board is for placing every piece.
#pragma once

#include <array>

#include "rules/position.h"

namespace bf::solo {

// The value of a square, by how many colours (1 to 4) could cover it.
using ByColors = std::array<float, kMaxColors>;

// Squares within reach, under each of these limits.
enum Horizon : std::uint8_t { kNear, kMiddle, kFar, kHorizons };

struct Preferences {
    // Each is the gain from one more colour, on an empty and on a full board.
    std::array<ByColors, kHorizons> early;
    std::array<ByColors, kHorizons> late;
    std::array<float, kPieces> piece;  // For having placed it.
    float anchor;
    float crowding;  // For a colour's squares in hand, squared, over those within its reach.
    float waiting;   // For each square of a piece that has no move now.
    float dead;      // For each square of a piece that is unlikely ever to have one.

    // The rough measure that picks the moves worth judging.
    ByColors covered;  // For a square under the piece.
    ByColors edged;    // For a square along its edge, which its own colour loses.
    ByColors opened;   // For a new anchor.
    float own_anchor_lost;
    float other_anchor_lost;
    float piece_share;
};

extern const Preferences kWeights;

// Higher is better. Only positions with the same number of pieces can be compared.
[[nodiscard]] float judge(const Position& pos, const Preferences& weights);

// Guesses how `judge` will rank the moves of the colour to move, hundreds of times faster.
class MoveGuesser {
  public:
    MoveGuesser(const Position& pos, const Preferences& weights);

    [[nodiscard]] float operator()(Move move) const;

  private:
    const Geometry& geometry_;
    const Preferences& weights_;
    std::array<float, (Footprint::kParts + 1) * std::size_t{kCells}> taps_{};
};

// No continuation leaves fewer squares in hand than this.
[[nodiscard]] int fewest_squares_left(const Position& pos);

[[nodiscard]] inline int squares_left(const Position& pos) {
    int total = 0;
    for (Color color{}; color < pos.colors(); ++color) total += pos.squares_left(color);
    return total;
}

}  // namespace bf::solo
